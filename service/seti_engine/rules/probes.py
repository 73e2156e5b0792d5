"""Launching and moving probes. A Mascamite capsule moves, and counts for cards, as a probe."""

from bisect import insort
from functools import cache

from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_LAUNCH
from seti.v1.components_pb2 import TECH_PROBE_ASTEROIDS, TECH_PROBE_LIMIT
from seti.v1.state_pb2 import PROMPT_KIND_OFFER, PROMPT_KIND_PROBE, Player
from seti_engine.game import Game
from seti_engine.pieces import ASTEROIDS, COMET, EARTH, ENERGY, OTHER_PLANETS, PUBLICITY, Body
from seti_engine.rules.lasting import Slingshot, lasting_effects
from seti_engine.rules.missions import occur
from seti_engine.rules.resources import Data, gain, pay
from seti_engine.script import Decision, Effect, procedure
from seti_engine.solar_system import NEIGHBOURS, SECTORS
from seti_engine.wire import ACCEPT, action, events

_MOVED = events("moved", "from_space", "to_space", "capsule", "body")


def piece_spaces(player: Player) -> list[int]:
    """The space of each probe and capsule."""
    return player.probes[:] + [capsule.space for capsule in player.capsules[:]]


def can_launch(player: Player) -> bool:
    in_space = len(player.probes)
    return in_space == 0 or (in_space == 1 and TECH_PROBE_LIMIT in player.techs[:])


def launch(game: Game) -> None:
    space = game.layout.space_of(EARTH)
    insort(game.player.probes, space)
    game.tell("launched", space=space)
    occur(game, steps.OCCURRENCE_KIND_LAUNCH)


class Launch(Effect):
    kind = EFFECT_KIND_LAUNCH

    def __init__(self, *, past_limit: bool = False) -> None:
        self.past_limit = past_limit
        self.text = "launch a probe, even past your limit" if past_limit else "launch a probe"

    def run(self, game: Game) -> None:
        if self.past_limit or can_launch(game.player):
            game.step.launched = True
            launch(game)


def _move_cost(game: Game, space: int) -> int:
    if game.layout.bodies[space] != ASTEROIDS or TECH_PROBE_ASTEROIDS in game.player.techs[:]:
        return 1
    return 1 if any(rule.frees_asteroids for rule, _ in lasting_effects(game)) else 2


def move_price(game: Game, space: int) -> tuple[int, int]:
    """The movement points and the energy that pay for leaving a space. Points go first."""
    cost = _move_cost(game, space)
    points = min(cost, game.turn.move_points)
    return points, cost - points


def move_options(game: Game) -> list[bytes]:
    player = game.player
    options: list[bytes] = []
    budget = player.energy + game.turn.move_points
    if not budget:
        return options
    last = None
    for space in player.probes[:]:
        if space != last and (budget > 1 or _move_cost(game, space) == 1):
            options += _moves(space, 0)
        last = space
    for capsule in player.capsules[:]:
        if _move_cost(game, capsule.space) <= budget:
            options += _moves(capsule.space, capsule.id)
    return options


@cache
def _moves(space: int, capsule: int) -> tuple[bytes, ...]:
    return tuple(
        action("move", from_space=space, to_space=to, capsule=capsule) for to in NEIGHBOURS[space]
    )


def move(game: Game, action: Action) -> None:
    choice = action.move
    start, end, capsule = choice.from_space, choice.to_space, choice.capsule
    player = game.player
    points, energy = move_price(game, start)
    game.turn.move_points -= points
    pay(game, ENERGY, energy)
    if capsule:
        next(each for each in player.capsules if each.id == capsule).space = end
    else:
        player.probes.remove(start)
        insort(player.probes, end)
    body = game.layout.bodies[end]
    game.events.append(_MOVED(game.seat, start, end, capsule, body))
    occur(game, steps.OCCURRENCE_KIND_VISIT, body)
    visit(game, body, within_ring=start // SECTORS == end // SECTORS)


def visit(game: Game, body: Body, *, within_ring: bool = False) -> None:
    """Give what a visit gives (MOVE-3), apart from missions."""
    publicity = (
        body in OTHER_PLANETS
        or body == COMET
        or (body == ASTEROIDS and TECH_PROBE_ASTEROIDS in game.player.techs[:])
    )
    lasting = lasting_effects(game)
    for rule, effect in lasting:
        if rule.trades_publicity and body in OTHER_PLANETS:
            game.push(_SLINGSHOT, effect.card)
            publicity = False
        elif rule.stops_publicity:
            publicity = False
    if publicity:
        gain(game, PUBLICITY, 1)
    for rule, effect in lasting:
        rule.visit(game, effect, body, within_ring)


class _MoveOrPublicity(Decision):
    prompt = PROMPT_KIND_OFFER
    optional = True

    def choices(self, game: Game) -> list[bytes]:
        return [ACCEPT]

    def choose(self, game: Game, action: Action) -> None:
        for each in Slingshot.accepted:
            each.run(game)

    def skip(self, game: Game) -> None:
        for each in Slingshot.declined:
            each.run(game)


_SLINGSHOT = procedure(steps.PROCEDURE_SLINGSHOT, _MoveOrPublicity())


class AtOneProbe(Decision):
    """An effect at the space of a probe that the player chooses."""

    prompt = PROMPT_KIND_PROBE
    volatile = True

    def choices(self, game: Game) -> list[bytes]:
        spaces = sorted(set(piece_spaces(game.player)))
        return [action("choose_probe", seat=game.seat, space=space) for space in spaces]

    def choose(self, game: Game, action: Action) -> None:
        self.resolve(game, action.choose_probe.space)

    def resolve(self, game: Game, space: int) -> None:
        raise NotImplementedError


class DataForAsteroids(AtOneProbe):
    def __init__(self, *, on: Data, adjacent: Data) -> None:
        self.on = on
        self.adjacent = adjacent
        self.text = (
            f"choose one of your probes: gain {on.text} if it is on asteroids, "
            f"and {adjacent.text} for each adjacent space of asteroids"
        )

    def resolve(self, game: Game, space: int) -> None:
        bodies = game.layout.bodies
        count = self.on.count * (bodies[space] == ASTEROIDS)
        count += self.adjacent.count * sum(bodies[near] == ASTEROIDS for near in NEIGHBOURS[space])
        gain(game, self.on.resource, count)
