"""The server, as a tournament uses it: an organiser, and a player for each seat."""

import asyncio
import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from seti.v1.competition_service_pb2 import Competition
from seti.v1.game_pb2 import AbortReason, Game, GameStatus
from seti.v1.player_service_pb2 import Account
from seti_arena.errors import TournamentError
from seti_arena.scheduling.table import ScheduledTable
from seti_arena.settings import TournamentSettings
from seti_client import (
    BuiltIn,
    Client,
    ClientError,
    NotFoundError,
    OldServerError,
    PermissionDeniedError,
    WrongStateError,
)
from seti_client.updates import OVER
from seti_records import Record


class GameAbortedError(TournamentError):
    """The server stopped one game. The others can go on."""

    def __init__(self, table: ScheduledTable, game: Game) -> None:
        reason = AbortReason.Name(game.abort_reason).removeprefix("ABORT_REASON_")
        reason = reason.lower().replace("_", " ")
        super().__init__(f"the server aborted game {table.number} ({game.id}): {reason}.")


@dataclass
class TournamentServer:
    """Whichever local bot sits in a seat plays through that seat's player."""

    settings: TournamentSettings
    organiser: Client
    organiser_name: str
    players: Sequence[Client]
    player_names: Sequence[str]
    competition: Competition | None = None
    """What its games are created for, once the tournament is being published."""

    @classmethod
    async def open(
        cls, client: Client, settings: TournamentSettings, name: str | None
    ) -> "TournamentServer":
        """Log in under `name`. Without one the server is ours alone, and no token is saved."""
        account = await (client.login(name) if name else client.register("director"))
        for entrant in settings.entrants:
            try:
                if entrant.remote and (await client.get_player(entrant.remote)).id == account.id:
                    raise TournamentError(
                        f"{entrant.origin}: the organiser can't play too. Give another --name."
                    )
            except NotFoundError:
                raise TournamentError(
                    f'{entrant.origin}: the server has no player "{entrant.remote}". Mend the'
                    " name, or have that player connect once, which registers it."
                ) from None
        has_local = not all(entrant.remote for entrant in settings.entrants)
        seats = range(settings.players if has_local else 0)
        found = [await _seat_player(client, account, seat) for seat in seats]
        players = [client.with_token(token) for _, token in found]
        return cls(settings, client, account.name, players, [own.name for own, _ in found])

    async def create(self, table: ScheduledTable, not_invited: Collection[int] = ()) -> Game:
        """The seats of `not_invited` are put out at once."""
        settings = self.settings
        # A remote entrant could remember a deck, so the server deals in secret.
        seed = None if settings.has_remote(table.seats) else settings.deal_seed(table.deal)
        if self.competition:
            return await self.organiser.create_competition_game(
                self.competition,
                table.number,
                table.seats,
                duplicate_set=table.set_games,
                seed=seed,
                species=settings.species,
                forfeited_seats=not_invited,
            )
        remote = (settings.entrants[entrant].remote for entrant in table.seats)
        # Even a seat that is put out needs an occupant.
        stand_ins: Sequence[str | BuiltIn] = [BuiltIn("random")] * settings.players
        game = await self.organiser.create_game(
            seats=[
                name if name and seat not in not_invited else (self.player_names or stand_ins)[seat]
                for seat, name in enumerate(remote)
            ],
            rules=settings.game_rules,
            species=settings.species,
            seed=seed,
            clock=(settings.clock.bank, settings.clock.increment),
            organise_only=True,
        )
        # Version 1.0 of the server names no revision.
        if (revision := game.rules_revision or 1) != settings.revision:
            await self.abort(game.id)
            raise TournamentError(
                f"the server plays revision {revision} of the rules, and this tournament is under "
                f"revision {settings.revision}. Start it afresh with revision={revision} added to "
                f"--rules, as in --rules house,revision={revision}."
            )
        for seat in not_invited:
            await self.forfeit(game.id, seat)
        return game

    async def forfeit(self, game_id: str, seat: int) -> None:
        with suppress(WrongStateError):  # Its clock was quicker, or the game is over.
            await self.organiser.forfeit_seat(game_id, seat)

    async def record(self, table: ScheduledTable, game_id: str) -> Record:
        """Wait for the end of the game."""
        game = await self.organiser.get_game(game_id)
        if game.status not in OVER:
            async with self.organiser.watch(game_id, after_version=game.version) as updates:
                async for _ in updates:
                    pass
            game = await self.organiser.get_game(game_id)
        if game.status == GameStatus.GAME_STATUS_ABORTED:
            raise GameAbortedError(table, game)
        return await self.organiser.get_record(game_id)

    async def abort(self, game_id: str) -> None:
        """Spare the server and remote players a game that nobody will finish, if that is quick."""
        with suppress(ClientError, TimeoutError):
            async with asyncio.timeout(2):
                await self.organiser.abort_game(game_id)


async def with_servers_revision(client: Client, settings: TournamentSettings) -> TournamentSettings:
    """For a new tournament whose rules name no revision: a server may play only an older one."""
    if settings.solo:
        # The server's own refusal says more than that of an older revision would.
        return settings
    offered = (await client.get_catalog()).rules_revision
    return replace(settings, default_revision=min(settings.default_revision, offered))


async def _seat_player(organiser: Client, account: Account, seat: int) -> tuple[Account, str]:
    """The player that local bots use in a seat, and its token."""
    with suppress(OldServerError):
        return await organiser.get_seat_player(seat)
    player, stem = organiser.with_token(None), account.name[:16].strip()
    name, spare = (f"{stem}-{tag}-{seat}" for tag in (account.id[:6], secrets.token_hex(4)))
    try:
        return await player.login(name, environment=False, spare=spare), player.token or ""
    except PermissionDeniedError as error:
        raise TournamentError(
            f'local bots need players of their own on this server, which refused "{name}": {error}'
            " Enter each bot as remote:PLAYER, or have the server upgraded."
        ) from None
