"""The games that a results folder has and its competition lacks, and sending them set by set."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence

from seti.v1.competition_service_pb2 import Competition, EntrantFigures
from seti.v1.game_pb2 import Game
from seti_arena.errors import TournamentError
from seti_arena.folder import ResultsFolder
from seti_arena.publishing.messages import figures_of, result_of
from seti_arena.publishing.publication import TO_STOP
from seti_arena.results import GameResult
from seti_arena.statistics.sprt import SequentialTest
from seti_arena.statistics.standings import Standings
from seti_client import Client, NotFoundError
from seti_records import read_record

# The server takes 200 games in a call, and a set has at most 4.
_SETS_AT_ONCE = 50


class UnpublishedGames:
    """The server says what is published, so nothing is lost or doubled wherever a run is killed."""

    def __init__(
        self,
        client: Client,
        competition: Competition,
        folder: ResultsFolder,
        test: SequentialTest | None,
    ) -> None:
        self.competition = competition
        self.computing_seconds = 0.0
        """What the latest figures took to work out."""
        self._client = client
        self._folder = folder
        self._test = test
        self._published: list[GameResult] = []
        # A game that the folder has lost, and plays again, stays as it was first published.
        self._seen: set[int] = set()
        self._sets: dict[range, list[Game]] = defaultdict(list)
        self._without_gap = 0

    async def read(self) -> None:
        """Find out what earlier runs have published."""
        async for game in self._client.competition_games(self.competition.name):
            entrants = [seat.entrant for seat in game.seats]
            own = self._folder.results.get(game.number)
            if own and entrants != [seat.entrant for seat in own.seats]:
                raise TournamentError(
                    f'game {game.number} of the competition "{self.competition.name}" has other'
                    f" entrants than in this folder, so a copy of it was published. {TO_STOP}"
                )
            self._published.append(result_of(game, entrants, game.seats))
            self._seen.add(game.number)

    async def send(self, *, finished: bool = False) -> None:
        """Publish the sets that are whole."""
        for number in [number for number in self._folder.results if number not in self._seen]:
            self._seen.add(number)
            await self._sort_into_set(number)
        whole = [s for s, games in self._sets.items() if len(games) == len(s) and self._counts(s)]
        for start in range(0, len(whole), _SETS_AT_ONCE):
            sets = whole[start : start + _SETS_AT_ONCE]
            await self._publish([game for numbers in sets for game in self._sets.pop(numbers)])
        if finished and not self.competition.finished:
            await self._publish([], finished=True)

    def lacking(self) -> int:
        """How many of the folder's games are not published."""
        return len(self._folder.results.keys() - {game.number for game in self._published})

    async def _sort_into_set(self, number: int) -> None:
        """A game is passed over if it was set aside meanwhile, or the server doesn't have it."""
        if number not in self._folder.results:
            return
        game_id = read_record(self._folder.record(number)).game_id
        try:
            game = await self._client.get_game(game_id) if game_id else Game()
        except NotFoundError:
            return
        if (place := game.competition).id == self.competition.id:
            self._sets[range(place.set_start, place.set_start + place.set_size)].append(game)

    def _counts(self, numbers: range) -> bool:
        """Whether no verdict of the SPRT can come before these games."""
        if not self._test:
            return True
        while self._without_gap + 1 in self._folder.results:
            self._without_gap += 1
        return numbers[-1] <= (self._test.last_game or self._without_gap)

    async def _publish(self, games: Sequence[Game], *, finished: bool = False) -> None:
        for game in games:
            place = game.competition
            self._published.append(result_of(place, place.entrants, game.results))
        self.competition = await self._client.publish_games(
            self.competition,
            [game.id for game in games],
            # In a thread, since bots' clocks run meanwhile.
            await asyncio.to_thread(self._figures),
            published_games=len(self._published),
            finished=finished,
        )

    def _figures(self) -> list[EntrantFigures]:
        started = time.thread_time()
        self._published.sort(key=lambda game: game.number)
        rows = Standings(self._folder.settings, self._published).rows()
        self.computing_seconds = time.thread_time() - started
        return [figures_of(row) for row in rows]
