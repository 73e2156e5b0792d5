"""The life traces, and the pieces of the five species."""

from typing import Final

from seti.v1.components_pb2 import BODY_JUPITER, TRACE_PLACE_OVERFLOW
from seti_engine import FastState
from seti_learn.encoding import layout as at
from seti_learn.encoding.cells import Cells

_JUPITER: Final[int] = BODY_JUPITER
_OVERFLOW: Final[int] = TRACE_PLACE_OVERFLOW


def write_species(cells: Cells, state: FastState) -> None:
    _write_boards(cells, state)
    _write_samples(cells, state)
    _write_capsules(cells, state)
    _write_anomalies(cells, state)
    _write_centaurians(cells, state)
    _write_exertians(cells, state)


def _write_boards(cells: Cells, state: FastState) -> None:
    for side, alien in enumerate(state.table.aliens):
        cells.mark(at.SPECIES, alien.species, side)
        cells.put(at.ALIEN_DECKS, side, alien.deck_size)
        cells.card(at.ROW, alien.face_up_card)
        for card in alien.discards:
            cells.card(at.DISCARDS, card)
        for trace in alien.traces:
            seat: int | None = trace.seat
            owner = at.SEATS if seat is None else cells.relative(seat)
            space = -1 if trace.place == _OVERFLOW else trace.space
            cells.add(at.TRACES, space, 3 * (2 * owner + side) + trace.colour - 1)


def _write_samples(cells: Cells, state: FastState) -> None:
    mascamites = state.table.mascamites
    cells.put(at.SAMPLES_LEFT, 1, mascamites.samples_at_jupiter)
    cells.put(at.SAMPLES_LEFT, 2, mascamites.samples_at_saturn)
    for space, sample in enumerate(mascamites.board):
        cells.mark(at.SAMPLE_BOARD, sample, space)
    sightings = [*mascamites.sightings, *state.secrets(cells.observer).sightings]
    for sighting in sightings:
        cells.mark(at.SIGHTINGS, sighting.sample, sighting.planet - _JUPITER)
        latest = max([it.capsules_before for it in sightings if it.sample == sighting.sample])
        cells.put(at.SIGHTED_AFTER, sighting.sample, latest)


def _write_capsules(cells: Cells, state: FastState) -> None:
    for seat, player in enumerate(state.table.players):
        for index, capsule in enumerate(player.capsules):
            row = capsule.id - 1
            cells.mark(at.CAPSULE_SEATS, cells.relative(seat), row)
            cells.mark(at.CAPSULE_SPACES, capsule.space, row)
            cells.mark(at.CAPSULE_ORIGINS, capsule.origin, row)
            if seat == cells.observer:
                cells.mark(at.CAPSULE_SAMPLES, state.secrets(seat).capsules[index], row)


def _write_anomalies(cells: Cells, state: FastState) -> None:
    for anomaly in state.table.anomalies:
        row, leader = anomaly.colour - 1, state.anomaly_leader(anomaly.colour)
        cells.mark(at.ANOMALY_SECTORS, anomaly.sector, row)
        cells.put(at.ANOMALY_REWARDS, anomaly.reward.resource, anomaly.reward.count, row)
        if leader is not None:
            cells.mark(at.ANOMALY_LEADERS, cells.relative(leader), row)


def _write_centaurians(cells: Cells, state: FastState) -> None:
    for place in state.table.taken_message_rewards:
        cells.mark(at.MESSAGE_REWARDS, place)
    for seat, player in enumerate(state.table.players):
        row = cells.relative(seat)
        for message in player.messages:
            cells.add(at.MESSAGES, max(message.arrives_at - player.score, 0), row)
            if message.card:
                cells.card(at.PLAYED, message.card, row)
            else:
                cells.mark(at.MESSAGE_TILES, row)


def _write_exertians(cells: Cells, state: FastState) -> None:
    secrets = state.secrets(cells.observer)
    for card in secrets.exertians_held:
        cells.card(at.HAND, card)
    for card in secrets.exertians_played:
        cells.card(at.PLAYED, card)
    for seat, player in enumerate(state.table.players):
        row = cells.relative(seat)
        cells.put(at.EXERTIAN_CARDS, 1, player.exertians_held, row)
        cells.put(at.EXERTIAN_CARDS, 2, player.exertians_played, row)
        for card in player.exertians_revealed:
            cells.card(at.PLAYED, card, row)
        for milestone, score in enumerate(state.table.exertian_milestones):
            cells.put(at.EXERTIAN_MILESTONES, milestone + 1, score - player.score, row)
