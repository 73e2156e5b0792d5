"""One seat of one game: its updates, and its answers."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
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
from seti_client.updates import Updates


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
        self._answered: int | None = None

    async def __anext__(self) -> Update:
        update = await super().__anext__()
        if update.legal_actions and update.decision_version == self._answered:
            del update.legal_actions[:]
            del update.action_labels[:]
            if update.HasField("facts"):
                del update.facts.actions[:]
        return update

    async def act(self, choice: Action | int) -> int:
        """Answer the latest update taken with one of its legal actions, or that action's index.

        Returns the version that the answer led to, once the server has stored it. After an
        IllegalAnswerError, answer again. After a DecisionClosedError, take the next update.
        """
        update = self.update
        if self._pending or not update.legal_actions or update.decision_version == self._answered:
            raise DecisionClosedError("this seat has no open decision. Wait for the next update.")
        request = PlayRequest(answer=_answer(update, choice))
        self._answered = update.decision_version
        try:
            return await self._deliver(request)
        except IllegalAnswerError:
            self._answered = None
            raise

    async def resign(self) -> Game:
        """Leave the game for good, ranking last. The updates go on until it ends."""
        request = ResignRequest(game_id=self.game_id)
        return (await self._connection.call(lambda s: s.games.Resign, request, self._token)).game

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
            lambda stubs: stubs.games.Play(requests(), metadata=bearer(self._token))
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

    def _is_news(self, update: Update, first: bool) -> bool:
        reopened = update.legal_actions and update.decision_version == self._answered
        if first and reopened and not self._pending:
            # A Redis that isn't durable has lost the answer. Unless it is given again, all wait.
            self._answered = None
            return True
        return super()._is_news(update, first)


def _answer(update: Update, choice: object) -> Answer:
    if isinstance(choice, Action):
        return Answer(version=update.version, action=choice)
    count = len(update.legal_actions)
    if isinstance(choice, int) and not isinstance(choice, bool) and 0 <= choice < count:
        return Answer(version=update.version, action_index=choice)
    raise IllegalAnswerError(
        f"{choice!r:.60} is neither an action nor an index from 0 to {count - 1}."
    )
