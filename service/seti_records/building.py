"""Making the record of a finished game."""

import hmac
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from google.protobuf.timestamp_pb2 import Timestamp

import seti_engine as engine
from seti.v1.components_pb2 import Species
from seti.v1.record_pb2 import (
    SEAT_ENDING_FINISHED,
    Decision,
    Position,
    Record,
    SeatEnding,
    SeatResult,
)
from seti_engine import Action, Event, GameState, Rules
from seti_records.errors import RecordError
from seti_records.first_revision import trim_events
from seti_records.positions import pack_positions, position_of
from seti_records.replaying import set_up, with_pinned_rules
from seti_text.names import RIVAL_NAME

FORMAT_VERSION = 1

Endings = Mapping[int, SeatEnding.ValueType]
_NOBODY_OUT: Endings = MappingProxyType({})


def seed_hash(salt: bytes, seed: bytes) -> bytes:
    """The hash that a game publishes at its start: HMAC-SHA256 of the seed, keyed by the salt."""
    return hmac.digest(salt, seed, "sha256")


def seat_results(state: GameState, endings: Endings = _NOBODY_OUT) -> list[SeatResult]:
    """The results of a finished game. Seats that `endings` puts out share the last rank."""
    scores = list(engine.scores(state))
    ended = [endings.get(seat) or SEAT_ENDING_FINISHED for seat in range(len(scores))]
    order = [
        (0, rank) if ending == SEAT_ENDING_FINISHED else (1, 0)
        for rank, ending in zip(engine.ranks(state), ended, strict=True)
    ]
    return [
        SeatResult(
            seat=seat,
            score=scores[seat],
            rank=1 + sum(other < order[seat] for other in order),
            ending=ended[seat],
            points=player.points,
        )
        for seat, player in enumerate(state.table.players)
    ]


def build_record(
    *,
    names: Sequence[str],
    seed: int | bytes,
    decisions: Iterable[Action | Decision],
    rules: str | Rules = "house",
    species: Sequence[str | Species.ValueType] | None = None,
    salt: bytes = b"",
    seed_chosen: bool = False,
    game_id: str = "",
    endings: Endings = _NOBODY_OUT,
    start_time: Timestamp | None = None,
    end_time: Timestamp | None = None,
    final: GameState | None = None,
) -> Record:
    """Play a finished game again from what `new_game` was given, and record it.

    Bare actions are enough. A server also gives each decision's events and the `final` state, which
    has the game's revision. Those are then what is recorded. If the game replays to another end,
    it has the positions of only as many turns as replay to the same events. The `names` of a solo
    game may leave out the rival's.
    """
    secret = engine.seed_bytes(seed)
    given = engine.parse_rules(rules) if isinstance(rules, str) else rules
    if given.solo and len(names) == 1:
        names = [*names, RIVAL_NAME]
    revision = final.rules_revision if final else given.revision or engine.RULES_REVISION
    state = set_up(len(names), secret, given, revision, species or ())
    recorder = Recorder(
        state, names, secret, salt=salt, seed_chosen=seed_chosen, species_chosen=bool(species)
    )
    record = recorder.record
    record.MergeFrom(Record(game_id=game_id, start_time=start_time, end_time=end_time))
    record.decisions.extend(Decision(action=d) if isinstance(d, Action) else d for d in decisions)
    trim_events((event for made in record.decisions for event in made.events), revision)
    if final and (positions := _quick_positions(state, record.decisions, final)) is not None:
        recorder.positions += positions
    else:
        for number, decision in enumerate(record.decisions, 1):
            if _replay(state, decision, logged=final is not None):
                recorder.keep_position(number)
            elif final:
                break
            else:
                raise RecordError(
                    f"can't record the game: decision {number} is not legal. If it was played "
                    'under an earlier revision, name that in `rules`, as in "house,revision=1".'
                )
    return recorder.finish(endings, final)


class Recorder:
    """Records a game while it is played on `state`, from its set-up on."""

    def __init__(
        self,
        state: GameState,
        names: Sequence[str],
        seed: bytes,
        *,
        salt: bytes = b"",
        seed_chosen: bool,
        species_chosen: bool,
    ) -> None:
        self.record = Record(
            format_version=FORMAT_VERSION,
            rules_revision=state.rules_revision,
            names=names,
            rules=state.table.rules,
            species=state.hidden.species if species_chosen else (),
            seed=seed,
            salt=salt,
            seed_hash=seed_hash(salt, seed),
            seed_chosen=seed_chosen,
        )
        self._state = state
        self._turn = state.table.turn.number
        self.positions = [position_of(state, 0)]

    def add(self, seat: int, action: Action, events: Iterable[Event], autopilot: bool) -> None:
        """A decision that has just been applied."""
        made = self.record.decisions.add(
            seat=seat, action=action, events=events, autopilot=autopilot
        )
        trim_events(made.events, self.record.rules_revision)
        self.keep_position(len(self.record.decisions))

    def keep_position(self, decisions: int) -> None:
        """Keep the position after that many decisions, if the last of them began a turn."""
        turn = self._state.table.turn.number
        if turn != self._turn and not engine.is_over(self._state):
            self._turn = turn
            self.positions.append(position_of(self._state, decisions))

    def finish(self, endings: Endings = _NOBODY_OUT, final: GameState | None = None) -> Record:
        """`final` is how the game ended, if `state` could not follow it that far."""
        final, record = final or self._state, self.record
        if not engine.is_over(final):
            raise RecordError("can't record the game: it is not over.")
        self.positions.append(position_of(final, len(record.decisions)))
        record.results.extend(seat_results(final, endings))
        record.positions = pack_positions(self.positions)
        return with_pinned_rules(record)


def without_seed(record: Record) -> Record:
    """A copy for those who may not see a chosen seed. It can be shown, but not verified."""
    copy = Record()
    copy.CopyFrom(record)
    copy.ClearField("seed")
    copy.ClearField("salt")
    return copy


def _quick_positions(
    start: GameState, decisions: Iterable[Decision], final: GameState
) -> list[Position] | None:
    """The positions between a logged game's set-up and its end. None unless it ends as it did.

    Working out events is most of what `_replay` costs, and here they are known.
    """
    fast, turn, positions = engine.FastState(start), start.table.turn.number, []
    for number, decision in enumerate(decisions, 1):
        if fast.is_over() or decision.seat != fast.to_act():
            return None
        try:
            action = engine.action_id(decision.action)
            if decision.events:
                fast.apply(action)
            elif fast.apply_with_events(action):
                return None
        except engine.IllegalActionError:
            return None
        if fast.table.turn.number != turn and not fast.is_over():
            turn = fast.table.turn.number
            positions.append(position_of(fast.to_state(), number))
    return positions if fast.to_state() == final else None


def _replay(state: GameState, decision: Decision, *, logged: bool) -> bool:
    """Apply the decision and fill in what it lacks. False if it doesn't go as it did."""
    if engine.is_over(state):
        return False
    seat = engine.to_act(state)
    try:
        events = engine.apply(state, decision.action)
    except engine.IllegalActionError:
        return False
    trim_events(events, state.rules_revision)
    if logged and decision.events and list(decision.events) != events:
        return False
    decision.seat = seat
    if not decision.events:
        decision.events.extend(events)
    return True
