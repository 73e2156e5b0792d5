"""Effects that depend on a condition, a count or the player's wish."""

from collections.abc import Sequence
from typing import Final

from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity, operations_of
from ..decisions import Decision, Pause
from ..goals import Condition, Count
from ..state import Amount
from .counts import holds, measure
from .resources import can_pay, gain, pay


class If(Effect):
    def __init__(self, condition: Condition, *effects: Effect) -> None:
        self.condition: Final = condition
        self.effects: Final = effects
        self._inner: Final = operations_of(effects)

    def operations(self) -> Sequence[Effect]:
        pause = [_PauseUnless(self.condition)] if self.condition.count.is_volatile() else []
        return (*pause, self, *self._inner)

    def run(self, game: Context) -> None:
        if not holds(game, self.condition):
            game.step.position += len(self._inner)


class ForEach(Effect):
    def __init__(self, count: Count, each: Quantity) -> None:
        self.count: Final = count
        self.each: Final = each

    def operations(self) -> Sequence[Effect]:
        return [Pause(), self] if self.count.is_volatile() else [self]

    def run(self, game: Context) -> None:
        gain(game, self.each.resource, self.each.count * measure(game, self.count), game.cause())


class MayPay(Decision):
    prompt = e.PROMPT_KIND_OFFER
    optional = True
    volatile = True

    def __init__(self, payment: Quantity, effect: Effect, *, repeatedly: bool = False) -> None:
        self.payment: Final = payment
        self.effect: Final = effect
        self.repeatedly: Final = repeatedly
        self.price = Amount(resource=payment.resource, count=payment.count)
        self._inner: Final = operations_of([effect])
        if repeatedly:
            self._inner.append(_Back(len(self._inner) + 2))

    def operations(self) -> Sequence[Effect]:
        return (self, *self._inner)

    def choices(self, game: Context) -> list[Option]:
        return [game.actions.accept] if can_pay(game, self.payment) else []

    def choose(self, game: Context, option: Option) -> None:
        pay(game, self.payment.resource, self.payment.count, game.cause())

    def skip(self, game: Context) -> None:
        game.step.position += len(self._inner)


class Pay(Effect):
    """A payment that a condition has made sure of."""

    def __init__(self, cost: Quantity) -> None:
        self.cost: Final = cost

    def run(self, game: Context) -> None:
        pay(game, self.cost.resource, self.cost.count, game.cause())


class _Back(Effect):
    def __init__(self, operations: int) -> None:
        self._operations: Final = operations

    def run(self, game: Context) -> None:
        game.step.position -= self._operations


class _PauseUnless(Pause):
    def __init__(self, condition: Condition) -> None:
        self._condition: Final = condition

    def waits(self, game: Context) -> bool:
        return not holds(game, self._condition)
