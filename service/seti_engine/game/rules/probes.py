"""Launching and moving probes. A Mascamite capsule moves, and counts for cards, as a probe."""

from bisect import insort
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..causes import Cause
from ..core import Context, Effect, Quantity, procedure
from ..decisions import ActionRule, Decision
from ..pieces import is_other_planet
from ..solar_system import NEIGHBOURS, SECTORS
from ..state import Capsule, Player, each, replace
from .lasting import card_in_effect, declared_by, reward_visit
from .resources import Gain, gain, gain_all, lose_expiring_moves, pay
from .triggers import occur

PROBE_LIMIT_WITH_TECH: Final = 2
VISIT_PUBLICITY: Final = 1


def piece_spaces(player: Player) -> list[int]:
    """The space of each probe and capsule."""
    return each(player.probes) + [capsule.space for capsule in each(player.capsules)]


def can_launch(player: Player) -> bool:
    in_space = len(player.probes)
    return in_space == 0 or (
        in_space < PROBE_LIMIT_WITH_TECH and e.TECH_PROBE_LIMIT in each(player.techs)
    )


def launch(game: Context) -> None:
    space = game.layout().space_of(e.BODY_EARTH)
    insort(game.player.probes, space)
    if game.recording:
        game.events.append(events.launched(game.seat, space))
    occur(game, e.OCCURRENCE_KIND_LAUNCH)


class Launch(Effect):
    def __init__(self, *, past_limit: bool = False) -> None:
        self.past_limit: Final = past_limit

    def run(self, game: Context) -> None:
        if self.past_limit or can_launch(game.player):
            game.step.launched = True
            launch(game)


def move_cost(game: Context, space: int, *, with_cards: bool = True) -> int:
    """The movement points that it takes to leave a space (MOVE-2)."""
    if (
        game.layout().bodies[space] != e.BODY_ASTEROIDS
        or e.TECH_PROBE_ASTEROIDS in each(game.player.techs)
        or (with_cards and card_in_effect(game, e.LASTING_KIND_FREE_ASTEROIDS))
    ):
        return 1
    return 2


def place_capsule(player: Player, index: int, space: int) -> None:
    old = player.capsules[index]
    replace(player.capsules, index, Capsule(id=old.id, space=space, origin=old.origin))


def capsule_index(player: Player, capsule: int) -> int:
    return [held.id for held in each(player.capsules)].index(capsule)


class MovePiece(ActionRule):
    """Movement points pay first, and then energy."""

    def add_options(self, game: Context, options: list[Option]) -> None:
        player = game.player
        budget = player.energy + game.turn.move_points
        if not budget:
            return
        last = -1
        for space in each(player.probes):
            if space != last and (budget > 1 or move_cost(game, space) == 1):
                options.extend(game.actions.move[0][space])
            last = space
        if player.capsules:
            for capsule in each(player.capsules):
                if move_cost(game, capsule.space) <= budget:
                    options.extend(game.actions.move[capsule.id][capsule.space])

    def _price(self, game: Context, option: Option) -> tuple[int, int]:
        cost = move_cost(game, option.from_space)
        points = min(cost, game.turn.move_points)
        return points, cost - points

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        points, energy = self._price(game, option)
        return [Quantity(e.RESOURCE_MOVE, points), Quantity(e.RESOURCE_ENERGY, energy)]

    def take(self, game: Context, option: Option) -> None:
        start, end, capsule = option.from_space, option.to_space, option.capsule
        player, turn = game.player, game.turn
        points, energy = self._price(game, option)
        if points:
            turn.move_points -= points
            turn.expiring_move_points = max(0, turn.expiring_move_points - points)
        pay(game, e.RESOURCE_ENERGY, energy, causes.MOVE)
        if capsule:
            place_capsule(player, capsule_index(player, capsule), end)
        elif len(player.probes) == 1:
            player.probes[0] = end
        else:
            player.probes.remove(start)
            insort(player.probes, end)
        body = game.layout().bodies[end]
        if game.recording:
            game.events.append(events.moved(game.seat, start, end, capsule, body, False))
        occur(game, e.OCCURRENCE_KIND_VISIT, body)
        visit(game, body, start // SECTORS == end // SECTORS)


def gives_publicity(player: Player, body: e.Body) -> bool:
    """Whether a visit does, while no card bears on it (MOVE-3)."""
    if body == e.BODY_ASTEROIDS:
        return e.TECH_PROBE_ASTEROIDS in each(player.techs)
    return body == e.BODY_COMET or is_other_planet(body)


def visit(game: Context, body: e.Body, within_ring: bool) -> None:
    """Give what a visit gives, apart from missions."""
    if gives_publicity(game.player, body):
        slingshot = card_in_effect(game, e.LASTING_KIND_INSTEAD_OF_PUBLICITY)
        if slingshot and is_other_planet(body):
            game.push(SLINGSHOT, slingshot)
        elif not card_in_effect(game, e.LASTING_KIND_NO_PUBLICITY):
            gain(game, e.RESOURCE_PUBLICITY, VISIT_PUBLICITY, causes.VISIT[body])
    reward_visit(game, body, within_ring)


class _MoveOrPublicity(Decision):
    prompt = e.PROMPT_KIND_OFFER
    optional = True

    def cause(self, game: Context) -> Cause:
        return causes.CARD[game.step.card]

    def choices(self, game: Context) -> list[Option]:
        return [game.actions.accept]

    def choose(self, game: Context, option: Option) -> None:
        gain_all(game, declared_by(game, game.step.card).gains, self.cause(game))

    def skip(self, game: Context) -> None:
        gain(game, e.RESOURCE_PUBLICITY, VISIT_PUBLICITY, self.cause(game))


SLINGSHOT: Final = procedure(e.PROCEDURE_SLINGSHOT, None, _MoveOrPublicity())


class AtOneProbe(Decision):
    """An effect at the space of a probe that the player chooses."""

    prompt = e.PROMPT_KIND_PROBE
    volatile = True

    def choices(self, game: Context) -> list[Option]:
        by_space = game.actions.choose_probe[game.seat]
        return [by_space[space] for space in sorted(set(piece_spaces(game.player)))]

    def choose(self, game: Context, option: Option) -> None:
        lose_expiring_moves(game)
        self.resolve(game, option.space)

    def skip(self, game: Context) -> None:
        lose_expiring_moves(game)

    def resolve(self, game: Context, space: int) -> None:
        raise NotImplementedError


class DataForAsteroids(AtOneProbe):
    def __init__(self, *, on: Gain, adjacent: Gain) -> None:
        self.on: Final = on
        self.adjacent: Final = adjacent

    def resolve(self, game: Context, space: int) -> None:
        bodies = game.layout().bodies
        count = self.on.count if bodies[space] == e.BODY_ASTEROIDS else 0
        for near in NEIGHBOURS[space]:
            if bodies[near] == e.BODY_ASTEROIDS:
                count += self.adjacent.count
        gain(game, self.on.resource, count, game.cause())
