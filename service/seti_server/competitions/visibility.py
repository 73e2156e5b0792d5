"""Who may see a competition's game. One game of a duplicate set gives away the others' deal."""

from collections.abc import Sequence

from seti.v1.competition_service_pb2 import CompetitionGame
from seti.v1.game_pb2 import Game
from seti.v1.player_service_pb2 import Account
from seti_server.competitions.store import CompetitionStore
from seti_server.competitions.stored import key_of, read_part
from seti_server.errors import denied, quoted
from seti_server.games.snapshots import seat_of


class Visibility:
    def __init__(self, store: CompetitionStore) -> None:
        self._store = store

    async def check(self, game: Game, viewer: Account | None, *, record: bool = False) -> None:
        """Refuse a viewer who may not see the game yet, or its record, which shows every hand."""
        if not game.HasField("competition") or (viewer and viewer.id == game.creator_id):
            return
        seated = viewer and seat_of(game, viewer.id) is not None
        if seated and not (record and game.seed_chosen):
            return
        if not await self.published(game.competition.id, [game]):
            raise denied(
                f"Game {game.id} is private until the competition {quoted(game.competition.name)} "
                "publishes it, which it can once the game's whole duplicate set has ended."
            )

    async def published(self, competition_id: str, games: Sequence[Game]) -> list[Game]:
        """Those of one competition's games that are public."""
        numbers = [game.competition.number for game in games]
        found = await self._store.games_at(key_of(competition_id), numbers)
        public = {read_part(CompetitionGame, data).game_id for data in found if data}
        return [game for game in games if game.id in public]
