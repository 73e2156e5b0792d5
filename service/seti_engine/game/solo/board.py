"""The rival's board: the difficulties, its progress track, its computer and its techs."""

from typing import Final, TypeVar

from .. import causes, events
from .. import enums as e
from ..causes import Cause
from ..core import Context, Quantity
from ..pieces import CARD, COMPUTER, CREDIT, DATA, ENERGY, PROBE, TELESCOPE, kind_of
from ..rules.computer import TOP_SPACES
from ..rules.resources import Gain, Points, Publicity, gain_all
from ..rules.techs import TECHS
from ..state import each

T = TypeVar("T")


def Progress(count: int) -> Gain:
    return Gain(e.RESOURCE_PROGRESS, count)


class Difficulty:
    def __init__(
        self, track: list[e.TechKind], *, start: int, advanced: int, objectives: list[int]
    ) -> None:
        self.track: Final = [tech for kind in track for tech in TECHS if kind_of(tech) == kind]
        self.start: Final = start
        self.advanced: Final = advanced
        """How many advanced cards are in the first deck."""
        self.objectives: Final = objectives
        """How many of each level are in the game."""
        self.has_objectives: Final = sum(objectives) > 0


DIFFICULTIES: Final = {
    1: Difficulty([COMPUTER, TELESCOPE, PROBE], start=1, advanced=0, objectives=[0, 0, 0]),
    2: Difficulty([COMPUTER, TELESCOPE, PROBE], start=1, advanced=0, objectives=[2, 3, 5]),
    3: Difficulty([TELESCOPE, PROBE, COMPUTER], start=1, advanced=1, objectives=[2, 4, 6]),
    4: Difficulty([COMPUTER, TELESCOPE, PROBE], start=4, advanced=1, objectives=[2, 6, 7]),
    5: Difficulty([PROBE, COMPUTER, TELESCOPE], start=9, advanced=1, objectives=[2, 7, 8]),
}
TRACK_SPACES: Final = len(TECHS)
RESOURCE_PROGRESS: Final = 1
TUCK_PROGRESS: Final = 4
EMPTY_RESERVE_REWARD: Final[list[Quantity]] = [Points(8)]
COMPUTER_REWARDS: Final[list[list[Quantity]]] = [[], [Publicity(1)], [], [Progress(4)], [], []]
_COMPUTER_CAUSES: Final = [causes.computer_space(space) for space in range(1, TOP_SPACES + 1)]


def difficulty_of(game: Context) -> Difficulty:
    return DIFFICULTIES[game.table.rules.solo]


def by_arrow(game: Context, from_the_left: list[T]) -> T:
    return from_the_left[-1 if game.table.solo.arrow == e.SIDE_RIGHT else 0]


def gain_in_own_way(game: Context, resource: e.Resource, count: int, cause: Cause) -> bool:
    """Give the rival what it doesn't keep as a player does. False for any other resource."""
    if resource == DATA:
        _gain_data(game, count, cause)
    elif resource == e.RESOURCE_PROGRESS:
        advance(game, count, cause)
    elif resource in (CREDIT, ENERGY, CARD):
        advance(game, RESOURCE_PROGRESS * count, cause)
    else:
        return False
    return True


def advance(game: Context, steps: int, cause: Cause) -> None:
    solo, hidden = game.table.solo, game.state.hidden.solo
    if game.recording and steps:
        game.events.append(events.gained(game.seat, e.RESOURCE_PROGRESS, steps, cause))
    for _ in range(steps):
        solo.progress = solo.progress % TRACK_SPACES + 1
        if solo.progress > 1:
            continue
        if not solo.reserve_size:
            gain_all(game, EMPTY_RESERVE_REWARD, causes.RIVAL_TRACK)
            continue
        hidden.deck.append(hidden.reserve.pop())
        solo.reserve_size -= 1
        solo.deck_size += 1
        solo.new_cards += 1
        if game.recording:
            game.events.append(events.rival_card_added(game.seat))


def next_tech(game: Context) -> e.Tech:
    """The tech that the rival would take now (SOLO-24). Unspecified if every stack is empty."""
    track, here = difficulty_of(game).track, game.table.solo.progress - 1
    stacks = [game.table.tech_stacks[tech - 1] for tech in track[here:] + track[:here]]
    left = [it for it in stacks if not it.taken] or [it for it in stacks if it.top]
    return left[0].tech if left else e.TECH_UNSPECIFIED


def spend_tech(game: Context, kind: e.TechKind) -> bool:
    """False if the rival has none of that kind."""
    if kind not in each(game.table.solo.techs):
        return False
    game.table.solo.techs.remove(kind)
    if game.recording:
        game.events.append(events.rival_tech_spent(game.seat, kind))
    return True


def computer_is_full(game: Context) -> bool:
    return game.player.computer_data == TOP_SPACES


def refill_computer(game: Context) -> None:
    while game.player.data and not computer_is_full(game):
        game.player.data -= 1
        _place_data(game)


def _gain_data(game: Context, count: int, cause: Cause) -> None:
    if game.recording and count:
        game.events.append(events.gained(game.seat, DATA, count, cause))
    for _ in range(count):
        if computer_is_full(game):
            game.player.data += 1
        else:
            _place_data(game)


def _place_data(game: Context) -> None:
    space = game.player.computer_data
    game.player.computer_data = space + 1
    if game.recording:
        game.events.append(events.data_placed(game.seat, space + 1, False))
    gain_all(game, COMPUTER_REWARDS[space], _COMPUTER_CAUSES[space])
