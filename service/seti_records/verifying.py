"""Playing a record's game again, to check it or to stop at one decision."""

import hmac
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from google.protobuf.message import Message

import seti_engine as engine
from seti.v1.record_pb2 import SEAT_ENDING_FINISHED, Decision, Position, Record
from seti_engine import Event, GameState
from seti_records.building import seat_results, seed_hash
from seti_records.errors import RecordError
from seti_records.first_revision import trim_events
from seti_records.positions import position_of, record_positions
from seti_records.replaying import set_up
from seti_records.soundness import sound
from seti_text.names import seat_name
from seti_text.notation import action_text
from seti_text.prose import printable
from seti_text.sentences import event_text


def verify_record(record: Record) -> None:
    """Check the seed against its hash, and all else against a replay of the actions.

    The first difference is raised as a `RecordError`.
    """
    record = sound(record)
    state = _set_up(record)
    if not hmac.compare_digest(seed_hash(record.salt, record.seed), record.seed_hash):
        raise RecordError("the seed and salt don't give the hash that the game published.")
    positions = {position.decisions: position for position in record_positions(record)}
    _same_position("the set-up", positions.pop(0), state)
    for number in range(1, len(record.decisions) + 1):
        _apply(record, number, state)
        if kept := positions.pop(number, None):
            _same_position(f"the position after decision {number}", kept, state)
    count = len(record.decisions)
    if not engine.is_over(state):
        raise RecordError(f"the decisions end after {count}, but the game is not over.")
    if positions:
        raise RecordError(f"there is a position after the last decision, number {count}.")
    endings = {result.seat: result.ending for result in record.results}
    for kept_result, result in zip(record.results, seat_results(state, endings), strict=True):
        _same(f"the result of seat {result.seat}", kept_result, result)


def state_at(record: Record, number: int) -> GameState:
    """The whole state in which decision `number`, counted from 1, is about to be made."""
    record = sound(record)
    if not 1 <= number <= len(record.decisions):
        raise RecordError(
            f"there is no decision {number}: this game has 1 to {len(record.decisions)}."
        )
    state = _set_up(record)
    for earlier in range(1, number):
        _apply(record, earlier, state)
    return state


def _set_up(record: Record) -> GameState:
    if not record.seed:
        raise RecordError(
            "this copy of the record has no seed, so the game can't be played again. "
            "The game's creator chose the seed, and only their copy has it."
        )
    revision = record.rules_revision
    if revision > engine.RULES_REVISION:
        raise RecordError(
            f"the game was played under revision {revision} of the rules, and this version knows "
            f"1 to {engine.RULES_REVISION}. Upgrade seti to play it again. It can still be printed "
            "and drawn."
        )
    try:
        return set_up(len(record.names), record.seed, record.rules, revision, record.species)
    except engine.SetupError as error:
        raise RecordError(f"the record's set-up is impossible: {error}") from None


def _apply(record: Record, number: int, state: GameState) -> None:
    decision = record.decisions[number - 1]
    if difference := _play(record, decision, state):
        who = printable(seat_name(decision.seat, record.names))
        raise RecordError(f"decision {number} ({who}: {action_text(decision.action)}) {difference}")


def _play(record: Record, decision: Decision, state: GameState) -> str:
    """Apply the decision, and say how the record differs from what happened."""
    if engine.is_over(state):
        return "comes after the end of the game."
    if decision.seat != engine.to_act(state):
        return f"is out of turn: seat {engine.to_act(state)} is to act."
    if decision.autopilot and record.results[decision.seat].ending == SEAT_ENDING_FINISHED:
        return "is the autopilot's, but that seat played to the end."
    try:
        events = engine.apply(state, decision.action)
    except engine.IllegalActionError:
        return "is not legal."
    trim_events(events, state.rules_revision)
    names = [printable(name) for name in record.names]
    for kept, replayed in zip_longest(decision.events, events):
        if kept != replayed:
            told, happened = _told(kept, names), _told(replayed, names)
            if told == happened:
                return f"differs in the event {told}: {_difference(kept, replayed)}."
            return f"differs: the record has {told} where the replay gives {happened}."
    return ""


def _told(event: Event | None, names: Sequence[str]) -> str:
    if event is None:
        return "no more events"
    return f'"{event_text(event, names).removesuffix(".") or "an unknown event"}"'


def _same_position(what: str, kept: Position, state: GameState) -> None:
    replayed = position_of(state, kept.decisions)
    replayed.table.rules.revision = kept.table.rules.revision
    _same(what, kept, replayed)


def _same(what: str, kept: Message, replayed: Message) -> None:
    if kept != replayed:
        raise RecordError(f"{what} differs: {_difference(kept, replayed)}.")


def _difference(kept: Any, replayed: Any, path: str = "") -> str:
    """Name the first field in which two unequal values differ."""
    if isinstance(kept, Message):
        for field in kept.DESCRIPTOR.fields:
            ours, theirs = getattr(kept, field.name), getattr(replayed, field.name)
            if ours != theirs:
                return _difference(ours, theirs, f"{path}.{field.name}".lstrip("."))
        return f"{path or 'it'} has other fields in the record than in the replay"
    if isinstance(kept, int):
        return f"{path} is {kept} in the record and {replayed} in the replay"
    if len(kept) != len(replayed):
        return f"{path} has {len(kept)} entries in the record and {len(replayed)} in the replay"
    index = next(i for i in range(len(kept)) if kept[i] != replayed[i])
    return _difference(kept[index], replayed[index], f"{path}[{index}]")
