"""A table played over the protocol by a server that behaves. Each check bends one part of it."""

import asyncio
from dataclasses import dataclass, field
from typing import ClassVar

from seti.v1.actions_pb2 import Action
from seti.v1.errors_pb2 import Error, ErrorReason
from seti.v1.game_service_pb2 import Accepted, Answer, Attach, PlayResponse, Refused, Update
from seti.v1.state_pb2 import PromptKind
from seti_cli.check_client.simulated_game import GAME_ID, SimulatedGame
from seti_engine import View
from seti_server.errors import RefusalError
from seti_server.games.extras import Extras
from seti_text.parsing import fitting_actions

# A client that is refused this often for one answer is going round in circles.
_MOST_REFUSALS = 3


@dataclass(eq=False)
class OpenStream:
    """One open stream of the client. None in `outgoing` ends it with OK."""

    version: int
    extras: Extras
    fresh: bool = True
    outgoing: asyncio.Queue[PlayResponse | RefusalError | None] = field(
        default_factory=asyncio.Queue
    )


class Scenario:
    """The plain game, and the base of every other check."""

    name: ClassVar[str] = "game"
    title: ClassVar[str] = "plays a game to its end"
    advice: ClassVar[str] = (
        "Connect to the address in SETI_SERVER, call RegisterPlayer, and send its token with every "
        "call. Queue, attach to the matched game, and answer each update that has legal_actions, "
        "naming its version, until the status is FINISHED."
    )

    def __init__(self) -> None:
        self.table = self.set_up()
        self.streams: list[OpenStream] = []
        self.progress = asyncio.Event()
        """Set whenever the client gets further, or the verdict is in."""
        self.awaited = "register"
        self.fault = ""
        self.finished = False
        self.joined = False
        self._answers: dict[int, tuple[Action, int]] = {}
        self._decisions: dict[int, tuple[int, list[Action]]] = {}
        self._refusals = 0

    def set_up(self) -> SimulatedGame:
        return SimulatedGame()

    def expect(self, what: str) -> None:
        """Note what the client should do next, as the end of "it didn't ..."."""
        if what != self.awaited:
            self.awaited = what
            self.progress.set()

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault
        self.progress.set()

    def find(self, game_id: str) -> None:
        if game_id.replace("-", "").lower() != GAME_ID:
            reason = ErrorReason.ERROR_REASON_GAME_NOT_FOUND
            raise RefusalError(reason, f"the one game is {GAME_ID}.")

    def attach(self, attach: Attach) -> OpenStream:
        stream = self._stream(attach)
        self.streams.append(stream)
        self.show(stream)
        return stream

    def poll(self, attach: Attach) -> Update:
        return self.next_update(self._stream(attach))

    def show(self, stream: OpenStream) -> None:
        """Send one stream what is new."""
        stream.outgoing.put_nowait(PlayResponse(update=self.next_update(stream)))
        if self.table.over:
            stream.outgoing.put_nowait(None)

    def reply(self, stream: OpenStream, verdict: PlayResponse) -> None:
        stream.outgoing.put_nowait(verdict)

    def show_all(self) -> None:
        for stream in self.streams:
            if stream.version < self.table.version:
                self.show(stream)

    def next_update(self, stream: OpenStream) -> Update:
        table = self.table
        update = table.update(stream.version, stream.extras, with_game=stream.fresh)
        stream.version, stream.fresh = table.version, False
        self._decisions[table.version] = (table.decision_version, table.actions)
        if table.over:
            self.finished = True
            self.expect("leave")
        else:
            kind = PromptKind.Name(table.view.table.prompt.kind)
            self.expect(f"answer decision {table.decisions} ({kind})")
        return update

    def answer(self, answer: Answer) -> PlayResponse:
        """Judge an answer. The caller sends the verdict, and then calls `show_all`."""
        if answer.version not in self._decisions:
            self.fail(f"it answered version {answer.version}, which no update had")
            return self.refuse(answer, ErrorReason.ERROR_REASON_INVALID_REQUEST)
        decision, actions = self._decisions[answer.version]
        action = _chosen(answer, actions, self.table.view)
        if action is None:
            self.fail(f"asked to {self.awaited}, it chose none of the legal actions")
            return self.refuse(answer, ErrorReason.ERROR_REASON_ILLEGAL_ACTION)
        if decision not in self._answers:
            self.decide(action)
        made, version = self._answers[decision]
        if made != action:
            return self.refuse(answer, ErrorReason.ERROR_REASON_STALE_VERSION)
        return PlayResponse(accepted=Accepted(answered_version=answer.version, version=version))

    def decide(self, action: Action) -> None:
        self._answers[self.table.decision_version] = (action, self.table.version + 1)
        self._refusals = 0
        self.table.apply(action)

    def decision_of(self, answer: Answer) -> int | None:
        """The version at which the answered decision arose."""
        return self._decisions[answer.version][0] if answer.version in self._decisions else None

    def refuse(self, answer: Answer, reason: ErrorReason.ValueType) -> PlayResponse:
        self._refusals += 1
        if self._refusals > _MOST_REFUSALS:
            self.fail(f"it kept answering version {answer.version} after being refused")
        stale = reason == ErrorReason.ERROR_REASON_STALE_VERSION
        message = "that decision has been made already." if stale else "that answer is not legal."
        error = Error(reason=reason, message=message)
        return PlayResponse(refused=Refused(answered_version=answer.version, error=error))

    def drop(self, reason: ErrorReason.ValueType) -> RefusalError:
        """Break every stream, and return the error for the call in hand."""
        error = RefusalError(reason, "dropped on purpose. Try again.")
        for stream in self.streams:
            stream.outgoing.put_nowait(error)
        self.streams.clear()
        self.expect(f"come back after UNAVAILABLE at decision {self.table.decisions}")
        return error

    def _stream(self, attach: Attach) -> OpenStream:
        self.find(attach.game_id)
        if attach.after_version > self.table.version:
            self.fail(f"it attached after version {attach.after_version}, which no update had")
            reason = ErrorReason.ERROR_REASON_VERSION_AHEAD
            raise RefusalError(reason, "no such version yet.")
        self.joined = True
        return OpenStream(attach.after_version, Extras.asked_by(attach))


def _chosen(answer: Answer, actions: list[Action], view: View) -> Action | None:
    if answer.HasField("action_text"):
        fitting = fitting_actions(answer.action_text, actions, view)
        return fitting[0] if len(fitting) == 1 else None
    if answer.HasField("action_index"):
        return actions[answer.action_index] if answer.action_index < len(actions) else None
    return answer.action if answer.HasField("action") and answer.action in actions else None
