"""What falls due between turns: milestones, then discoveries (TURN-4)."""

from typing import Final

from .. import events
from ..core import Context
from ..pieces import SIDES, TRACE_COLOURS
from ..rules.gold import MARK_GOLD_TILE
from ..rules.traces import free_discovery_spaces, place_marker
from ..species.all_species import SPECIES, discovered
from ..state import each

GOLD_MILESTONES: Final = [25, 50, 70]
NEUTRAL_MILESTONES: Final = [20, 30]


def _due(milestones: list[int], resolved: int, score: int) -> bool:
    return resolved < len(milestones) and score >= milestones[resolved]


def start_next_due(game: Context) -> bool:
    """Start on the first thing that is due. False if nothing is."""
    table, seats = game.table, game.clockwise(game.turn.seat)
    species, any_neutral = discovered(table), False
    for seat in seats:
        player = game.players[seat]
        score = player.score
        if score >= NEUTRAL_MILESTONES[0]:
            if _due(GOLD_MILESTONES, player.gold_milestones, score):
                player.gold_milestones += 1
                game.act_as(seat)
                game.push(MARK_GOLD_TILE)
                return True
            any_neutral = any_neutral or _due(NEUTRAL_MILESTONES, player.neutral_milestones, score)
        for rules in species:
            if rules.milestone_due(table, player):
                game.act_as(seat)
                rules.start_milestone(game)
                return True
    if any_neutral:
        for seat in seats:
            player = game.players[seat]
            while _due(NEUTRAL_MILESTONES, player.neutral_milestones, player.score):
                _place_neutral_marker(game, player.neutral_milestones)
                player.neutral_milestones += 1
    return len(species) < len(SIDES) and _discover_next(game)


def _place_neutral_marker(game: Context, milestone: int) -> None:
    if not game.table.neutral_markers[milestone]:
        return
    for side, alien in enumerate(each(game.table.aliens)):
        if free := free_discovery_spaces(alien):
            game.table.neutral_markers[milestone] -= 1
            place_marker(game, None, game.actions.mark_trace[side][free[0]][0])
            return


def _discover_next(game: Context) -> bool:
    for side, alien in enumerate(each(game.table.aliens)):
        if alien.species or len(alien.traces) < len(TRACE_COLOURS) or free_discovery_spaces(alien):
            continue
        alien.species = game.state.hidden.species[side]
        game.revealed = True
        if game.recording:
            game.events.append(events.species_discovered(SIDES[side], alien.species))
        SPECIES[alien.species].discover(game, side)
        return True
    return False
