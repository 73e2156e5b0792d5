"""The client: one player's calls to one server."""

import copy
from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import aclosing
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import grpc

from seti.v1 import game_service_pb2 as games
from seti.v1 import player_service_pb2 as players_pb2
from seti.v1.archive_service_pb2 import ListFinishedGamesRequest
from seti.v1.catalog_pb2 import Catalog
from seti.v1.components_pb2 import Rules
from seti.v1.game_pb2 import Game, GameStatus
from seti.v1.lobby_service_pb2 import InboxEntry, ListGamesRequest
from seti.v1.matchmaking_service_pb2 import ListPoolsRequest, Pool, QueueStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.rating_service_pb2 import (
    GetProfileRequest,
    ListHistoryRequest,
    ListLeaderboardRequest,
    ListSeasonsRequest,
    PastGame,
    Profile,
    Season,
)
from seti.v1.record_pb2 import Record
from seti_client.clocks import ClockLike, milliseconds
from seti_client.competitions import CompetitionCalls
from seti_client.connection import (
    DEFAULT_PATIENCE,
    DEFAULT_SERVER,
    Connection,
    Request,
    Response,
    Stubs,
    bearer,
)
from seti_client.errors import AuthenticationError, InvalidRequestError, NameTakenError
from seti_client.runner import run_bot
from seti_client.seat import Seat
from seti_client.settings import (
    QUEUE_CLOCK,
    BuiltIn,
    SpeciesLike,
    game_settings,
    pool_terms,
    queue_request,
    request_id,
    season_number,
    seat_requests,
    text,
)
from seti_client.tokens import GIVEN_TOKEN_REFUSED, SavedTokens, given_token
from seti_client.updates import Spectator, Updates
from seti_client.waiting import Ticket, inbox_lists
from seti_records.packing import unpacked


class Client(CompetitionCalls):
    """A server, as one player sees it from asyncio.

    `server` is HOST:PORT, or several replicas' addresses, which are tried in order. `ca` is a PEM
    file, and implies `tls`. Once the server has answered, calls and streams ride out an outage of
    up to `patience` seconds; after that they raise UnavailableError.
    """

    def __init__(
        self,
        server: str | Sequence[str] = DEFAULT_SERVER,
        token: str | None = None,
        *,
        tls: bool = False,
        ca: str | Path | None = None,
        patience: float = DEFAULT_PATIENCE,
    ) -> None:
        self.token = token
        self._connection = Connection(server, tls, ca, patience)
        self._saved: SavedTokens | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the connection, also for every client made by `with_token`."""
        await self._connection.close()

    def with_token(self, token: str | None) -> Self:
        """Another player, or nobody yet, on the same connection."""
        other = copy.copy(self)
        other.token, other._saved = token, None
        return other

    async def call(
        self,
        method: Callable[[Stubs], "grpc.aio.UnaryUnaryMultiCallable[Request, Response]"],
        request: Request,
    ) -> Response:
        """Any unary call, with retries: `call(lambda stubs: stubs.games.GetGame, request)`."""
        return await self._connection.call(method, request, self.token)

    # Identity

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

    # Getting to a table

    async def create_game(
        self,
        players: int | None = None,
        *,
        seats: Sequence[str | BuiltIn | None] = (),
        rules: str | Rules = "house",
        species: SpeciesLike = None,
        seed: int | bytes | None = None,
        clock: ClockLike = None,
        listed: bool = False,
        organise_only: bool = False,
        start_within: float = 0,
    ) -> Game:
        """Create a game, whose id is its join code.

        Each of `seats` is an invited player's name, a BuiltIn bot, or None for anyone. Unless
        `organise_only`, the caller takes the seat with their name, or the first open one.
        """
        occupants = seat_requests(seats)
        size = (len(seats) or 4) if players is None else players
        request = games.CreateGameRequest(
            settings=game_settings(size, rules, species, seed, clock),
            seats=occupants,
            organise_only=organise_only,
            listed=listed,
            start_within_ms=milliseconds(start_within, "a wait"),
            request_id=request_id(),
        )
        return (await self.call(lambda s: s.games.CreateGame, request)).game

    async def join_game(self, game_id: str) -> Game:
        """Take an open seat, or accept an invitation."""
        request = games.JoinGameRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.JoinGame, request)).game

    async def leave_game(self, game_id: str) -> Game:
        """Give up a seat before the start, or decline an invitation."""
        request = games.LeaveGameRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.LeaveGame, request)).game

    async def find_match(
        self,
        players: int | Iterable[int] = (2, 3, 4),
        *,
        rules: str | Rules = "house",
        clock: ClockLike = QUEUE_CLOCK,
        pool: str | None = None,
        fill_after: float | None = None,
        on_status: Callable[[QueueStatus], object] | None = None,
    ) -> Game:
        """Queue, join the match, and return it once it has started. Cancel to leave the queue.

        `pool` names one of `list_pools`, in place of `rules` and `clock`. If someone else stays
        away, this queues again. After `fill_after` seconds, built-in bots may fill the table. A
        player has one ticket, so await one such call at a time.
        """
        if pool is not None:
            if (rules, clock) != ("house", QUEUE_CLOCK):
                raise InvalidRequestError("a pool has its own rules and clock. Leave those out.")
            rules, clock = pool_terms(await self.list_pools(), pool)
        request = queue_request(players, rules, clock, fill_after)
        return await Ticket(self._connection, self.token, request).game(on_status)

    async def list_pools(self) -> list[Pool]:
        """The queue's rules and clocks whose games are rated, and how many wait for each."""
        return list((await self.call(lambda s: s.matchmaking.ListPools, ListPoolsRequest())).pools)

    async def inbox(self, *, follow_turns: bool = False) -> AsyncGenerator[InboxEntry, None]:
        """One's invitations and unfinished games, and then each change to them, for ever.

        With `follow_turns` a move is a change too, so `game.seat_to_act` stays current.
        """
        async with aclosing(inbox_lists(self._connection, self.token, follow_turns)) as lists:
            async for entries in lists:
                for entry in entries:
                    yield entry

    async def my_games(self) -> list[InboxEntry]:
        """One's invitations and unfinished games as they are now, oldest first."""
        async with aclosing(inbox_lists(self._connection, self.token)) as lists:
            return await anext(lists)

    # At the table

    def play(
        self,
        game_id: str,
        *,
        every_update: bool = True,
        labels: bool = False,
        facts: bool = False,
        after_version: int = 0,
    ) -> Seat:
        """One's seat in a game. Opening it also accepts an invitation to that game.

        Without `every_update`, updates come only for the seat's own decisions and at the end.
        With `facts`, each update with a view has what `seti_engine.facts` gives for that view.
        """
        mode = games.UPDATE_MODE_ALL if every_update else games.UPDATE_MODE_DECISIONS
        attach = games.Attach(
            game_id=text(game_id),
            after_version=after_version,
            mode=mode,
            include_labels=labels,
            include_facts=facts,
        )
        return Seat(self._connection, self.token, attach)

    async def play_bot(self, game_id: str, bot: object, *, seed: int | None = None) -> Game:
        """Let a bot play one's seat, and return the game once it has finished or was aborted.

        `bot` is an object with `choose`, or a name such as "greedy". It runs on a thread of its
        own. If it fails, the seat resigns and BotError is raised.
        """
        return await run_bot(self.play(game_id, every_update=False), bot, seed)

    def watch(
        self, game_id: str, *, labels: bool = False, facts: bool = False, after_version: int = 0
    ) -> Updates:
        """A game's updates as a spectator sees them. Needs no token."""
        request = games.WatchGameRequest(
            game_id=text(game_id),
            after_version=after_version,
            include_labels=labels,
            include_facts=facts,
        )
        return Spectator(self._connection, bearer(self.token), request)

    async def resign(self, game_id: str) -> Game:
        """Leave a running game for good, ranking last."""
        request = games.ResignRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.Resign, request)).game

    async def forfeit_seat(self, game_id: str, seat: int) -> Game:
        """As a game's organiser, put a seat out."""
        request = games.ForfeitSeatRequest(game_id=text(game_id), seat=seat)
        return (await self.call(lambda s: s.games.ForfeitSeat, request)).game

    async def abort_game(self, game_id: str) -> Game:
        """As a game's creator, call it off."""
        request = games.AbortGameRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.AbortGame, request)).game

    # Looking things up

    async def get_game(self, game_id: str) -> Game:
        """A game's seats, status and results."""
        request = games.GetGameRequest(game_id=text(game_id))
        return (await self.call(lambda s: s.games.GetGame, request)).game

    async def get_record(self, game_id: str) -> Record:
        """The record of a finished game."""
        request = games.GetRecordRequest(game_id=text(game_id))
        return unpacked((await self.call(lambda s: s.games.GetRecord, request)).record)

    async def get_catalog(self, revision: int = 0) -> Catalog:
        """The board, cards and species, for a game's `rules_revision` or else for new games."""
        request = games.GetCatalogRequest(rules_revision=revision)
        return (await self.call(lambda s: s.games.GetCatalog, request)).catalog

    async def get_profile(self, name: str = "", *, season: int = 0) -> Profile:
        """The rating and place of that player, or one's own, now or in a past season."""
        request = GetProfileRequest(name=text(name), season=season_number(season))
        return (await self.call(lambda s: s.ratings.GetProfile, request)).profile

    def list_games(
        self, status: GameStatus.ValueType = GameStatus.GAME_STATUS_UNSPECIFIED
    ) -> AsyncGenerator[Game, None]:
        """The lobby's games: the waiting, then the running, unless `status` picks one kind."""
        return self._paged(lambda s: s.lobby.ListGames, ListGamesRequest(status=status), "games")

    def finished_games(
        self,
        *,
        player: str = "",
        competition: str = "",
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> AsyncGenerator[Game, None]:
        """The public games in the server's archive, newest first. A naive time is local."""
        request = ListFinishedGamesRequest(player_name=text(player), competition=text(competition))
        for field, time in ((request.since, since), (request.until, until)):
            if time:
                field.FromDatetime(time.astimezone())
        return self._paged(lambda s: s.archive.ListFinishedGames, request, "games")

    def leaderboard(self, *, season: int = 0) -> AsyncGenerator[Profile, None]:
        """The rated players of the current season, or of a past one, best first."""
        request = ListLeaderboardRequest(season=season_number(season))
        return self._paged(lambda s: s.ratings.ListLeaderboard, request, "profiles")

    def seasons(self) -> AsyncGenerator[Season, None]:
        """The current season, and then the past ones, newest first."""
        return self._paged(lambda s: s.ratings.ListSeasons, ListSeasonsRequest(), "seasons")

    def history(self, name: str = "") -> AsyncGenerator[PastGame, None]:
        """The finished games of the player of that name, or one's own, newest first."""
        request = ListHistoryRequest(name=text(name))
        return self._paged(lambda s: s.ratings.ListHistory, request, "games")

    async def _paged(
        self, method: Callable[[Stubs], Any], request: Any, field: str
    ) -> AsyncGenerator[Any, None]:
        while True:
            page = await self.call(method, request)
            for item in getattr(page, field):
                yield item
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
