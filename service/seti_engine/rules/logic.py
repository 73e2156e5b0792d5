"""Effects that depend on a condition, a count or the player's wish."""

from collections.abc import Sequence

from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_OFFER, PROMPT_KIND_PROCEED
from seti_engine.card import Condition, Count
from seti_engine.game import Game
from seti_engine.rules.resources import Gain, gain
from seti_engine.script import Decision, Effect, instruction, operations_of
from seti_engine.wire import ACCEPT, PROCEED


class If(Effect):
    def __init__(self, condition: Condition, *effects: Effect) -> None:
        self.condition = condition
        self.effects = effects
        self.text = f"if {condition.text}, {instruction(effects)}"
        self._inner = operations_of(effects)

    def operations(self) -> Sequence[Effect]:
        pause = [_Pause(self.condition)] if self.condition.volatile else []
        return (*pause, self, *self._inner)

    def run(self, game: Game) -> None:
        if not self.condition.holds(game):
            game.step.position += len(self._inner)


class ForEach(Effect):
    def __init__(self, count: Count, each: Gain) -> None:
        self.count = count
        self.each = each
        self.text = f"gain {each.text} for each {count.text}"

    def operations(self) -> Sequence[Effect]:
        return (_Pause(), self) if self.count.volatile else (self,)

    def run(self, game: Game) -> None:
        gain(game, self.each.resource, self.each.count * self.count.of(game))


class MayPay(Decision):
    prompt = PROMPT_KIND_OFFER
    optional = True
    volatile = True
    price: Gain

    def __init__(self, cost: Gain, effect: Effect, *, repeatedly: bool = False) -> None:
        self.price = cost
        self.accepted = (effect,)
        self.text = f"you may pay {cost.text} to {instruction([effect])}"
        self._inner = operations_of([effect])
        if repeatedly:
            self.text += ", as often as you like"
            self._inner += (_Back(len(self._inner) + 2),)

    def operations(self) -> Sequence[Effect]:
        return (self, *self._inner)

    def choices(self, game: Game) -> list[bytes]:
        return [ACCEPT] if self.price.affordable(game) else []

    def choose(self, game: Game, action: Action) -> None:
        self.price.pay(game)

    def skip(self, game: Game) -> None:
        game.step.position += len(self._inner)


class Pay(Effect):
    """A payment that a condition has made sure of."""

    def __init__(self, cost: Gain) -> None:
        self.cost = cost
        self.text = f"pay {cost.text}"

    def run(self, game: Game) -> None:
        self.cost.pay(game)


class _Back(Effect):
    def __init__(self, operations: int) -> None:
        self._operations = operations

    def run(self, game: Game) -> None:
        game.step.position -= self._operations


class _Pause(Decision):
    """A chance for free actions before the table is looked at (TURN-5)."""

    prompt = PROMPT_KIND_PROCEED

    def __init__(self, unless: Condition | None = None) -> None:
        self._unless = unless

    def choices(self, game: Game) -> list[bytes]:
        return [PROCEED]

    def choose(self, game: Game, action: Action) -> None:
        """Going on is all there is to it."""

    def waits(self, game: Game) -> bool:
        return self._unless is None or not self._unless.holds(game)
