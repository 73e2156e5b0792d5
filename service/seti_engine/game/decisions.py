"""The operations that ask a seat to choose, and the kinds of action that it may choose."""

from collections.abc import Callable
from typing import Final

from . import enums as e
from .actions import Option
from .causes import Cause
from .core import Context, Effect, Quantity
from .state import Amount


class Decision(Effect):
    """An operation with choices. It is resolved without asking only if all can tell the answer."""

    prompt = e.PROMPT_KIND_UNSPECIFIED
    optional = False
    volatile = False
    """A free action could change its choices, so it waits for those even if it is forced."""
    price: Amount | None = None
    """What every choice but skipping costs, for the prompt."""

    def choices(self, game: Context) -> list[Option]:
        """A new list, which the caller may change."""
        raise NotImplementedError

    def choose(self, game: Context, option: Option) -> None:
        raise NotImplementedError

    def skip(self, game: Context) -> None:
        """What happens when it is declined, or has no choices."""

    def options(self, game: Context) -> list[Option]:
        choices = self.choices(game)
        if self.optional or not choices:
            choices.append(game.actions.skip)
        return choices

    def allows(self, game: Context, option: Option) -> bool:
        return option in self.options(game)

    def must_ask(self, game: Context) -> bool:
        """True where going on unasked could give away a secret.

        Also where it is plain that there are several options, which saves listing them.
        """
        return False

    def waits(self, game: Context) -> bool:
        return self.volatile

    def cause(self, game: Context) -> Cause:
        return game.cause()

    def remaining(self, game: Context) -> int:
        """How many decisions like it its cause still asks for."""
        operations, first = game.script.operations, game.step.position
        last = first + 1
        while last < len(operations):
            following = operations[last]
            if not isinstance(following, Decision) or following.prompt != self.prompt:
                break
            last += 1
        return last - first


class Do(Effect):
    """A part of a procedure that is one function. It is printed nowhere."""

    def __init__(self, function: Callable[[Context], None]) -> None:
        self.function: Final = function

    def run(self, game: Context) -> None:
        self.function(game)


class Pause(Decision):
    """A chance for free actions before the table is looked at, or changed (TURN-5)."""

    prompt = e.PROMPT_KIND_PROCEED
    volatile = True

    def choices(self, game: Context) -> list[Option]:
        return [game.actions.proceed]

    def choose(self, game: Context, option: Option) -> None:
        """Going on is all there is to it."""


class ActionRule:
    """One kind of main or free action."""

    def add_options(self, game: Context, options: list[Option]) -> None:
        raise NotImplementedError

    def take(self, game: Context, option: Option) -> None:
        raise NotImplementedError

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return []

    def allows(self, game: Context, option: Option) -> bool:
        options: list[Option] = []
        self.add_options(game, options)
        return option in options
