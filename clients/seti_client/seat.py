"""One seat of one game: its updates, and its answers."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import aclosing
from typing import NamedTuple

from seti.v1.actions_pb2 import Action
from seti.v1.errors_pb2 import Error
from seti.v1.game_pb2 import Game
from seti.v1.game_service_pb2 import (
    Answer,
    Attach,
    PlayRequest,
    Refused,
    ResignRequest,
    SubmitActionRequest,
    Update,
)
from seti_client.backoff import is_passing
from seti_client.connection import Connection, bearer
from seti_client.errors import (
    ClientError,
    DecisionClosedError,
    IllegalAnswerError,
    InvalidRequestError,
    WrongStateError,
    refused_answer,
)
from seti_client.requests import text
from seti_client.updates import Updates
from seti_engine import Draft

# Well past what the server reads, so that it still refuses a text as too long.
_LONGEST_TEXT = 1000


class _Pending(NamedTuple):
    """An answer that is sent on every new stream until the server has judged it."""

    request: PlayRequest
    # None if the stream ended first.
    verdict: asyncio.Future[int | ClientError | None]


class Seat(Updates):
    """A seat's updates. Answer each one that has `legal_actions` by `act`.

    A decision that has been answered is not offered again, even if the server repeats it.
    """

    def __init__(self, connection: Connection, token: str | None, attach: Attach) -> None:
        super().__init__(connection, attach.game_id, attach.after_version)
        self._token = token
        self._attach = attach
        self._outgoing: asyncio.Queue[PlayRequest | None] | None = None
        self._pending: _Pending | None = None
        self._answered: set[int] = set()
        """The versions of the decisions that the latest answers were for."""

    async def __anext__(self) -> Update:
        update = await super().__anext__()
        if self._is_answered(update):
            del update.legal_actions[:]
            del update.action_labels[:]
            del update.action_label_parts[:]
            if update.HasField("facts"):
                del update.facts.actions[:]
        return update

    async def act(self, choice: Action | int | str) -> int:
        """Answer the latest update taken with a legal action, its index or its text ("land mars").

        Returns the version that the answer led to, once the server has stored it. After an
        IllegalAnswerError, answer again. After a DecisionClosedError, take the next update.
        """
        update = self._open_decision()
        return await self._send(update.decision_version, _answer(update, choice))

    async def act_all(self, actions: Iterable[Action]) -> int:
        """Answer the latest update taken, and the decisions that follow, with these in order.

        Each is applied once, however often the connection breaks. Returns the last version.
        After an error, those before it stand, and the next updates show how far the game got.
        """
        update = self._open_decision()
        decision, version = update.decision_version, update.version
        for action in actions:
            version = await self._send(decision, Answer(version=version, action=action))
            decision = version
        return version

    def draft(self) -> Draft:
        """An empty draft at the decision of the latest update taken. Only `submit` sends it."""
        return Draft(self._open_decision().view)

    async def submit(self, draft: Draft, last: Action | None = None) -> int:
        """Commit a draft's actions by `act_all`, and then `last`, which may be one that ends it.

        Nothing is sent if the game has left the draft's position, or if `last` is not legal.
        """
        if draft.start != self._open_decision().view:
            raise DecisionClosedError("the draft began at another position. Start a new one.")
        if last is not None and last not in draft.legal_actions:
            raise IllegalAnswerError("the last action is not among the draft's legal actions.")
        return await self.act_all(draft.actions if last is None else [*draft.actions, last])

    async def resign(self) -> Game:
        """Leave the game for good, ranking last. The updates go on until it ends."""
        request = ResignRequest(game_id=self.game_id)
        return (await self._connection.call(lambda s: s.games.Resign, request, self._token)).game

    def _is_answered(self, update: Update) -> bool:
        return bool(update.legal_actions) and update.decision_version in self._answered

    def _open_decision(self) -> Update:
        update = self.update
        if self._pending or not update.legal_actions or self._is_answered(update):
            raise DecisionClosedError("this seat has no open decision. Wait for the next update.")
        self._answered.clear()
        return update

    async def _send(self, decision_version: int, answer: Answer) -> int:
        self._answered.add(decision_version)
        try:
            return await self._deliver(PlayRequest(answer=answer))
        except IllegalAnswerError:
            self._answered.discard(decision_version)
            raise

    async def _deliver(self, request: PlayRequest) -> int:
        verdict = None
        if not self._start().done():
            # It stays pending if the caller is cancelled, since the decision counts as answered.
            self._pending = _Pending(request, asyncio.get_running_loop().create_future())
            if self._outgoing:
                self._outgoing.put_nowait(request)
            verdict = await self._pending.verdict
        if isinstance(verdict, int):
            return verdict
        if failure := verdict or self._failure:
            raise failure
        return await self._ask_verdict(request.answer)

    async def _ask_verdict(self, answer: Answer) -> int:
        """The game ended before the stream said whether the answer counted."""
        request = SubmitActionRequest(game_id=self.game_id, answer=answer)
        try:
            reply = await self._connection.call(
                lambda stubs: stubs.games.SubmitAction, request, self._token
            )
        except (WrongStateError, InvalidRequestError) as error:
            raise refused_answer(Error(reason=error.reason, message=str(error))) from None
        return reply.accepted.version

    async def _stream(self) -> AsyncGenerator[Update, None]:
        outgoing: asyncio.Queue[PlayRequest | None] = asyncio.Queue()
        self._attach.after_version = self._version
        outgoing.put_nowait(PlayRequest(attach=self._attach))
        if self._pending:
            outgoing.put_nowait(self._pending.request)

        async def requests() -> AsyncIterator[PlayRequest]:
            while (request := await outgoing.get()) is not None:
                yield request

        stream = self._connection.read(
            lambda stubs: stubs.games.Play(requests(), metadata=bearer(self._token)),
            PlayRequest(attach=self._attach),
        )
        self._outgoing = outgoing
        try:
            async with aclosing(stream) as responses:
                async for response in responses:
                    if response.HasField("accepted"):
                        accepted = response.accepted
                        self._judge(accepted.answered_version, accepted.version)
                    match response.WhichOneof("response"):
                        case "update":
                            yield response.update
                        case "refused":
                            self._on_refused(response.refused)
        finally:
            self._outgoing = None
            outgoing.put_nowait(None)

    def _on_refused(self, refused: Refused) -> None:
        error = refused_answer(refused.error)
        if is_passing(error):
            # A new stream sends the answer again, after the usual backoff.
            raise error
        self._judge(refused.answered_version, error)

    def _judge(self, answered_version: int, verdict: int | ClientError) -> None:
        if self._pending and self._pending.request.answer.version == answered_version:
            self._backoff.reset()
            self._settle(verdict)

    def _settle(self, verdict: int | ClientError | None) -> None:
        pending, self._pending = self._pending, None
        if pending and not pending.verdict.done():
            pending.verdict.set_result(verdict)

    def _on_end(self, reader: asyncio.Task[None]) -> None:
        super()._on_end(reader)
        self._settle(None)

    def _is_healthy(self) -> bool:
        return self._pending is None

    def _is_new(self, update: Update, first: bool) -> bool:
        on_its_way = self._pending and self._pending.request.answer.version <= update.version
        if first and self._is_answered(update) and not on_its_way:
            # A Redis that isn't durable has lost the answer. Unless it is given again, all wait.
            self._answered.clear()
            return True
        return super()._is_new(update, first)


def _answer(update: Update, choice: object) -> Answer:
    if isinstance(choice, Action):
        return Answer(version=update.version, action=choice)
    if isinstance(choice, str):
        if not update.view.rules_revision:
            raise IllegalAnswerError(
                "this server lacks answers as text: it is older than version 1.1. "
                "Give an action or its index."
            )
        return Answer(version=update.version, action_text=text(choice[:_LONGEST_TEXT]))
    count = len(update.legal_actions)
    if isinstance(choice, int) and not isinstance(choice, bool) and 0 <= choice < count:
        return Answer(version=update.version, action_index=choice)
    raise IllegalAnswerError(
        f"{choice!r:.60} is not an action, its text, or an index from 0 to {count - 1}."
    )
