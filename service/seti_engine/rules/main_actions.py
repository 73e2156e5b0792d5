"""The eight main actions: when each is legal, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti_engine.game import Game
from seti_engine.pieces import BLUE_TRACE, ENERGY
from seti_engine.rules import craft
from seti_engine.rules.computer import TOP_SPACES, empty_computer
from seti_engine.rules.passing import PASSING
from seti_engine.rules.playing import play_card, playable
from seti_engine.rules.probes import can_launch, launch
from seti_engine.rules.resources import Credits, Energy, Gain, Publicity, pay
from seti_engine.rules.scan import Scan
from seti_engine.rules.techs import TECHS, Research
from seti_engine.rules.traces import Trace
from seti_engine.script import ActionRule, listing, procedure
from seti_engine.wire import PASS, action

RESEARCH_PRICE = 6
_LAUNCH = (action("launch"),)
_SCAN = (action("scan"),)
_ANALYZE = (action("analyze"),)
_RESEARCH = (action("research"),)
_SCANNING = procedure(steps.PROCEDURE_SCAN, Scan())
_ANALYZING = procedure(steps.PROCEDURE_ANALYZE, Trace(BLUE_TRACE))
_RESEARCHING = procedure(steps.PROCEDURE_RESEARCH, Research())


@dataclass(frozen=True, slots=True)
class MainAction(ActionRule):
    price: Sequence[Gain] = ()
    """What it always costs. Its `options`, `take` and `needs` leave this out."""

    def requirements(self) -> str:
        return " and ".join(filter(None, [listing(self.price), self.needs]))

    def allows(self, game: Game, encoded: bytes) -> bool:
        return all(cost.affordable(game) for cost in self.price) and encoded in self.options(game)

    def perform(self, game: Game, action: Action) -> None:
        for cost in self.price:
            cost.pay(game)
        self.take(game, action)


def _launches(game: Game) -> Sequence[bytes]:
    return _LAUNCH if can_launch(game.player) else ()


def _landings(game: Game) -> Sequence[bytes]:
    options: list[bytes] = []
    if energy := game.player.energy:
        for planet in craft.planets_reached(game):
            if energy >= craft.LANDING_PRICE or energy >= craft.landing_price(game, planet):
                options += craft.landings_at(game, planet)
    return options


def _land(game: Game, action: Action) -> None:
    pay(game, ENERGY, craft.landing_price(game, action.land.planet))
    craft.place_craft(game, action)


def _analyses(game: Game) -> Sequence[bytes]:
    return _ANALYZE if game.player.computer_data == TOP_SPACES else ()


def _analyze(game: Game, action: Action) -> None:
    empty_computer(game)
    game.push(_ANALYZING)


def _researches(game: Game) -> Sequence[bytes]:
    return _RESEARCH if len(game.player.techs) < len(TECHS) else ()


def _pass(game: Game, action: Action) -> None:
    game.player.passed = True
    game.tell("passed")
    game.locked = True
    game.push(PASSING)


_AT_PLANET = "a probe at a planet other than Earth"
# fmt: off
MAIN_ACTIONS = {rule.kind: rule for rule in [
    MainAction("play_card", playable, play_card, "the card in your hand, and its price"),
    MainAction("launch", _launches, lambda game, _: launch(game),
               "room under your limit of probes", price=[Credits(2)]),
    MainAction("orbit", craft.orbit_options, craft.place_craft,
               _AT_PLANET, price=[Credits(1), Energy(1)]),
    MainAction("land", _landings, _land, f"{_AT_PLANET}, the energy, and an open place there"),
    MainAction("scan", lambda game: _SCAN, lambda game, _: game.push(_SCANNING),
               "", price=[Credits(1), Energy(2)]),
    MainAction("analyze", _analyses, _analyze, "the computer's top row full", price=[Energy(1)]),
    MainAction("research", _researches, lambda game, _: game.push(_RESEARCHING),
               "a tech that you lack", price=[Publicity(RESEARCH_PRICE)]),
    MainAction("pass_round", lambda game: (PASS,), _pass, "no details"),
]}
# fmt: on
