"""How the rival answers the decisions that the shared rules put to a seat."""

from .. import enums as e
from .. import events
from ..actions import Option
from ..core import Context
from ..decisions import Decision
from ..pieces import DATA, OUMUAMUA
from ..rules.signals import SignalAt
from ..rules.stars import STARS, TILE_SLOTS, ranking
from ..rules.traces import trace_cost
from ..state import GoldTile, MarkedSignal, each, replace
from .board import RESOURCE_PROGRESS, TUCK_PROGRESS, advance, by_arrow, computer_is_full
from .turn import take_turn


def decide(game: Context, decision: Decision) -> None:
    prompt = decision.prompt
    if prompt == e.PROMPT_KIND_MAIN_ACTION:
        take_turn(game)
    elif prompt in (e.PROMPT_KIND_TAKE_CARD, e.PROMPT_KIND_TAKE_ALIEN_CARD):
        advance(game, RESOURCE_PROGRESS, game.cause())
    elif prompt == e.PROMPT_KIND_TUCK:
        advance(game, TUCK_PROGRESS, game.cause())
    elif prompt == e.PROMPT_KIND_GOLD_TILE:
        _block_gold_tile(game)
    elif prompt == e.PROMPT_KIND_SIGNAL:
        _mark_signal(game, decision)
    elif prompt == e.PROMPT_KIND_TRACE:
        decision.choose(game, _lowest_space(game, decision.choices(game)))
    elif prompt == e.PROMPT_KIND_COMPLETE_SECTOR:
        _complete_next_sector(game, decision)
    elif (option := by_arrow(game, decision.options(game))).kind != e.SKIP:
        # A card of the row, a message reward, or the end of its turn. It holds no Exertian card.
        decision.choose(game, option)


def _block_gold_tile(game: Context) -> None:
    tiles = game.table.gold_tiles
    if unmarked := [index for index, tile in enumerate(each(tiles)) if not tile.markers]:
        index = by_arrow(game, unmarked)
        side = tiles[index].side
        replace(tiles, index, GoldTile(side=side, markers=[game.seat]))
        if game.recording:
            game.events.append(events.gold_tile_marked(game.seat, side, 0))


def _lowest_space(game: Context, places: list[Option]) -> Option:
    """SOLO-35 to SOLO-37. The places are listed from the left, and a discovery space's is 0."""
    spaces = [it for it in places if it.place != e.TRACE_PLACE_OVERFLOW and _may_pay(game, it)]
    if not spaces:
        return by_arrow(game, [it for it in places if it.place == e.TRACE_PLACE_OVERFLOW])
    lowest = min([it.space for it in spaces])
    return by_arrow(game, [it for it in spaces if it.space == lowest])


def _may_pay(game: Context, place: Option) -> bool:
    return computer_is_full(game) or DATA not in [it.resource for it in trace_cost(game, place)]


def _mark_signal(game: Context, decision: Decision) -> None:
    below, options = game.steps[-2], decision.choices(game)
    effect = game.script_of(below).operations[below.position - 1]
    on_tile = isinstance(effect, SignalAt) and effect.planet == OUMUAMUA
    option = _best_star(game, [it for it in options if it.on_tile == on_tile])
    if _data_left(game, option) == 1:
        game.steps[0].signals.append(MarkedSignal(sector=option.sector, on_tile=on_tile))
    decision.choose(game, option)


def _best_star(game: Context, options: list[Option]) -> Option:
    """SOLO-31."""
    if len(options) == 1:
        return options[0]
    seat = game.seat
    marked = {it.sector: list(game.table.sectors[it.sector].signals) for it in options}
    most = max([signals.count(seat) for signals in marked.values()])
    candidates = (
        [it for it in options if _would_win(game, it, marked[it.sector])]
        or [it for it in options if len(marked[it.sector]) == 1]
        or [it for it in options if marked[it.sector].count(seat) == most]
    )
    return max(candidates, key=lambda it: _slots(game, it))


def _would_win(game: Context, option: Option, signals: list[int]) -> bool:
    left = _data_left(game, option)
    won_already = left <= 0 and ranking(signals)[0] == game.seat
    return left <= 1 and not won_already and ranking([*signals, game.seat])[0] == game.seat


def _slots(game: Context, option: Option) -> int:
    return len(STARS[game.table.sectors[option.sector].star].slots)


def _data_left(game: Context, option: Option) -> int:
    """Below zero if there are more signals than slots."""
    if option.on_tile:
        return len(TILE_SLOTS) - len(game.table.oumuamua_signals)
    return _slots(game, option) - len(game.table.sectors[option.sector].signals)


def _complete_next_sector(game: Context, decision: Decision) -> None:
    """In the order in which they ran out of data (SOLO-33)."""
    if filled := game.step.signals:
        first, actions = filled.pop(0), game.actions
        by_sector = actions.complete_tile if first.on_tile else actions.complete_sector
        decision.choose(game, by_sector[first.sector])
