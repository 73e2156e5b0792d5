"""The eight main actions: when each is legal, and what it costs."""

from collections.abc import Sequence

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti_engine.game import Game
from seti_engine.pieces import BLUE_TRACE, CREDIT, ENERGY, PUBLICITY
from seti_engine.rules import craft
from seti_engine.rules.computer import TOP_SPACES, empty_computer
from seti_engine.rules.passing import PASSING
from seti_engine.rules.playing import play_card, playable
from seti_engine.rules.probes import can_launch, launch
from seti_engine.rules.resources import pay
from seti_engine.rules.scan import Scan
from seti_engine.rules.techs import TECHS, Research
from seti_engine.rules.traces import Trace
from seti_engine.script import ActionRule, procedure
from seti_engine.wire import PASS, action

_LAUNCH = (action("launch"),)
_SCAN = (action("scan"),)
_ANALYZE = (action("analyze"),)
_RESEARCH = (action("research"),)
_SCANNING = procedure(steps.PROCEDURE_SCAN, Scan())
_ANALYZING = procedure(steps.PROCEDURE_ANALYZE, Trace(BLUE_TRACE))
_RESEARCHING = procedure(steps.PROCEDURE_RESEARCH, Research())


def _launches(game: Game) -> Sequence[bytes]:
    return _LAUNCH if game.player.credits >= 2 and can_launch(game.player) else ()


def _launch(game: Game, action: Action) -> None:
    pay(game, CREDIT, 2)
    launch(game)


def _orbits(game: Game) -> Sequence[bytes]:
    return craft.orbit_options(game) if game.player.credits and game.player.energy else ()


def _orbit(game: Game, action: Action) -> None:
    pay(game, CREDIT, 1)
    pay(game, ENERGY, 1)
    craft.place_craft(game, action)


def _landings(game: Game) -> Sequence[bytes]:
    energy = game.player.energy
    if not energy:
        return ()
    return [
        landing
        for planet in craft.planets_reached(game)
        if craft.landing_price(game, planet) <= energy
        for landing in craft.landings_at(game, planet)
    ]


def _land(game: Game, action: Action) -> None:
    pay(game, ENERGY, craft.landing_price(game, action.land.planet))
    craft.place_craft(game, action)


def _scans(game: Game) -> Sequence[bytes]:
    return _SCAN if game.player.energy >= 2 and game.player.credits else ()


def _scan(game: Game, action: Action) -> None:
    pay(game, CREDIT, 1)
    pay(game, ENERGY, 2)
    game.push(_SCANNING)


def _analyses(game: Game) -> Sequence[bytes]:
    return _ANALYZE if game.player.computer_data == TOP_SPACES and game.player.energy else ()


def _analyze(game: Game, action: Action) -> None:
    pay(game, ENERGY, 1)
    empty_computer(game)
    game.push(_ANALYZING)


def _researches(game: Game) -> Sequence[bytes]:
    return _RESEARCH if game.player.publicity >= 6 and len(game.player.techs) < len(TECHS) else ()


def _research(game: Game, action: Action) -> None:
    pay(game, PUBLICITY, 6)
    game.push(_RESEARCHING)


def _pass(game: Game, action: Action) -> None:
    game.player.passed = True
    game.tell("passed")
    game.locked = True
    game.push(PASSING)


_AT_PLANET = "a probe at a planet other than Earth"
MAIN_ACTIONS = {
    rule.kind: rule
    for rule in [
        ActionRule("play_card", playable, play_card, "the card in your hand, and its price"),
        ActionRule("launch", _launches, _launch, "2 credits, and room under your limit of probes"),
        ActionRule("orbit", _orbits, _orbit, f"1 credit, 1 energy and {_AT_PLANET}"),
        ActionRule("land", _landings, _land, f"{_AT_PLANET}, the energy, and an open place there"),
        ActionRule("scan", _scans, _scan, "1 credit and 2 energy"),
        ActionRule("analyze", _analyses, _analyze, "1 energy and the computer's top row full"),
        ActionRule("research", _researches, _research, "6 publicity and a tech that you lack"),
        ActionRule("pass_round", lambda game: (PASS,), _pass, "no details"),
    ]
}
