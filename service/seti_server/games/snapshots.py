"""Reading what the store holds of a game."""

from collections.abc import Iterable

from google.protobuf.message import DecodeError

import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import (
    GAME_ORIGIN_QUEUE,
    GAME_STATUS_ABORTED,
    GAME_STATUS_FINISHED,
    GAME_STATUS_RUNNING,
    SEAT_STATUS_DECLINED,
    SEAT_STATUS_FORFEITED,
    SEAT_STATUS_INVITED,
    SEAT_STATUS_JOINED,
    Game,
)
from seti.v1.player_service_pb2 import Account
from seti.v1.storage_pb2 import StoredEntry, StoredGame
from seti_server.errors import RefusalError, newer_format

FORMAT = 1
# For the games that version 1.0 must refuse. It would start a solo game that waits as a game for
# two, and forfeit the seat of a built-in bot that it lacks.
SECOND_FORMAT = 2
OVER = (GAME_STATUS_FINISHED, GAME_STATUS_ABORTED)


def read_snapshot(game_id: str, snapshot: bytes) -> StoredGame:
    try:
        stored = StoredGame.FromString(snapshot)
    except DecodeError:
        raise corrupt(game_id) from None
    note_rules_revision(stored)
    if stored.format > SECOND_FORMAT or stored.game.rules_revision > engine.RULES_REVISION:
        raise newer_format(f"Game {game_id}")
    # Fields are written in order, so a snapshot that was cut short lacks this, the last of them.
    if stored.game.id != game_id or not stored.changed_revision:
        raise corrupt(game_id)
    return stored


def note_rules_revision(stored: StoredGame) -> None:
    """Version 1.0 notes none, and starts any game that waits under revision 1."""
    game = stored.game
    game.rules_revision = stored.state.rules_revision or game.rules_revision or 1


def read_log(game_id: str, entries: list[bytes], expected: int) -> list[StoredEntry]:
    if len(entries) != expected:
        raise corrupt(game_id)
    try:
        return [StoredEntry.FromString(entry) for entry in entries]
    except DecodeError:
        raise corrupt(game_id) from None


def events_of(entries: Iterable[StoredEntry]) -> list[engine.Event]:
    events: list[engine.Event] = []
    for entry in entries:
        events += entry.events
        for made in entry.decisions:
            events += made.events
    return events


def seat_of(game: Game, player_id: str) -> int | None:
    for number, seat in enumerate(game.seats):
        if seat.player_id == player_id:
            return number
    return None


def players_named_by(game: Game) -> set[str]:
    """The creator, and the player of each seat, whatever its status."""
    return {game.creator_id, *(seat.player_id for seat in game.seats)} - {""}


def players_in(game: Game) -> set[str]:
    """The players who have joined, and are not out."""
    return {seat.player_id for seat in game.seats if seat.status == SEAT_STATUS_JOINED} - {""}


def keepers_of(game: Game) -> set[str]:
    """The creator, and those who asked to play. An organiser can name anyone, and forfeit them."""
    unasked = (SEAT_STATUS_INVITED, SEAT_STATUS_DECLINED, SEAT_STATUS_FORFEITED)
    queued = game.origin == GAME_ORIGIN_QUEUE
    seats = (s for s in game.seats if queued or not (s.reserved and s.status in unasked))
    return {game.creator_id, *(seat.player_id for seat in seats)} - {""}


def seats_in_histories(game: Game) -> dict[str, int]:
    """By player. An organiser can forfeit one who never accepted, and so could forge a history."""
    return {
        seat.player_id: number
        for number, seat in enumerate(game.seats)
        if seat.player_id and not (seat.reserved and seat.status == SEAT_STATUS_FORFEITED)
    }


def own_seat(game: Game, player_id: str) -> int:
    seat = seat_of(game, player_id)
    if seat is None:
        raise not_seated(game.id)
    return seat


def shown_to(stored: StoredGame, viewer: Account | None) -> Game:
    """A copy of the game, with the chosen seed and species for its creator alone."""
    game = Game()
    game.CopyFrom(stored.game)
    if viewer and viewer.id == game.creator_id:
        game.settings.species.extend(stored.species)
        game.settings.seed = stored.seed if game.seed_chosen else b""
    return game


def clocks_at(stored: StoredGame, now: int) -> list[int]:
    clocks = stored.clocks_ms[:]
    if clocks and stored.game.status == GAME_STATUS_RUNNING:
        seat = engine.to_act(stored.state)
        if not stored.game.seats[seat].built_in_bot:
            clocks[seat] = max(0, clocks[seat] - max(0, now - stored.charged_at))
    return clocks


def not_seated(game_id: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_NOT_SEATED,
        f"You have no seat in game {game_id}. Join it first, or watch it.",
    )


def version_ahead(game: Game, version: int) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_VERSION_AHEAD,
        f"Game {game.id} is at version {game.version}, not yet at {version}. "
        "Attach again from version 0.",
    )


def corrupt(game_id: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_GAME_CORRUPT,
        f"The stored data of game {game_id} is damaged, so it can't go on. Tell the operator.",
    )
