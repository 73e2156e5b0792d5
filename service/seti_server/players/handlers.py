"""PlayerService."""

from seti.v1 import player_service_pb2 as api
from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import RefusalError
from seti_server.limits import RateLimit
from seti_server.players.players import Players
from seti_server.rpc.calls import Access, Call, access, costly
from seti_server.settings import Settings


class PlayerHandlers:
    def __init__(self, players: Players, settings: Settings) -> None:
        self._players = players
        self._closed = settings.registration == "closed"
        self._registrations = (
            RateLimit("registrations", settings.registrations_per_minute, 60),
            RateLimit("registrations", settings.registrations_per_day, 24 * 3600),
        )

    @access(Access.NEWCOMER)
    async def RegisterPlayer(
        self, request: api.RegisterPlayerRequest, call: Call
    ) -> api.RegisterPlayerResponse:
        if self._closed:
            raise RefusalError(
                ErrorReason.ERROR_REASON_REGISTRATION_CLOSED,
                "Registration is closed on this server. Ask its operator for a token.",
            )
        for limit in self._registrations:
            limit.take(call.address)
        player, token = await self._players.register(request.name, request.request_id)
        return api.RegisterPlayerResponse(player=player, token=token)

    @access(Access.SEAT)
    async def GetPlayer(self, request: api.GetPlayerRequest, call: Call) -> api.GetPlayerResponse:
        player = await self._players.named(request.name) if request.name else call.player
        return api.GetPlayerResponse(player=player)

    @costly
    @access(Access.BEARER)
    async def RotateToken(
        self, request: api.RotateTokenRequest, call: Call
    ) -> api.RotateTokenResponse:
        token = await self._players.rotate_token(call.token or "", request.request_id)
        return api.RotateTokenResponse(token=token)

    @costly
    async def GetSeatPlayer(
        self, request: api.GetSeatPlayerRequest, call: Call
    ) -> api.GetSeatPlayerResponse:
        player, token = await self._players.seat_player(call.player, call.token or "", request.seat)
        return api.GetSeatPlayerResponse(player=player, token=token)
