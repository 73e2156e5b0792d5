"""The runner's side of the `exec:` protocol."""

import codecs
import json
import os
import random
import shlex
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from google.protobuf import json_format

import seti_engine as engine
from seti.v1.exec_protocol_pb2 import (
    ExecClock,
    ExecDecide,
    ExecEnd,
    ExecInput,
    ExecOutput,
    ExecRefusal,
    ExecStart,
)
from seti_bots.bot import Bot, BotError, BotSpecError
from seti_bots.exec.look_ahead import LookAhead
from seti_bots.exec.program import Program
from seti_engine import Action, Event, SetiError, View

_GRACE = 1.0
_SCRIPTS = (".py", ".js", ".mjs", ".sh", ".rb", ".jar")


def parse_command(text: str) -> list[str]:
    """Split a command as a shell would, and check that there is something to run."""
    try:
        command = [os.path.expanduser(word) for word in shlex.split(text)]  # noqa: PTH111
    except ValueError as error:
        raise BotSpecError(f'the command "{text}" has a quote that is not closed.') from error
    if not command:
        raise BotSpecError('"exec:" needs a command, as in "exec:node my_bot.js".')
    program = command[0]
    if not shutil.which(program):
        if not Path(program).is_file():
            raise BotSpecError(f'no program "{program}" was found.')
        cure = f'write "./{program}"' if os.access(program, os.X_OK) else "name its interpreter"
        raise BotSpecError(f'"{program}" can\'t be run as it is: {cure}.')
    script = command[1] if len(command) > 1 else ""
    if script.endswith(_SCRIPTS) and not script.startswith("-") and not Path(script).exists():
        raise BotSpecError(f'no file "{script}" for "{program}" to run.')
    return command


class ExecBot(Bot):
    """Runs a program for one game. The program's standard error is this process's."""

    def __init__(self, command: Sequence[str]) -> None:
        self.startup: float | None = 60
        """The seconds that the program has to get ready."""
        self._command = command
        self._program: Program | None = None
        self._rng = random.Random()
        self._events: list[Event] = []
        self._clock: ExecClock | None = None
        self._ended = False

    def on_start(self, seat: int, seed: int) -> None:
        self._rng.seed(seed)
        self._program = Program(self._command)
        start = ExecInput(start=ExecStart(seat=seat, seed=seed % 2**32))
        answer = self._ask(start, self.startup, None)
        if answer.WhichOneof("message") not in ("ready", "index"):
            raise BotError('the program must answer "start" with {"ready": {}}', "nonsense")

    def on_events(self, events: Sequence[Event]) -> None:
        self._events += events

    def on_clock(self, seconds_left: float, increment: float) -> None:
        self._clock = ExecClock(seconds_left=seconds_left, increment=increment)

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        decide = ExecDecide(view=view, actions=actions, events=self._events, clock=self._clock)
        # The program may look ahead with a copy of version 1.0.
        decide.view.table.CopyFrom(engine.with_stand_ins(view.table))
        self._events = []
        # Whoever keeps the clock calls the time-out. This limit only ends the waiting.
        seconds = self._clock.seconds_left + _GRACE if self._clock else None
        answer = self._ask(ExecInput(decide=decide), seconds, LookAhead(view, self._rng))
        if answer.HasField("index") and answer.index < len(actions):
            return actions[answer.index]
        if answer.HasField("action") and answer.action in actions:
            return answer.action
        raise BotError(
            f"the program answered {_line(answer)[:200]}, which is none of the legal actions"
            f" (0 to {len(actions) - 1})",
            "nonsense",
        )

    def on_end(self, view: View) -> None:
        self._ended = True
        if self._program:
            end = ExecInput(end=ExecEnd(view=view, events=self._events))
            with suppress(BotError, TimeoutError):
                self._program.write_line(_line(end), time.monotonic() + _GRACE)

    def close(self) -> None:
        if self._program:
            self._program.close(_GRACE if self._ended else 0)
            self._program = None

    def _ask(self, ask: ExecInput, seconds: float | None, ahead: LookAhead | None) -> ExecOutput:
        """Send a message, and reply to the program's questions until it answers."""
        if not self._program:
            raise BotError("an exec: bot's on_start must be called before its choose")
        deadline = None if seconds is None else time.monotonic() + seconds
        message: ExecInput | None = ask
        try:
            while message:
                self._program.write_line(_line(message), deadline)
                output = _parse(self._program.read_line(deadline))
                message = _reply(output, ahead)
        except TimeoutError:
            raise BotError(
                f'the program did not answer "{ask.WhichOneof("message")}" in time.'
                " Does it end each line, and flush its output?",
                "timeout",
            ) from None
        if self._program.unread.strip():
            raise BotError("the program wrote more than its answer to standard output", "flood")
        return output


def _reply(output: ExecOutput, ahead: LookAhead | None) -> ExecInput | None:
    """The reply to a question, or None if this is no question."""
    kind = output.WhichOneof("message")
    if kind == "get_catalog":
        revision = engine.revision_of(ahead.view) if ahead else engine.RULES_REVISION
        return ExecInput(catalog=engine.catalog(revision))
    if kind not in ("sample", "apply", "get_facts"):
        return None
    try:
        if not ahead:
            raise SetiError("looking ahead is possible only during a decision")
        if kind == "get_facts":
            return ExecInput(facts=engine.facts(ahead.view))
        position = ahead.sample(output.sample) if kind == "sample" else ahead.apply(output.apply)
    except SetiError as error:
        return ExecInput(refusal=ExecRefusal(reason=str(error)))
    return ExecInput(position=position)


def _line(message: ExecInput | ExecOutput) -> str:
    # With zeros and empty lists written out, a program needs no schema to read seat 0.
    fields = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(fields, separators=(",", ":"))


def _parse(line: bytes) -> ExecOutput:
    line = line.removeprefix(codecs.BOM_UTF8)
    try:
        value = json.loads(line)
        fields = value if isinstance(value, dict) else {"index": value}
        return json_format.ParseDict(fields, ExecOutput())
    except (ValueError, TypeError, RecursionError, OverflowError, json_format.ParseError) as error:
        shown = line[:120].decode(errors="replace")
        why = str(error).partition("\n")[0][:200] if line.startswith(b"{") else "not an index"
        raise BotError(
            f"the program wrote {shown!r} ({why}). Logs belong on standard error.", "nonsense"
        ) from error
