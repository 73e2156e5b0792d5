"""Lines from the player: with completion and a status bar on a terminal, plain from a pipe."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Mapping

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app_session
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import clear_typeahead

from seti_cli.drawing.screen import Screen
from seti_cli.play.seats import LeavingError
from seti_cli.play.threads import in_background
from seti_text.language import _
from seti_text.prose import printable

_LONGEST_LINE = 1000


def is_typed_by_hand() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


class Keyboard:
    """Standard input. Its end, and Ctrl-C at a prompt, raise LeavingError."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._history = InMemoryHistory()
        self._begun: dict[str, str] = {}
        self._pending: asyncio.Future[bytes] | None = None
        self.is_terminal = screen.is_terminal and is_typed_by_hand()

    async def ask(
        self,
        prompt: str,
        completions: Mapping[str, str] | None = None,
        status: Callable[[], str] | None = None,
        *,
        transient: bool = False,
    ) -> str:
        """Read a line. `completions` maps whole lines to what they do.

        If it is cancelled and the same prompt comes next, that takes up its text. A transient
        prompt that is cancelled leaves no trace.
        """
        if not self.is_terminal:
            return await self._read_plainly(prompt)
        session: PromptSession[str] = PromptSession(
            prompt,
            completer=_LineCompleter(completions or {}),
            complete_while_typing=False,
            reserve_space_for_menu=4,
            history=self._history,
            bottom_toolbar=status,
            refresh_interval=1 if status else 0,
            interrupt_exception=_InterruptError,
            erase_when_done=transient,
        )
        begun, self._begun = self._begun.get(prompt, ""), {}
        try:
            line = await session.prompt_async(default=begun, handle_sigint=False)
        except asyncio.CancelledError:
            self._begun = {prompt: session.default_buffer.text}
            raise
        except _InterruptError:
            raise LeavingError(interrupted=True) from None
        except EOFError:
            raise LeavingError from None
        if transient:
            self._screen.write(f"{prompt}{printable(line)}\n")
        return line

    async def confirm(self, question: str, *, usual: bool = False) -> bool:
        """`usual` is what Enter alone answers."""
        answer = (await self.ask(f"{question} {'[Y/n]' if usual else '[y/N]'} ")).strip().lower()
        return answer in ("y", "yes", _("yes")) if answer else usual

    def drop_early_keys(self) -> None:
        """Ignore what was typed before a question that the player can't have seen yet."""
        if self.is_terminal:
            keys = get_app_session().input
            with keys.raw_mode():
                while keys.read_keys():
                    pass
            clear_typeahead(keys)

    def forget(self) -> None:
        """Drop the history, in which the next player could read this one's secret choices."""
        self._history = InMemoryHistory()

    async def _read_plainly(self, prompt: str) -> str:
        self._screen.write(prompt)
        # A question that is overtaken by events leaves its line for the next one.
        self._pending = self._pending or in_background(_read_line)
        data = await asyncio.shield(self._pending)
        self._pending = None
        if not data:
            self._screen.write("\n")
            raise LeavingError(_("The input has ended."))
        line = data.decode("utf-8-sig", errors="replace").strip()
        if not is_typed_by_hand():
            self._screen.write(f"{printable(line)}\n")
        return line


def _read_line() -> bytes:
    if sys.stdin is None:
        return b""
    # Unbuffered, since a thread that waits inside sys.stdin's lock would crash Python's exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as unbuffered:
        return unbuffered.readline(_LONGEST_LINE)


class _InterruptError(Exception):
    """Stands in for KeyboardInterrupt, which would tear through the event loop."""


class _LineCompleter(Completer):
    def __init__(self, lines: Mapping[str, str]) -> None:
        self._lines = lines

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for line, about in self._lines.items():
            if line.startswith(typed.lower().lstrip()):
                yield Completion(line, -len(typed), display_meta=about)
