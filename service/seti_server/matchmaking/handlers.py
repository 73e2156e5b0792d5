"""MatchmakingService."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from seti.v1.matchmaking_service_pb2 import (
    CancelTicketRequest,
    CancelTicketResponse,
    ListPoolsRequest,
    ListPoolsResponse,
    QueueRequest,
    QueueResponse,
)
from seti_server.games.plans import checked_revision
from seti_server.matchmaking.pools import RatedPools
from seti_server.matchmaking.queue import Queue
from seti_server.matchmaking.tickets import checked_criteria
from seti_server.matchmaking.waiting_tickets import WaitingTickets
from seti_server.rpc.calls import Call, anonymous, costly


class MatchmakingHandlers:
    def __init__(
        self, queue: Queue, pools: RatedPools, waiting: WaitingTickets, rules_revision: int
    ) -> None:
        self._queue = queue
        self._pools = pools
        self._waiting = waiting
        self._rules_revision = rules_revision

    @costly
    async def Queue(self, request: QueueRequest, call: Call) -> AsyncIterator[QueueResponse]:
        checked_revision(request.rules, self._rules_revision)
        responses = self._queue.wait(
            call.player, checked_criteria(request), call.heartbeat_interval
        )
        async with aclosing(responses):
            async for response in responses:
                yield response

    @costly
    async def CancelTicket(self, request: CancelTicketRequest, call: Call) -> CancelTicketResponse:
        return CancelTicketResponse(matched=await self._queue.cancel(call.player))

    @anonymous
    async def ListPools(self, request: ListPoolsRequest, call: Call) -> ListPoolsResponse:
        return ListPoolsResponse(pools=self._pools.listed(await self._waiting.count_by_pool()))
