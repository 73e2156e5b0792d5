"""Judging a seat's answer: commit it, recognise it as a repeat, or refuse it."""

import zlib
from contextlib import suppress

import seti_engine as engine
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_service_pb2 import Answer
from seti_records.endings import ENDINGS
from seti_server.errors import RefusalError, invalid
from seti_server.games.live_game import LiveGame
from seti_server.games.pending_commit import PendingCommit
from seti_server.games.position import CommittedPosition
from seti_server.games.snapshots import own_seat
from seti_text import ActionTextError, parse_action
from seti_text.endings import out_text
from seti_text.language import ENGLISH, _, current_language
from seti_text.refusals import refusal_text

_MAY_BE_A_REPEAT = (
    ErrorReason.ERROR_REASON_STALE_VERSION,
    ErrorReason.ERROR_REASON_GAME_OVER,
    ErrorReason.ERROR_REASON_SEAT_OUT,
)


async def submit(
    live: LiveGame, player_id: str, answer: Answer, arrived_at: float
) -> tuple[int, bool]:
    """The version that the answer led to, and whether it was committed just now."""

    def play(pending: PendingCommit, position: CommittedPosition) -> None:
        seat = position.actor
        if seat is None or position.game.seats[seat].player_id != player_id:
            seat = own_seat(position.game, player_id)
        play_answer(pending, position, seat, answer)

    try:
        return (await live.change(play, arrived_at)).version, True
    except RefusalError as refusal:
        if refusal.reason in _MAY_BE_A_REPEAT and (first := await _first(live, player_id, answer)):
            return first, False
        raise


def play_answer(
    pending: PendingCommit, position: CommittedPosition, seat: int, answer: Answer
) -> None:
    kind = answer.WhichOneof("choice")
    if kind is None:
        raise invalid("The answer is empty. Give one of the legal actions, its index or its text.")
    require_open_decision(position, seat, answer.version)
    legal = position.legal
    if kind == "action_index":
        index = answer.action_index
        if index >= len(legal):
            raise RefusalError(
                ErrorReason.ERROR_REASON_ILLEGAL_ACTION,
                f"There is no action {index}. The legal actions are 0 to {len(legal) - 1}.",
            )
        pending.answer(legal[index], index)
        return
    if kind == "action_text":
        try:
            action = parse_action(
                answer.action_text, legal, engine.view(pending.stored.state, seat)
            )
        except ActionTextError as error:
            raise RefusalError(ErrorReason.ERROR_REASON_ILLEGAL_ACTION, str(error)) from None
        pending.answer(action, legal.index(action), _checksum(answer))
        return
    try:
        index = legal.encoded.index(answer.action.SerializeToString())
    except ValueError:
        raise _illegal(pending, answer.action) from None
    pending.answer(answer.action, index)


def _checksum(answer: Answer) -> int:
    return zlib.crc32(answer.action_text.encode())


def require_open_decision(position: CommittedPosition, seat: int, version: int) -> None:
    """Refuse unless the seat is to make the decision of that version."""
    if seat != position.actor or not (
        position.stored.decision_version <= version <= position.version
    ):
        raise _untimely(PendingCommit(position.stored, 0), seat, version)


def _untimely(pending: PendingCommit, seat: int, version: int) -> RefusalError:
    game = pending.game
    pending.require_started()
    if (status := game.seats[seat].status) in ENDINGS:
        return RefusalError(ErrorReason.ERROR_REASON_SEAT_OUT, out_text(status, game.id))
    pending.require_live()
    # Not STALE_VERSION, after which a client waits for an update.
    if not version:
        return invalid(
            "The answer has no version. Give the `version` of the update that it answers."
        )
    if version > game.version:
        return RefusalError(
            ErrorReason.ERROR_REASON_VERSION_AHEAD,
            f"Game {game.id} is at version {game.version}, not yet at {version}. Give the "
            "`version` of the update that you answer. If you did, attach again from version 0.",
        )
    if version < pending.stored.decision_version:
        return RefusalError(
            ErrorReason.ERROR_REASON_STALE_VERSION,
            _(
                "The decision of version {version} has been made; the game is at {newest}. "
                "Answer the newest update.",
                version=version,
                newest=game.version,
            ),
        )
    return RefusalError(
        ErrorReason.ERROR_REASON_NOT_YOUR_TURN,
        _(
            "Seat {actor} is to act, and yours is {seat}. Wait for an update with legal actions.",
            actor=engine.to_act(pending.stored.state),
            seat=seat,
        ),
    )


def _illegal(pending: PendingCommit, action: engine.Action) -> RefusalError:
    """The engine explains; but whatever it does with a client's nonsense can't stop the game."""
    message = "That action is not legal now. Choose one of the update's legal actions."
    state = pending.stored.state
    with suppress(Exception):
        try:
            engine.apply(state, action)
        except engine.IllegalActionError as error:
            view = engine.view(state, engine.to_act(state))
            message = why_illegal(error, action, engine.legal_actions(state), view)
    return RefusalError(ErrorReason.ERROR_REASON_ILLEGAL_ACTION, message)


def why_illegal(
    error: engine.IllegalActionError,
    action: engine.Action,
    legal: engine.LegalActions,
    view: engine.View,
) -> str:
    """The engine's English names the schema's fields, which is of more use to a programmer."""
    return str(error)[:500] if current_language() == ENGLISH else refusal_text(action, legal, view)


async def _first(live: LiveGame, player_id: str, answer: Answer) -> int | None:
    """The version that the same answer led to before, if it did."""
    position = live.position
    if position is None or not 0 < answer.version < position.version:
        return None
    # Between a decision and its answer, only the other seats' going out can come.
    up_to = min(position.version, answer.version + len(position.game.seats))
    for version, entry in enumerate(await live.entries(answer.version, up_to), answer.version + 1):
        if not entry.decisions:
            continue
        made = entry.decisions[0]
        if (
            not entry.HasField("action_index")
            or position.game.seats[made.seat].player_id != player_id
        ):
            return None
        if answer.HasField("action_index"):
            return version if answer.action_index == entry.action_index else None
        if answer.HasField("action_text"):
            same = entry.HasField("text_checksum") and entry.text_checksum == _checksum(answer)
            return version if same else None
        return version if answer.action == made.action else None
    return None
