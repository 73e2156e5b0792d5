"""The solar system, the sectors, the planets, the tiles, and the cards on the table."""

from typing import Final

from seti.v1.components_pb2 import CRAFT_KIND_ORBITER
from seti_engine import FastState
from seti_learn.encoding import layout as at
from seti_learn.encoding.cells import Cells

_ORBITER: Final[int] = CRAFT_KIND_ORBITER
_OUMUAMUA_TILE: Final = 8


def write_board(cells: Cells, state: FastState) -> None:
    _write_solar_system(cells, state)
    _write_sectors(cells, state)
    _write_craft(cells, state)
    _write_tiles(cells, state)
    _write_cards(cells, state)


def _write_solar_system(cells: Cells, state: FastState) -> None:
    table, bodies = state.table, state.spaces()
    for space, body in enumerate(bodies):
        cells.mark(at.SPACES, body, space)
    for disc, offset in enumerate(table.solar_system.offsets):
        cells.mark(at.DISCS, offset, disc)
    cells.mark(at.NEXT_DISC, table.solar_system.next_disc)
    for seat, player in enumerate(table.players):
        for space in player.probes:
            cells.add(at.PROBES, space, cells.relative(seat))
            cells.add(at.PROBE_BODIES, bodies[space], cells.relative(seat))


def _write_sectors(cells: Cells, state: FastState) -> None:
    for number, sector in enumerate(state.table.sectors):
        cells.mark(at.STARS, sector.star, number)
        for slot, seat in enumerate(sector.signals):
            _write_signal(cells, number, slot, seat)
        for seat in sector.wins:
            cells.add(at.WINS, number, cells.relative(seat))
    for slot, seat in enumerate(state.table.oumuamua_signals):
        _write_signal(cells, _OUMUAMUA_TILE, slot, seat)


def _write_signal(cells: Cells, sector: int, slot: int, seat: int) -> None:
    cells.add(at.SIGNALS, sector, cells.relative(seat))
    cells.put(at.LAST_SIGNAL, sector, slot + 1, cells.relative(seat))


def _write_craft(cells: Cells, state: FastState) -> None:
    for craft in state.table.craft:
        row, is_orbiter = cells.relative(craft.seat), craft.kind == _ORBITER
        if craft.moon:
            cells.add(at.MOONS, craft.moon, row)
        else:
            cells.add(at.ORBITERS if is_orbiter else at.LANDERS, craft.planet, row)
        if craft.bonus_space:
            space = 0 if is_orbiter else craft.bonus_space
            cells.mark(at.BONUS_SPACES, craft.planet, 4 * row + space)


def _write_tiles(cells: Cells, state: FastState) -> None:
    table = state.table
    for stack in table.tech_stacks:
        cells.mark(at.TOP_TILES, stack.top, stack.tech - 1)
        for bonus in stack.taken:
            cells.mark(at.TAKEN_TILES, bonus, stack.tech - 1)
    for number, tile in enumerate(table.gold_tiles):
        cells.mark(at.GOLD_SIDES, tile.side)
        for place, seat in enumerate(tile.markers):
            cells.mark(at.GOLD_MARKERS, place, 4 * cells.relative(seat) + number)
    for milestone, count in enumerate(table.neutral_markers):
        cells.put(at.NEUTRAL_MARKERS, milestone + 1, count)


def _write_cards(cells: Cells, state: FastState) -> None:
    table = state.table
    cells.put(at.DECK_SIZE, 1, table.deck_size)
    for stack, size in enumerate(table.round_stack_sizes):
        cells.put(at.ROUND_STACKS, stack + 1, size)
    for card in table.row:
        cells.card(at.ROW, card)
    for card in table.discards:
        cells.card(at.DISCARDS, card)
    for card in table.in_play:
        cells.card(at.IN_PLAY, card)
