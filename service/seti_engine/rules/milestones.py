"""What falls due between turns: milestones, then discoveries (TURN-4)."""

from bisect import bisect

from seti.v1.components_pb2 import TRACE_PLACE_DISCOVERY, Trace
from seti_engine.game import Game
from seti_engine.pieces import TRACE_COLOURS
from seti_engine.rules.aliens import SPECIES, discovered
from seti_engine.rules.gold import MARK_GOLD_TILE
from seti_engine.rules.traces import SIDES, free_discovery_spaces, place_marker

GOLD_MILESTONES = (25, 50, 70)
NEUTRAL_MILESTONES = (20, 30)


def start_next_due(game: Game) -> bool:
    """Start on the first thing that is due. False if nothing is."""
    table = game.table
    species = discovered(table)
    neutral = []
    for seat in game.clockwise():
        player = game.players[seat]
        score = player.score
        if player.gold_milestones < bisect(GOLD_MILESTONES, score):
            player.gold_milestones += 1
            game.act_as(seat)
            game.push(MARK_GOLD_TILE)
            return True
        for each in species:
            if each.milestone_due(table, player):
                game.act_as(seat)
                each.start_milestone(game)
                return True
        if player.neutral_milestones < bisect(NEUTRAL_MILESTONES, score):
            neutral.append(player)
    for player in neutral:
        while player.neutral_milestones < bisect(NEUTRAL_MILESTONES, player.score):
            _place_neutral_marker(game, player.neutral_milestones)
            player.neutral_milestones += 1
    return len(species) < len(SIDES) and _discover_next(game)


def _place_neutral_marker(game: Game, milestone: int) -> None:
    if not game.table.neutral_markers[milestone]:
        return
    for side, alien in enumerate(game.table.aliens):
        if free := free_discovery_spaces(alien):
            game.table.neutral_markers[milestone] -= 1
            place_marker(game, side, Trace(colour=free[0], place=TRACE_PLACE_DISCOVERY))
            return


def _discover_next(game: Game) -> bool:
    for side, alien in enumerate(game.table.aliens[:]):
        if alien.species or len(alien.traces) < len(TRACE_COLOURS) or free_discovery_spaces(alien):
            continue
        alien.species = game.state.hidden.species[side]
        game.announce("species_discovered", side=SIDES[side], species=alien.species)
        SPECIES[alien.species].discover(game, side)
        return True
    return False
