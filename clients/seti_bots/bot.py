"""What a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal

from seti_engine import Action, Event, SetiError, View

HOOKS = ("on_start", "on_events", "on_clock", "on_end", "close")


class BotError(SetiError):
    """A bot failed in the middle of its work."""

    def __init__(
        self, message: str, fault: Literal["crash", "timeout", "nonsense", "flood"] = "crash"
    ) -> None:
        super().__init__(message)
        self.fault = fault


class BotSpecError(SetiError, ValueError):
    """The spec names no bot that can be loaded."""


class Bot(ABC):
    """A player of one game. Only `choose` is required.

    The calls come in this order: `on_start`; for each decision `on_events` (if anything happened),
    `on_clock` (if the game is timed) and `choose`; then `on_events`, `on_end` and `close`.
    """

    @abstractmethod
    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        """Return one of `actions`, a list that is never empty. It may be `async`."""

    def on_start(self, seat: int, seed: int) -> None:  # noqa: B027
        """The game begins. `seed` is for the bot's own generator, and says nothing of the deal."""

    def on_events(self, events: Sequence[Event]) -> None:  # noqa: B027
        """What this seat has seen happen since the last call, oldest first."""

    def on_clock(self, seconds_left: float, increment: float) -> None:  # noqa: B027
        """The time in this seat's bank, and the seconds that each of its turns adds."""

    def on_end(self, view: View) -> None:  # noqa: B027
        """The game is over, and `view` has the final scores."""

    def close(self) -> None:  # noqa: B027
        """Release what the bot holds. Called last, even if the game broke off."""


class BuiltInBot(Bot):
    """Only reads its actions, so it is spared the cost of making a list of them."""


class _PlainBot(Bot):
    """Gives the missing hooks to an object that doesn't derive from `Bot`."""

    def __init__(self, plain: Any) -> None:
        self._plain = plain
        for hook in HOOKS:
            if hasattr(plain, hook):
                setattr(self, hook, getattr(plain, hook))

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        action: Action = self._plain.choose(view, actions)
        return action


def as_bot(candidate: object) -> Bot:
    """Make a `Bot` of any object that has a `choose` method."""
    if isinstance(candidate, Bot):
        return candidate
    if isinstance(candidate, type):
        raise BotError(f"{candidate.__name__} is a class. Pass {candidate.__name__}() instead.")
    if not callable(getattr(candidate, "choose", None)):
        raise BotError(f"{type(candidate).__name__} has no method choose(self, view, actions).")
    return _PlainBot(candidate)
