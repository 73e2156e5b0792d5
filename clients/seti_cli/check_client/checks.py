"""The ways in which the server misbehaves, one to a game, so that a failure has one cause."""

from seti.v1.actions_pb2 import Action
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.events_pb2 import Event
from seti.v1.game_service_pb2 import Answer, Attach, Heartbeat, PlayResponse, Update
from seti_cli.check_client.sample_positions import sample_positions
from seti_cli.check_client.scenario import OpenStream, Scenario
from seti_cli.check_client.simulated_game import SimulatedGame

# Field 1999, holding a message of its own: what a later version of a schema could add.
_UNKNOWN_FIELD = b"\xfa\x7c\x02\x08\x01"


class SharedMessage(Scenario):
    name = "shared-message"
    title = "sees an update that shares its message with accepted"
    advice = (
        "One message can have both accepted and update. Test for update by itself, and not as the "
        "alternative to accepted."
    )

    def reply(self, stream: OpenStream, verdict: PlayResponse) -> None:
        is_behind = stream.version < self.table.version and not self.table.over
        if is_behind and verdict.HasField("accepted"):
            verdict.update.CopyFrom(self.next_update(stream))
        super().reply(stream, verdict)


class DroppedStream(Scenario):
    name = "dropped-stream"
    title = "reconnects when its stream is dropped"
    advice = (
        "When a stream or a call ends with UNAVAILABLE, wait a moment and attach again, with "
        "after_version set to the version of the last update. The first update shows whether "
        "your answer arrived."
    )

    def __init__(self) -> None:
        super().__init__()
        self._drops = {2, 5}

    def answer(self, answer: Answer) -> PlayResponse:
        verdict = super().answer(answer)
        if self.table.decisions in self._drops:
            self._drops.remove(self.table.decisions)
            raise self.drop(ErrorReason.ERROR_REASON_RECONNECT)
        return verdict


class LostAnswer(Scenario):
    name = "lost-answer"
    title = "answers again when its answer is lost"
    advice = (
        "An answer may be lost with its stream. If the first update on a new stream has "
        "legal_actions, that decision is open: answer it, even if you have seen its version "
        "before. Sending the unconfirmed answer again after attaching also does it."
    )

    def __init__(self) -> None:
        super().__init__()
        self._lost = False

    def answer(self, answer: Answer) -> PlayResponse:
        if self.table.decisions == 3 and not self._lost:
            self._lost = True
            raise self.drop(ErrorReason.ERROR_REASON_UNAVAILABLE)
        return super().answer(answer)


class RepeatedUpdate(Scenario):
    name = "repeated-update"
    title = "answers a repeated decision only once"
    advice = (
        "A decision can be shown twice, even under a higher version. Remember the "
        "decision_version that you last answered on this stream, and skip updates that have it."
    )

    def __init__(self) -> None:
        super().__init__()
        self._answered: set[int | None] = set()

    def attach(self, attach: Attach) -> OpenStream:
        self._answered.clear()
        return super().attach(attach)

    def show(self, stream: OpenStream) -> None:
        if self.table.decisions == 2:
            repeated = PlayResponse(update=self.next_update(stream))
            stream.outgoing.put_nowait(repeated)
            stream.outgoing.put_nowait(repeated)
            return
        super().show(stream)
        if self.table.decisions == 4:
            self.table.idle()
            super().show(stream)

    def answer(self, answer: Answer) -> PlayResponse:
        decision = self.decision_of(answer)
        if decision is not None and decision in self._answered:
            self.fail(f"it answered the decision of version {decision} twice")
        self._answered.add(decision)
        return super().answer(answer)


class StaleAnswer(Scenario):
    name = "stale-answer"
    title = "plays on when an answer is refused as stale"
    advice = (
        "A refusal leaves the stream open. After ERROR_REASON_STALE_VERSION, don't stop and don't "
        "send that answer again: wait for the next update, and answer that."
    )

    def __init__(self) -> None:
        super().__init__()
        self._overtaken = False

    def decide(self, action: Action) -> None:
        others = [other for other in self.table.actions if other != action]
        if others and self.table.decisions >= 3 and not self._overtaken:
            # As if a second client of the same player had been quicker.
            self._overtaken = True
            action = others[0]
        super().decide(action)


class UnknownEvent(Scenario):
    name = "unknown-event"
    title = "ignores events and fields that it doesn't know"
    advice = (
        "The protocol grows. An event whose kind you don't know has no field of its oneof set: "
        "skip it. Give every switch over kinds a default that does nothing."
    )

    def decide(self, action: Action) -> None:
        if self.table.decisions == 2:
            self.table.idle([Event.FromString(_UNKNOWN_FIELD)])
        super().decide(action)

    def next_update(self, stream: OpenStream) -> Update:
        update = super().next_update(stream)
        update.MergeFromString(_UNKNOWN_FIELD)
        update.view.table.MergeFromString(_UNKNOWN_FIELD)
        return update


class UnknownMessage(Scenario):
    name = "unknown-message"
    title = "ignores heartbeats, and messages that it doesn't know"
    advice = (
        "Not every message on the stream is an update. Look at which field of the oneof is set, "
        "and skip a heartbeat, or a message in which none is."
    )

    def show(self, stream: OpenStream) -> None:
        if self.table.decisions in (2, 3):
            stream.outgoing.put_nowait(PlayResponse(heartbeat=Heartbeat(interval_ms=20_000)))
            stream.outgoing.put_nowait(PlayResponse.FromString(_UNKNOWN_FIELD))
        super().show(stream)


class EveryDecision(Scenario):
    name = "every-decision"
    title = "answers every kind of decision"
    advice = (
        "Whatever the prompt, one of legal_actions is a valid answer: fall back on action_index 0 "
        "for kinds that you don't handle. These positions come from several games, so read each "
        "view afresh."
    )

    def set_up(self) -> SimulatedGame:
        return SimulatedGame(sample_positions())


CHECKS: tuple[type[Scenario], ...] = (
    Scenario,
    SharedMessage,
    DroppedStream,
    LostAnswer,
    RepeatedUpdate,
    StaleAnswer,
    UnknownEvent,
    UnknownMessage,
    EveryDecision,
)
