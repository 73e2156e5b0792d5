"""Everything that can be done to a competition, and by whom."""

import time
from collections.abc import Sequence
from contextlib import suppress

from seti.v1.competition_service_pb2 import Competition, CompetitionGame, PublishGamesRequest
from seti.v1.errors_pb2 import ERROR_REASON_LIMIT_REACHED
from seti.v1.game_pb2 import Game
from seti.v1.player_service_pb2 import Account
from seti_server.batches import in_batches
from seti_server.competitions import publishing
from seti_server.competitions.opening import CompetitionOpening
from seti_server.competitions.store import EVERYONE, CompetitionStore
from seti_server.competitions.stored import (
    WholeCompetition,
    conflict,
    key_of,
    not_found,
    read_part,
    read_summary,
)
from seti_server.errors import RefusalError, denied, quoted
from seti_server.logs import log
from seti_server.players.erased import ErasedName
from seti_server.players.names import name_key
from seti_server.settings import Settings
from seti_server.store.packing import pack

RETENTION_INTERVAL = 60.0
_SWEPT_AT_ONCE = 100


class Competitions:
    """A change is worked out afresh if another came first."""

    def __init__(self, store: CompetitionStore, settings: Settings) -> None:
        self._store = store
        self._limit = settings.max_competitions_per_player
        self._retention = settings.competition_retention
        self._swept_to = ""

    async def named(self, name: str) -> WholeCompetition:
        key = name_key(name)
        if stored := await self._store.load(key):
            return WholeCompetition.read(key, stored)
        raise not_found(name)

    async def own(self, competition_id: str, organiser: Account) -> tuple[WholeCompetition, bytes]:
        """The organiser's competition, and its summary as stored."""
        key = key_of(competition_id)
        stored = await self._store.load(key)
        if (
            not stored
            or (whole := WholeCompetition.read(key, stored)).competition.id != competition_id
        ):
            raise not_found(competition_id)
        _check_organiser(whole.competition, organiser)
        return whole, stored.summary

    async def page(
        self, organiser_id: str, below: str, count: int
    ) -> tuple[list[Competition], str]:
        """Those that can be read, newest first, and the key to go on from (empty at the end)."""
        positions = await self._store.positions(organiser_id, below, count + 1)
        found = await in_batches(self._summary_at, positions[:count])
        return [*filter(None, found)], positions[count - 1] if len(positions) > count else ""

    async def games(
        self, whole: WholeCompetition, after: int, count: int
    ) -> tuple[list[CompetitionGame], int]:
        """Published games, and the number to go on from (zero at the end)."""
        key = key_of(whole.competition.id)
        found = await self._store.games_after(key, after, count + 1)
        games = [read_part(CompetitionGame, data) for _, data in found[:count]]
        # An entrant may have been added, and played, since the standings were read.
        names = {line.entrant: line.name for line in whole.rest.standings}
        for seat in (seat for game in games for seat in game.seats):
            seat.name = names.get(seat.entrant, "")
        return games, found[count - 1][0] if len(found) > count else 0

    async def open(self, opening: CompetitionOpening, *, validate_only: bool) -> Competition:
        key, organiser = name_key(opening.name), opening.organiser
        while True:
            if stored := await self._store.load(key):
                opening.extend(whole := WholeCompetition.read(key, stored))
                if validate_only or await self._replace(stored.summary, whole):
                    return whole.competition
                continue
            await self._check_room(organiser)
            competition = (whole := opening.new()).competition
            if validate_only:
                return competition
            position = f"{competition.create_time.ToMicroseconds():017}:{key}"
            new = whole.next_revision()
            if await self._store.create(key, new, organiser.id, position, self._limit):
                log.info("competition created", competition=competition.id, player=organiser.id)
                return competition

    async def publish(
        self, request: PublishGamesRequest, games: Sequence[Game], organiser: Account
    ) -> Competition:
        while True:
            whole, summary = await self.own(request.competition_id, organiser)
            competition = whole.competition
            publishing.check_whole_sets(competition, games)
            new = await self._unpublished(competition, games)
            # Games that were added in between would make the count below wrong.
            if await self._store.summary(key_of(competition.id)) != summary:
                continue
            publishing.count(whole, new)
            if competition.published_games != request.published_games:
                raise conflict(
                    f"The figures cover {request.published_games} games, but the competition would "
                    f"have {competition.published_games}. Is something else publishing to it?"
                )
            publishing.rank(whole, request.figures)
            competition.finished = request.finished
            if await self._replace(summary, whole, new):
                return competition

    async def delete(self, name: str, organiser: Account | None) -> None:
        """Without an organiser it is the operator, who can delete even a damaged one."""
        key = name_key(name)
        while stored := await self._store.load(key):
            if organiser:
                _check_organiser(read_summary(key, stored.summary), organiser)
            if await self._store.delete(key, stored.summary):
                log.info("competition deleted", name=name, by_operator=organiser is None)
                return
        raise not_found(name)

    async def erase(self, erased: ErasedName) -> None:
        """Take a player's name out of every competition that can be read."""
        below = ""
        while positions := await self._store.positions(EVERYONE, below, _SWEPT_AT_ONCE):
            await in_batches(lambda position: self._erase_at(position, erased), positions)
            below = positions[-1]

    async def sweep(self) -> None:
        """Read the next page, and delete those on it that are past their retention."""
        competitions, self._swept_to = await self.page(EVERYONE, self._swept_to, _SWEPT_AT_ONCE)
        for competition in competitions:
            if competition.update_time.ToMilliseconds() / 1000 < time.time() - self._retention:
                await self._store.delete(key_of(competition.id), pack(competition))

    async def _summary_at(self, position: str) -> Competition | None:
        key = _key_in(position)
        if summary := await self._store.summary(key):
            with suppress(RefusalError):
                return read_summary(key, summary)
        return None

    async def _erase_at(self, position: str, erased: ErasedName) -> None:
        key = _key_in(position)
        while stored := await self._store.load(key):
            try:
                whole = WholeCompetition.read(key, stored)
            except RefusalError:
                return
            if not whole.erase(erased) or await self._replace(stored.summary, whole):
                return

    async def _check_room(self, organiser: Account) -> None:
        if 0 < self._limit <= await self._store.count(organiser.id):
            raise RefusalError(
                ERROR_REASON_LIMIT_REACHED,
                f"You have as many competitions as this server allows: {self._limit}. "
                "Delete one first.",
            )

    async def _unpublished(
        self, competition: Competition, games: Sequence[Game]
    ) -> list[CompetitionGame]:
        numbers, new = [game.competition.number for game in games], []
        found = await self._store.games_at(key_of(competition.id), numbers)
        for game, data in zip(games, found, strict=True):
            if not data:
                new.append(publishing.published(game))
            elif (earlier := read_part(CompetitionGame, data)).game_id != game.id:
                raise conflict(
                    f"Game number {earlier.number} is published already, as {earlier.game_id}. "
                    "A published game can't be replaced."
                )
        return new

    async def _replace(
        self, summary: bytes, whole: WholeCompetition, games: Sequence[CompetitionGame] = ()
    ) -> bool:
        key, packed = key_of(whole.competition.id), {game.number: pack(game) for game in games}
        return await self._store.replace(key, summary, whole.next_revision(), packed)


def _key_in(position: str) -> str:
    return position.partition(":")[2]


def _check_organiser(competition: Competition, player: Account) -> None:
    if competition.organiser_id != player.id:
        raise denied(
            f"Only its organiser, {quoted(competition.organiser_name)}, can change the "
            f"competition {quoted(competition.name)}."
        )
