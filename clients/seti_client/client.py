"""The client: one player's calls to one server. Those for playing are here, the rest inherited."""

from collections.abc import AsyncGenerator, Callable, Iterable, Sequence
from contextlib import aclosing

from seti.v1 import game_service_pb2 as games
from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Rules
from seti.v1.game_pb2 import Game
from seti.v1.lobby_service_pb2 import InboxEntry
from seti.v1.matchmaking_service_pb2 import ListPoolsRequest, Pool, QueueStatus
from seti_client.clocks import ClockLike, milliseconds
from seti_client.competitions import CompetitionCalls
from seti_client.connection import bearer
from seti_client.errors import InvalidRequestError
from seti_client.identity import IdentityCalls
from seti_client.lookups import LookupCalls
from seti_client.requests import (
    QUEUE_CLOCK,
    BuiltIn,
    SpeciesLike,
    game_settings,
    pool_terms,
    queue_request,
    request_id,
    seat_requests,
    text,
)
from seti_client.runner import run_bot
from seti_client.seat import Seat
from seti_client.updates import SpectatorUpdates, Updates
from seti_client.waiting import Ticket, inbox_lists
from seti_engine import with_solo


class Client(IdentityCalls, LookupCalls, CompetitionCalls):
    """A server, as one player sees it from asyncio.

    `server` is HOST:PORT, or several replicas' addresses, which are tried in order. `ca` is a PEM
    file, and implies `tls`. Once the server has answered, calls and streams ride out an outage of
    up to `patience` seconds; after that they raise UnavailableError.
    """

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
        solo: int | None = None,
    ) -> Game:
        """Create a game, whose id is its join code.

        Each of `seats` is an invited player's name, a BuiltIn bot, or None for anyone. Unless
        `organise_only`, the caller takes the seat with their name, or the first open one. `solo`
        is the difficulty of a game for one player against the rival.
        """
        occupants = seat_requests(seats)
        size = (len(seats) or None) if players is None else players
        if solo is not None:
            rules = with_solo(rules, solo)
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
        position_text: bool = False,
        language: str = "",
        after_version: int = 0,
    ) -> Seat:
        """One's seat in a game. Opening it also accepts an invitation to that game.

        Without `every_update`, updates come only for the seat's own decisions and at the end.
        With `facts`, each update with a view has what `seti_engine.facts` gives for that view.
        With `position_text`, it has the whole position in words. `language`, such as "th", is that
        of all text.
        """
        mode = games.UPDATE_MODE_ALL if every_update else games.UPDATE_MODE_DECISIONS
        attach = games.Attach(
            game_id=text(game_id),
            after_version=after_version,
            mode=mode,
            include_labels=labels,
            include_facts=facts,
            include_position_text=position_text,
            language=text(language),
        )
        return Seat(self._connection, self.token, attach)

    async def play_bot(self, game_id: str, bot: object, *, seed: int | None = None) -> Game:
        """Let a bot play one's seat, and return the game once it has finished or was aborted.

        `bot` is an object with `choose`, or a name such as "greedy". It runs on a thread of its
        own. If it fails, the seat resigns and BotError is raised.
        """
        return await run_bot(self.play(game_id, every_update=False), bot, seed)

    def watch(
        self,
        game_id: str,
        *,
        labels: bool = False,
        facts: bool = False,
        position_text: bool = False,
        language: str = "",
        after_version: int = 0,
    ) -> Updates:
        """A game's updates as a spectator sees them. Needs no token."""
        request = games.WatchGameRequest(
            game_id=text(game_id),
            after_version=after_version,
            include_labels=labels,
            include_facts=facts,
            include_position_text=position_text,
            language=text(language),
        )
        return SpectatorUpdates(self._connection, bearer(self.token), request)

    async def preview_actions(
        self,
        game_id: str,
        version: int,
        actions: Iterable[Action] = (),
        *,
        labels: bool = False,
        facts: bool = False,
        routes: bool = False,
        language: str = "",
    ) -> games.PreviewActionsResponse:
        """What would follow from these actions at that version's decision. It changes nothing.

        `Seat.draft` needs no call, but this also serves rules that are newer than one's engine.
        """
        request = games.PreviewActionsRequest(
            game_id=text(game_id),
            version=version,
            actions=actions,
            include_labels=labels,
            include_facts=facts,
            include_routes=routes,
            language=text(language),
        )
        return await self.call(lambda s: s.games.PreviewActions, request)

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
