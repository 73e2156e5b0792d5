"""What each answer is worth, to a decision within an action. Skipping is worth nothing."""

from typing import Final

from seti.v1 import actions_pb2
from seti.v1 import components_pb2 as pb
from seti_bots.playouts import options as kinds
from seti_bots.playouts.options import PlayoutOption
from seti_bots.playouts.worth import CARD, CATALOG, LAST_ROUND, LATER, TRACE, worth_of
from seti_engine import FastState

NEVER: Final = -100.0
_LEFT: Final[int] = pb.SIDE_LEFT
_ON_BOARD: Final[int] = pb.TRACE_PLACE_BOARD
_IN_OVERFLOW: Final[int] = pb.TRACE_PLACE_OVERFLOW
_TELESCOPE_LAUNCH: Final[int] = actions_pb2.TELESCOPE_USE_LAUNCH
_SLOTS: Final[dict[int, list[int]]] = {star.star: star.slot_points[:] for star in CATALOG.stars}
_COLOURS: Final[dict[int, int]] = {star.star: star.colour for star in CATALOG.stars}
_DISCOVERY: Final = [worth_of(reward.effects) for reward in CATALOG.discovery_rewards]
_OVERFLOW: Final = worth_of(CATALOG.overflow_reward.effects)
_BOARD: Final[dict[tuple[int, int, int], list[float]]] = {
    (species.species, space.colour, space.space): [
        worth - space.danger / 2
        for worth in (TRACE if space.sample_space else worth_of(space.reward.effects, [space.cost]))
    ]
    for species in CATALOG.species
    for space in species.spaces
}
_TILES: Final[dict[int, list[float]]] = {
    tile.bonus: worth_of(tile.reward.effects) for tile in CATALOG.tile_bonuses
}
# For each round that is left.
_TECHS: Final[dict[int, float]] = {
    pb.TECH_PROBE_LIMIT: 1.2,
    pb.TECH_PROBE_ASTEROIDS: 1.0,
    pb.TECH_PROBE_LANDING: 1.6,
    pb.TECH_PROBE_MOONS: 2.0,
    pb.TECH_TELESCOPE_ADJACENT: 1.0,
    pb.TECH_TELESCOPE_PLANET: 2.2,
    pb.TECH_TELESCOPE_HAND: 2.0,
    pb.TECH_TELESCOPE_LAUNCH: 1.4,
    pb.TECH_COMPUTER_CREDIT: 2.6,
    pb.TECH_COMPUTER_ENERGY: 2.6,
    pb.TECH_COMPUTER_CARD: 1.8,
    pb.TECH_COMPUTER_PUBLICITY: 2.2,
}


def answer_worth(state: FastState, seat: int, option: PlayoutOption) -> float:
    table, kind = state.table, option.kind
    now = table.round - 1
    if option.card is not None or kind == kinds.TAKE_CARD:
        return _card(state, seat, option, now)
    if kind == kinds.MARK_SIGNAL or kind == kinds.CHOOSE_SECTOR:
        return 3.0 if option.on_tile else _signal(state, seat, option.sector)
    if kind == kinds.MARK_TRACE:
        return _trace(state, option, now)
    if kind == kinds.TAKE_TECH:
        stack = table.tech_stacks[option.tech - 1]
        lasting = _TECHS[option.tech] * (LAST_ROUND - now + 0.5)
        return lasting + _TILES[stack.top][now] + (0 if stack.taken else 2)
    if kind == kinds.PLACE_TECH:
        ahead = option.position > table.players[seat].computer_data
        return (10.0 if ahead else 0.0) - option.position
    if kind == kinds.MARK_GOLD_TILE:
        tile = [int(each.side) for each in table.gold_tiles].index(option.side)
        return state.gold_points(seat, tile) * (state.gold_count(seat, tile)[0] + 3 * LATER[now])
    if kind == kinds.USE_TELESCOPE and option.use == _TELESCOPE_LAUNCH:
        return 2.0 if state.can_launch(seat) and now < LAST_ROUND else NEVER
    if kind == kinds.ACCEPT:
        # Offers cost an exofossil or a publicity, and mostly give less.
        return NEVER
    return 0.0 if kind == kinds.SKIP else 1.5 + option.reward[now]


def _card(state: FastState, seat: int, option: PlayoutOption, now: int) -> float:
    card, kind = option.card, option.kind
    if card is None:
        return CARD[now]
    if kind == kinds.TAKE_CARD or kind == kinds.KEEP_CARD:
        return card.held[now]
    if kind == kinds.DISCARD:
        return -card.held[now]
    if kind == kinds.TUCK:
        return card.income[now] * (LAST_ROUND - now + 1) - card.held[now]
    if kind == kinds.SIGNAL_CARD:
        best = 0.0
        for number, sector in enumerate(state.table.sectors):
            if _COLOURS[sector.star] == card.colour:
                best = max(best, _signal(state, seat, number))
        return best if option.number in state.table.row else best - card.held[now]
    if kind == kinds.PLAY_EXERTIAN:
        points = state.card_points(seat, option.number)
        return float(points - card.danger) if points else NEVER
    return 3.0


def _signal(state: FastState, seat: int, number: int) -> float:
    sector = state.table.sectors[number]
    slots, marked = _SLOTS[sector.star], len(sector.signals)
    if marked >= len(slots):
        return 1.0
    leads = state.sector_leader(number, adding=seat) == seat
    return 3.0 + slots[marked] + (8.0 if leads else 1.0) * (marked + 1) / len(slots)


def _trace(state: FastState, option: PlayoutOption, now: int) -> float:
    side = option.side - _LEFT
    if option.place == _ON_BOARD:
        return _BOARD[state.table.aliens[side].species, option.colour, option.space][now]
    # A discovery brings cards too.
    return _OVERFLOW[now] if option.place == _IN_OVERFLOW else _DISCOVERY[side][now] + CARD[now]
