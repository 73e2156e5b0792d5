"""Each seat's supply, points, techs and cards, and the observer's own hand."""

from typing import Final

from seti.v1.components_pb2 import TECH_COMPUTER_CREDIT
from seti_engine import FastState
from seti_learn.encoding import layout as at
from seti_learn.encoding.cells import Cells

_FIRST_COMPUTER_TECH: Final[int] = TECH_COMPUTER_CREDIT


def write_players(cells: Cells, state: FastState) -> None:
    secrets = state.secrets(cells.observer)
    for card in secrets.hand:
        cells.card(at.HAND, card)
    for card in secrets.offer:
        cells.card(at.OFFER, card)
    for seat in range(len(state.table.players)):
        _write_supply(cells, state, seat)
        _write_points(cells, state, seat)
        _write_techs(cells, state, seat)
        _write_cards(cells, state, seat)


def _write_supply(cells: Cells, state: FastState, seat: int) -> None:
    player, row = state.table.players[seat], cells.relative(seat)
    cells.mark(at.SEATED, row)
    cells.put(at.PASSED, row, int(player.passed))
    cells.put(at.RESOURCES, 1, player.credits, row)
    cells.put(at.RESOURCES, 2, player.energy, row)
    cells.put(at.RESOURCES, 3, player.publicity, row)
    cells.put(at.RESOURCES, 4, player.data, row)
    cells.put(at.RESOURCES, 5, player.exofossils, row)
    for resource, count in state.income(seat).items():
        cells.put(at.INCOME, resource, count, row)


def _write_points(cells: Cells, state: FastState, seat: int) -> None:
    player, row = state.table.players[seat], cells.relative(seat)
    points = player.points
    cells.put(at.SCORE_TENS, row, player.score // 10)
    cells.put(at.SCORE_UNITS, row, player.score % 10)
    cells.put(at.POINTS, 1, points.start, row)
    cells.put(at.POINTS, 2, points.cards, row)
    cells.put(at.POINTS, 3, points.missions, row)
    cells.put(at.POINTS, 4, points.orbits, row)
    cells.put(at.POINTS, 5, points.landings, row)
    cells.put(at.POINTS, 6, points.signals, row)
    cells.put(at.POINTS, 7, points.techs, row)
    cells.put(at.POINTS, 8, points.computer, row)
    cells.put(at.POINTS, 9, points.traces, row)
    cells.put(at.POINTS, 10, points.species, row)
    cells.put(at.POINTS, 11, points.end_game_cards, row)
    cells.put(at.POINTS, 12, points.gold_tiles, row)
    cells.put(at.POINTS, 13, -points.danger, row)
    cells.put(at.POINTS, 14, points.objectives, row)
    cells.put(at.MILESTONES, 1, player.gold_milestones, row)
    cells.put(at.MILESTONES, 2, player.neutral_milestones, row)
    cells.put(at.MILESTONES, 3, player.exertian_milestones, row)


def _write_techs(cells: Cells, state: FastState, seat: int) -> None:
    player, row = state.table.players[seat], cells.relative(seat)
    for tech in player.techs:
        cells.mark(at.TECHS, tech, row)
    for position in range(1, player.computer_data + 1):
        cells.mark(at.COMPUTER, position, row)
    for slot in player.tech_slots:
        cells.mark(at.TECH_SLOTS, slot.position, 4 * row + slot.tech - _FIRST_COMPUTER_TECH)
        cells.put(at.FILLED_SLOTS, slot.position, int(slot.filled), row)


def _write_cards(cells: Cells, state: FastState, seat: int) -> None:
    player, row = state.table.players[seat], cells.relative(seat)
    cells.put(at.HAND_SIZE, row, player.hand_size)
    cells.put(at.OFFER_SIZE, row, player.offer_size)
    for species in player.alien_backs:
        cells.add(at.ALIEN_BACKS, species, row)
    for card in player.known_cards:
        cells.card(at.KNOWN, card, row)
    for card in player.tucked:
        cells.card(at.TUCKED, card, row)
    for card in player.end_game_cards:
        cells.card(at.PLAYED, card, row)
    for card in player.completed_missions:
        cells.card(at.COMPLETED, card, row)
    for mission in player.missions:
        cells.card(at.PLAYED, mission.card, row)
        for space in mission.covered:
            cells.card(at.COVERED, mission.card, space - 1)
