"""The twelve techs, and research."""

from collections.abc import Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Script, procedure
from ..decisions import Decision, Do, Pause
from ..pieces import kind_of
from ..state import TechSlot, TechStack, TilePile, each, replace
from .hand import AnyCard
from .probes import Launch
from .resources import Credits, Data, Energy, Points, Publicity, gain
from .rotation import rotate
from .triggers import occur

TECH_SLOTS: Final = [1, 3, 5, 6]
FIRST_TAKER_REWARD: Final = Points(2)
_BONUSES: Final[dict[e.TileBonus, Effect]] = {
    e.TILE_BONUS_POINTS: Points(3),
    e.TILE_BONUS_ENERGY: Energy(1),
    e.TILE_BONUS_PUBLICITY: Publicity(1),
    e.TILE_BONUS_CARD: AnyCard(),
}
TILE_BONUSES: Final = {
    bonus: Script(e.SCRIPT_KIND_TILE_BONUS, bonus, [effect], None)
    for bonus, effect in _BONUSES.items()
}


class PlaceInSlot(Decision):
    prompt = e.PROMPT_KIND_TECH_SLOT

    def choices(self, game: Context) -> list[Option]:
        used = [slot.position for slot in each(game.player.tech_slots)]
        return [game.actions.place_tech[slot] for slot in TECH_SLOTS if slot not in used]

    def choose(self, game: Context, option: Option) -> None:
        tech = game.player.techs[-1]
        game.player.tech_slots.append(TechSlot(position=option.position, tech=tech))
        if game.recording:
            game.events.append(events.tech_placed(game.seat, tech, option.position))


class TechRewards:
    """What a tech gives. What it allows is in the rules that it bears on."""

    def __init__(self, tech: e.Tech, *taken: Effect, lower: Sequence[Effect] = ()) -> None:
        self.tech: Final = tech
        self.taken: Final = Script(e.SCRIPT_KIND_TECH, tech, taken, causes.TECH[tech])
        self.lower: Final = Script(e.SCRIPT_KIND_TECH, tech, lower, causes.lower_space(tech), 1)


TECHS: Final = {
    rewards.tech: rewards
    for rewards in [
        TechRewards(e.TECH_PROBE_LIMIT, Launch()),
        TechRewards(e.TECH_PROBE_ASTEROIDS),
        TechRewards(e.TECH_PROBE_LANDING),
        TechRewards(e.TECH_PROBE_MOONS),
        TechRewards(e.TECH_TELESCOPE_ADJACENT, Data(2)),
        TechRewards(e.TECH_TELESCOPE_PLANET),
        TechRewards(e.TECH_TELESCOPE_HAND),
        TechRewards(e.TECH_TELESCOPE_LAUNCH),
        TechRewards(e.TECH_COMPUTER_CREDIT, PlaceInSlot(), lower=[Credits(1)]),
        TechRewards(e.TECH_COMPUTER_ENERGY, PlaceInSlot(), lower=[Energy(1)]),
        TechRewards(e.TECH_COMPUTER_CARD, PlaceInSlot(), lower=[AnyCard()]),
        TechRewards(e.TECH_COMPUTER_PUBLICITY, PlaceInSlot(), lower=[Publicity(2)]),
    ]
}


def others_with(game: Context, tech: e.Tech) -> int:
    count = 0
    for seat, player in enumerate(each(game.players)):
        if seat != game.seat and tech in each(player.techs):
            count += 1
    return count


class Research(Decision):
    """A tech of one of these kinds, or of any, with its rotation.

    A `copied` one must be another player's too, and comes with no rotation and no tile bonus.
    """

    prompt = e.PROMPT_KIND_TECH

    def __init__(self, *kinds: e.TechKind, copied: bool = False) -> None:
        self.kinds: Final = kinds
        self.copied: Final = copied
        self._techs: Final = [tech for tech in TECHS if not kinds or kind_of(tech) in kinds]

    def operations(self) -> Sequence[Effect]:
        if self.copied:
            return (self, Do(_trigger))
        return (ResearchRotation(after_tech=False), self, ResearchRotation(True), Do(_trigger))

    def waits(self, game: Context) -> bool:
        # Even a forced tech must leave room for spending, if the rotation comes right after it.
        return not self.copied and game.table.rules.rotate_after_tech and _follows_a_gain(game)

    def choices(self, game: Context) -> list[Option]:
        out_of_reach = techs_out_of_reach(game)
        return [
            game.actions.take_tech[tech]
            for tech in self._techs
            if tech not in out_of_reach and (not self.copied or others_with(game, tech))
        ]

    def choose(self, game: Context, option: Option) -> None:
        take_tile(game, option.tech, with_bonus=not self.copied)
        game.push(TECHS[option.tech].taken)


def techs_out_of_reach(game: Context) -> list[e.Tech]:
    """Those that the acting seat has, or whose stack is empty."""
    owned = each(game.player.techs)
    # A stack has a tile for every player. Only the rival takes a second one.
    if game.solo is None:
        return owned
    return [it.tech for it in each(game.table.tech_stacks) if not it.top or it.tech in owned]


def take_tile(game: Context, tech: e.Tech, *, with_bonus: bool) -> None:
    game.step.tech = tech
    stacks, piles = game.table.tech_stacks, game.state.hidden.tech_tiles
    bonus, below = stacks[tech - 1].top, list(piles[tech - 1].tiles)
    taken = [*stacks[tech - 1].taken, bonus]
    # The last tile is no secret: it has the one bonus that the others lacked.
    game.revealed = game.revealed or len(below) > 1
    top = below.pop() if below else e.TILE_BONUS_UNSPECIFIED
    replace(stacks, tech - 1, TechStack(tech=tech, top=top, taken=taken))
    replace(piles, tech - 1, TilePile(tiles=below))
    game.player.techs.append(tech)
    if game.recording:
        gained = bonus if with_bonus else e.TILE_BONUS_UNSPECIFIED
        game.events.append(events.tech_taken(game.seat, tech, gained))
    if len(taken) == 1:
        gain(game, FIRST_TAKER_REWARD.resource, FIRST_TAKER_REWARD.count, causes.TECH[tech])
    if with_bonus:
        game.push(TILE_BONUSES[bonus])


class Rotation(Effect):
    def run(self, game: Context) -> None:
        if self.applies(game):
            rotate(game)


class ResearchRotation(Rotation):
    """Research has a place for its rotation on each side of the tech. The rules choose one."""

    def __init__(self, after_tech: bool) -> None:
        self.after_tech: Final = after_tech

    def applies(self, game: Context) -> bool:
        return game.table.rules.rotate_after_tech == self.after_tech

    def run(self, game: Context) -> None:
        if not self.applies(game):
            return
        if _follows_a_tech(game) if self.after_tech else _follows_a_gain(game):
            game.push(PAUSED_ROTATION, game.step.card)
        else:
            rotate(game)


def _follows_a_gain(game: Context) -> bool:
    """Whether this research's card, or paying for it, gave something to spend first (TURN-5)."""
    if not game.ruleset.spending_before_rotation:
        return False
    # A message has only been sent before its research.
    sent = bool(game.cards[game.step.card].arrival)
    return game.step.rewarded or not (sent or isinstance(game.script.effects[0], Research))


def _follows_a_tech(game: Context) -> bool:
    """Whether using a new tech, or what came with it, could change what the rotation does (TURN-5).

    Even a bare tech may complete a mission, whose reward moves a piece or leads an anomaly.
    """
    if not (game.ruleset.spending_before_rotation and game.step.tech):
        return False
    return bool(game.player.probes or game.player.capsules or game.table.anomalies)


def _trigger(game: Context) -> None:
    if game.step.tech:
        occur(game, e.OCCURRENCE_KIND_RESEARCH, kind_of(game.step.tech))


PAUSED_ROTATION: Final = procedure(e.PROCEDURE_ROTATION, None, Pause(), Rotation())
