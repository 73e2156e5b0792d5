"""A client's calls for becoming a player, and for its tokens."""

from seti.v1 import player_service_pb2 as players_pb2
from seti.v1.player_service_pb2 import Account
from seti_client.base import BaseClient
from seti_client.errors import AuthenticationError, NameTakenError
from seti_client.requests import request_id, text
from seti_client.tokens import GIVEN_TOKEN_REFUSED, SavedTokens, given_token


class IdentityCalls(BaseClient):
    async def register(self, name: str) -> Account:
        """Become a new player. The token is in `self.token`, and is not saved."""
        request = players_pb2.RegisterPlayerRequest(name=text(name), request_id=request_id())
        reply = await self._connection.call(lambda s: s.players.RegisterPlayer, request, None)
        self.token, self._saved = reply.token, None
        return reply.player

    async def login(self, name: str, *, environment: bool = True, spare: str = "") -> Account:
        """Become `name` by its saved token, or register that name and save the token.

        SETI_TOKEN overrides both, whoever it belongs to, unless `environment` is false.
        If the name is another's, `spare` is registered instead, and its token saved under `name`.
        """
        if environment and (token := given_token()):
            if account := await self._adopt([token]):
                return account
            raise AuthenticationError(GIVEN_TOKEN_REFUSED)
        saved = SavedTokens(self._connection.addresses, text(name))
        tokens = saved.read()
        account = await self._adopt(tokens)
        if account is None:
            async with saved.locked():
                account = await self._adopt([t for t in saved.read() if t not in tokens])
                account = account or await self._register_first_time(name, spare, bool(tokens))
                saved.save(self.token or "")
        self._saved = saved
        return account

    async def rotate_token(self) -> str:
        """Replace the token, and its saved copy if `login` made one. Open streams end."""
        request = players_pb2.RotateTokenRequest(request_id=request_id())
        self.token = (await self.call(lambda s: s.players.RotateToken, request)).token
        if self._saved:
            self._saved.save(self.token)
        return self.token

    async def get_player(self, name: str = "") -> Account:
        """The player of that name, or oneself."""
        request = players_pb2.GetPlayerRequest(name=text(name))
        return (await self.call(lambda s: s.players.GetPlayer, request)).player

    async def get_seat_player(self, seat: int) -> tuple[Account, str]:
        """One of the caller's own players for running a bot in a game, 0 to 3, and its token."""
        request = players_pb2.GetSeatPlayerRequest(seat=seat)
        reply = await self.call(lambda s: s.players.GetSeatPlayer, request)
        return reply.player, reply.token

    async def _adopt(self, tokens: list[str]) -> Account | None:
        for token in tokens:
            try:
                account = await self.with_token(token).get_player()
            except AuthenticationError:
                continue
            self.token, self._saved = token, None
            return account
        return None

    async def _register_first_time(self, name: str, spare: str, had_token: bool) -> Account:
        try:
            return await self.register(name)
        except NameTakenError as error:
            if spare:
                return await self.register(spare)
            why = "its saved token is no longer valid" if had_token else "you have no token for it"
            raise NameTakenError(
                f'the name "{name}" is taken on this server, and {why}. '
                "Choose another name, or set SETI_TOKEN to its token.",
                error.reason,
            ) from None
