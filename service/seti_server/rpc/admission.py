"""Who gets in: tokens, rates and open streams; and who must leave."""

import asyncio
import hmac

from seti.v1.errors_pb2 import ErrorReason
from seti_server.background import Background
from seti_server.errors import RefusalError, StoreUnavailableError, denied
from seti_server.limits import RateLimit
from seti_server.metrics import Metrics
from seti_server.move_queue import MoveQueue
from seti_server.players.players import ACCOUNT_TOPIC, Players
from seti_server.rpc.calls import Access, Call
from seti_server.rpc.client_streams import ClientStreams
from seti_server.settings import Settings
from seti_server.store.wakeups import Wakeups

# Wake-ups end a banned player's streams at once. This is for when they fail to.
RECHECK_INTERVAL = 300.0
# Between two clients of that round, so that thousands don't take the CPU from the moves.
_RECHECK_PAUSE = 0.01


class Admission:
    def __init__(
        self,
        settings: Settings,
        players: Players,
        moves: MoveQueue,
        wakeups: Wakeups,
        background: Background,
        metrics: Metrics,
    ) -> None:
        self.settings = settings
        self.calls = RateLimit("calls", settings.calls_per_second, 1)
        self._copies = RateLimit(
            "messages on streams that follow the same thing", settings.calls_per_second, 1
        )
        # No call may touch a store whose format has not been checked.
        self.starting = True
        self._players = players
        self._moves = moves
        self._background = background
        self._metrics = metrics
        self._streams: dict[str, ClientStreams] = {}
        self.unary_calls: set[Call] = set()
        self._draining = False
        wakeups.on_topic(self._on_topic)
        wakeups.on_gap(lambda: background.spawn("recheck tokens", self._recheck_all()))

    async def recheck_tokens(self) -> None:
        """End the streams whose tokens are no longer good."""
        await self._recheck_all(_RECHECK_PAUSE)

    async def admit(self, call: Call, access: Access, cost: int) -> None:
        if self.starting:
            raise StoreUnavailableError("the replica is waiting for Redis")
        call.waited = self._moves.note_call()
        if access is Access.OPERATOR:
            await self._admit_operator(call)
            return
        try:
            if call.token is not None and access in (Access.PLAYER, Access.SEAT, Access.ANYONE):
                call.viewer = await self._players.authenticate(call.token)
            elif call.token is None and access in (Access.PLAYER, Access.SEAT, Access.BEARER):
                raise _unauthenticated(
                    "This call needs a token. Register, then send `authorization: Bearer TOKEN`."
                )
            if access is Access.PLAYER and call.player.organiser_id:
                raise denied("A seat player only plays reserved seats. Use its organiser's token.")
        except RefusalError:
            self.calls.take(call.address)
            raise
        self.calls.take(call.client)
        self.calls.charge(call.client, cost - 1)

    def open_stream(self, call: Call) -> None:
        if self._draining:
            raise _stopping()
        streams = self._streams.get(call.client) or ClientStreams(call.client, self._copies)
        if 0 < self.settings.max_streams_per_player <= len(streams.calls):
            raise RefusalError(
                ErrorReason.ERROR_REASON_LIMIT_REACHED,
                f"You have {len(streams.calls)} open streams, the most that this server allows. "
                "Close one first.",
            )
        streams.calls.add(call)
        self._streams[call.client] = call.streams = streams
        self._metrics.streams.inc()

    def close_stream(self, call: Call) -> None:
        streams = self._streams[call.client]
        streams.remove(call)
        self._metrics.streams.dec()
        if not streams.calls:
            del self._streams[call.client]

    async def finish_calls(self, timeout: float) -> None:
        """Wait for the unary calls that are in progress now."""
        tasks = [call.task for call in self.unary_calls if call.task]
        if tasks:
            await asyncio.wait(tasks, timeout=timeout)

    def drain(self) -> None:
        """Tell every stream to reconnect, and take no new ones."""
        self._draining = True
        for streams in self._streams.values():
            for call in streams.calls:
                call.end(_stopping())

    async def _admit_operator(self, call: Call) -> None:
        expected = self.settings.admin_token
        given = (call.token or "").encode(errors="replace")
        if expected and hmac.compare_digest(given, expected.get_secret_value().encode()):
            return
        self.calls.take(call.address)
        if not expected:
            raise denied("This server has no operator's token. Start it with SETI_ADMIN_TOKEN set.")
        try:
            await self._players.authenticate(call.token or "")
        except RefusalError:
            raise _unauthenticated(
                "This call needs the operator's token: the server's SETI_ADMIN_TOKEN."
            ) from None
        raise denied("That is a player's token. This call needs the operator's.")

    def _on_topic(self, topic: str) -> None:
        player_id = topic.removeprefix(ACCOUNT_TOPIC)
        if player_id != topic and player_id in self._streams:
            self._background.spawn("recheck a token", self._recheck(player_id))

    async def _recheck_all(self, pause: float = 0) -> None:
        for client in list(self._streams):
            await self._recheck(client)
            await asyncio.sleep(pause)

    async def _recheck(self, client: str) -> None:
        calls = list(self._streams[client].calls) if client in self._streams else []
        for token in {call.token for call in calls if call.viewer and call.token}:
            try:
                await self._players.authenticate(token, afresh=True)
            except StoreUnavailableError:
                return
            except RefusalError as refusal:
                for call in calls:
                    if call.token == token:
                        call.end(refusal)


def _unauthenticated(message: str) -> RefusalError:
    return RefusalError(ErrorReason.ERROR_REASON_UNAUTHENTICATED, message)


def _stopping() -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_RECONNECT,
        "This replica is stopping. Connect again, and resume from the last version you saw.",
    )
