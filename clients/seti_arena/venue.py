"""The server, as a tournament uses it: an organiser, and a player for each seat."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from seti.v1.game_pb2 import AbortReason, Game, GameStatus
from seti_arena.errors import TournamentError
from seti_arena.scheduling.table import Table
from seti_arena.settings import Settings
from seti_client import Client, ClientError, NotFoundError, WrongStateError
from seti_records import Record

_OVER = (GameStatus.GAME_STATUS_FINISHED, GameStatus.GAME_STATUS_ABORTED)


class GameAbortedError(TournamentError):
    """The server stopped one game. The others can go on."""

    def __init__(self, table: Table, game: Game) -> None:
        reason = AbortReason.Name(game.abort_reason).removeprefix("ABORT_REASON_")
        reason = reason.lower().replace("_", " ")
        super().__init__(f"the server aborted game {table.number} ({game.id}): {reason}.")


@dataclass(frozen=True)
class Venue:
    """Whichever local bot sits in a seat plays through that seat's player."""

    settings: Settings
    organiser: Client
    organiser_name: str
    players: Sequence[Client]
    player_names: Sequence[str]

    @classmethod
    async def open(cls, client: Client, settings: Settings, name: str | None) -> "Venue":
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
        # The id keeps a stranger from taking these names first, and long names from colliding.
        names = [
            f"{account.name[:16].strip()}-{account.id[:6]}-{s}" for s in range(settings.players)
        ]
        players = [client.with_token(None) for _ in names]
        for player, own in zip(players, names, strict=True):
            await (player.login(own, environment=False) if name else player.register(own))
        return cls(settings, client, account.name, players, names)

    async def create(self, table: Table, not_invited: Collection[int] = ()) -> Game:
        settings = self.settings
        remote = (settings.entrants[entrant].remote for entrant in table.seats)
        game = await self.organiser.create_game(
            seats=[
                name if name and seat not in not_invited else self.player_names[seat]
                for seat, name in enumerate(remote)
            ],
            rules=settings.game_rules,
            species=settings.species,
            # A remote entrant could remember a deck, so the server deals in secret.
            seed=None if settings.has_remote(table.seats) else settings.deal_seed(table.deal),
            clock=(settings.clock.bank, settings.clock.increment),
            organise_only=True,
        )
        # Version 1.0 of the server names no revision.
        if (revision := game.rules_revision or 1) != settings.revision:
            await self.call_off(game.id)
            raise TournamentError(
                f"the server plays revision {revision} of the rules, and this tournament is under "
                f"revision {settings.revision}. Start it afresh with revision={revision} added to "
                f"--rules, as in --rules house,revision={revision}."
            )
        return game

    async def forfeit(self, game_id: str, seat: int) -> None:
        with suppress(WrongStateError):  # Its clock was quicker, or the game is over.
            await self.organiser.forfeit_seat(game_id, seat)

    async def record(self, table: Table, game_id: str) -> Record:
        """Wait for the end of the game."""
        game = await self.organiser.get_game(game_id)
        if game.status not in _OVER:
            async with self.organiser.watch(game_id, after_version=game.version) as updates:
                async for _ in updates:
                    pass
            game = await self.organiser.get_game(game_id)
        if game.status == GameStatus.GAME_STATUS_ABORTED:
            raise GameAbortedError(table, game)
        return await self.organiser.get_record(game_id)

    async def call_off(self, game_id: str) -> None:
        """Spare the server and remote players a game that nobody will finish, if that is quick."""
        with suppress(ClientError, TimeoutError):
            async with asyncio.timeout(2):
                await self.organiser.abort_game(game_id)
