"""The eight main actions: when each is legal, what it costs, and what is lacking when it is not."""

from typing import Final

from .. import causes
from .. import enums as e
from ..actions import Option
from ..causes import Cause
from ..core import Context, Quantity, procedure
from ..decisions import ActionRule
from ..rules import craft
from ..rules.computer import TOP_SPACES, empty_computer
from ..rules.planets import PLANETS
from ..rules.playing import play_card
from ..rules.probes import can_launch, launch
from ..rules.resources import Credits, Energy, Publicity, can_pay, held, pay
from ..rules.scan import Scan
from ..rules.techs import TECHS, Research, techs_out_of_reach
from ..rules.traces import Trace
from ..state import each
from .passing import PASSING, start_passing

SCANNING: Final = procedure(e.PROCEDURE_SCAN, causes.SCAN, Scan())
ANALYZING: Final = procedure(e.PROCEDURE_ANALYZE, causes.ANALYZE, Trace(e.TRACE_COLOUR_BLUE))
RESEARCHING: Final = procedure(e.PROCEDURE_RESEARCH, causes.RESEARCH, Research())


class Requirement:
    def __init__(
        self,
        kind: e.RequirementKind,
        have: int = 0,
        need: int = 1,
        resource: e.Resource = e.RESOURCE_UNSPECIFIED,
    ) -> None:
        self.kind: Final = kind
        self.have: Final = have
        self.need: Final = need
        self.resource: Final = resource


def shortfalls(game: Context, costs: list[Quantity]) -> list[Requirement]:
    kind = e.REQUIREMENT_KIND_RESOURCE
    return [
        Requirement(kind, held(game.player, cost.resource), cost.count, cost.resource)
        for cost in costs
        if not can_pay(game, cost)
    ]


class MainAction(ActionRule):
    """`add_options`, `take` and `lacking` leave out the price that it always has."""

    def __init__(
        self, credits: int = 0, energy: int = 0, publicity: int = 0, cause: Cause = causes.NONE
    ) -> None:
        self.credits: Final = credits
        self.energy: Final = energy
        self.publicity: Final = publicity
        self.cause: Final = cause
        costs: list[Quantity] = [Credits(credits), Energy(energy), Publicity(publicity)]
        self.price: Final = [cost for cost in costs if cost.count]

    def lacking(self, game: Context) -> list[Requirement]:
        """Why `add_options` adds none. Ask only then."""
        return []

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return self.price

    def allows(self, game: Context, option: Option) -> bool:
        for cost in self.price:
            if not can_pay(game, cost):
                return False
        return super().allows(game, option)

    def perform(self, game: Context, option: Option) -> None:
        for cost in self.price:
            cause = causes.ORBIT[option.planet] if option.planet else self.cause
            pay(game, cost.resource, cost.count, cause)
        self.take(game, option)

    def requirements(self, game: Context) -> list[Requirement]:
        """All that keeps the acting seat from it. Empty if it is legal."""
        options: list[Option] = []
        self.add_options(game, options)
        return shortfalls(game, self.price) + ([] if options else self.lacking(game))


class _PlayCardAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        credits, energy = game.player.credits, game.player.energy
        for card in each(game.hand):
            cost = game.cards[card].cost
            if cost.count <= (credits if cost.resource == e.RESOURCE_CREDIT else energy):
                options.append(game.actions.play_card[card])

    def lacking(self, game: Context) -> list[Requirement]:
        return [Requirement(e.REQUIREMENT_KIND_PLAYABLE_CARD)]

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return [game.cards[option.card].cost]

    def take(self, game: Context, option: Option) -> None:
        play_card(game, option.card)


class _LaunchAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if can_launch(game.player):
            options.append(game.actions.launch)

    def lacking(self, game: Context) -> list[Requirement]:
        return [Requirement(e.REQUIREMENT_KIND_ROOM_FOR_PROBE)]

    def take(self, game: Context, option: Option) -> None:
        launch(game)


class _OrbitAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        for planet in craft.planets_reached(game):
            options.append(game.actions.orbit[planet])

    def lacking(self, game: Context) -> list[Requirement]:
        return [Requirement(e.REQUIREMENT_KIND_PROBE_AT_PLANET)]

    def take(self, game: Context, option: Option) -> None:
        craft.place_craft(game, option)


class _LandAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if energy := game.player.energy:
            for planet in craft.planets_reached(game):
                if energy >= craft.LANDING_PRICE or energy >= craft.landing_price(game, planet):
                    craft.add_landings(game, planet, options)

    def lacking(self, game: Context) -> list[Requirement]:
        reached = craft.planets_reached(game)
        least = min([craft.landing_price(game, planet) for planet in reached or list(PLANETS)])
        lacking = shortfalls(game, [Energy(least)])
        return lacking if reached else [*lacking, Requirement(e.REQUIREMENT_KIND_PROBE_AT_PLANET)]

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return [Energy(craft.landing_price(game, option.planet))]

    def take(self, game: Context, option: Option) -> None:
        price = craft.landing_price(game, option.planet)
        pay(game, e.RESOURCE_ENERGY, price, causes.LANDING[option.planet])
        craft.place_craft(game, option)


class _ScanAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        options.append(game.actions.scan)

    def take(self, game: Context, option: Option) -> None:
        game.push(SCANNING)


class _AnalyzeAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if game.player.computer_data == TOP_SPACES:
            options.append(game.actions.analyze)

    def lacking(self, game: Context) -> list[Requirement]:
        filled = game.player.computer_data
        return [Requirement(e.REQUIREMENT_KIND_FULL_COMPUTER, filled, TOP_SPACES)]

    def take(self, game: Context, option: Option) -> None:
        empty_computer(game)
        game.push(ANALYZING)


class _ResearchAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        if len(techs_out_of_reach(game)) < len(TECHS):
            options.append(game.actions.research)

    def lacking(self, game: Context) -> list[Requirement]:
        return [Requirement(e.REQUIREMENT_KIND_TECH_LEFT)]

    def take(self, game: Context, option: Option) -> None:
        game.push(RESEARCHING)


class _PassAction(MainAction):
    def add_options(self, game: Context, options: list[Option]) -> None:
        options.append(game.actions.pass_round)

    def take(self, game: Context, option: Option) -> None:
        start_passing(game, PASSING)


MAIN_ACTIONS: Final[list[MainAction]] = [
    _PlayCardAction(),
    _LaunchAction(credits=2, cause=causes.LAUNCH),
    _OrbitAction(credits=1, energy=1),
    _LandAction(),
    _ScanAction(credits=1, energy=2, cause=causes.SCAN),
    _AnalyzeAction(energy=1, cause=causes.ANALYZE),
    _ResearchAction(publicity=6, cause=causes.RESEARCH),
    _PassAction(),
]
"""In the order of their fields in Action, which count from 1."""


def main_options(game: Context) -> list[Option]:
    player = game.player
    credits, energy, publicity = player.credits, player.energy, player.publicity
    options: list[Option] = []
    for rule in MAIN_ACTIONS:
        if rule.credits <= credits and rule.energy <= energy and rule.publicity <= publicity:
            rule.add_options(game, options)
    return options
