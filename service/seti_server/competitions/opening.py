"""What an organiser asks of a competition, and how a new or an existing one takes it in."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from seti.v1.competition_service_pb2 import (
    Competition,
    EntrantRequest,
    OpenCompetitionRequest,
    Standing,
)
from seti.v1.competition_storage_pb2 import StoredStandings
from seti.v1.errors_pb2 import ErrorReason
from seti.v1.game_pb2 import GameSettings
from seti.v1.player_service_pb2 import Account
from seti_server.batches import in_batches
from seti_server.competitions.stored import WholeCompetition, conflict
from seti_server.errors import RefusalError, invalid, quoted
from seti_server.games.plans import checked_revision, checked_settings
from seti_server.players.names import LONGEST_NAME, checked_text, name_key
from seti_server.players.players import Players
from seti_server.settings import Settings

_MOST_ENTRANTS = 128
_LONGEST_TEXT = 200


class _CheckedEntrant(NamedTuple):
    line: Standing
    # Of the request: the name that is shown depends on who was registered at the time.
    hash: bytes


@dataclass(frozen=True)
class CompetitionOpening:
    organiser: Account
    name: str
    key_hash: bytes
    title: str
    settings: GameSettings
    rules_revision: int
    planned_games: int
    entrants: Sequence[_CheckedEntrant]

    @classmethod
    async def checked(
        cls, request: OpenCompetitionRequest, organiser: Account, players: Players, server: Settings
    ) -> Self:
        name = checked_text(request.name, "competition's name", LONGEST_NAME)
        if not 16 <= len(request.key) <= 128:
            raise invalid("key needs 16 to 128 characters. Send a random UUID, and keep it.")
        if not request.planned_games:
            raise invalid("planned_games is zero. A competition has at least one game.")
        if 0 < server.max_games_per_competition < request.planned_games:
            raise RefusalError(
                ErrorReason.ERROR_REASON_LIMIT_REACHED,
                f"A competition on this server has at most {server.max_games_per_competition} "
                f"games, not {request.planned_games}. Plan fewer.",
            )
        if request.settings.rules.solo:
            raise invalid("A competition can't be of solo games. Leave rules.solo out.")
        settings = checked_settings(request.settings)
        settings.ClearField("seed")
        settings.ClearField("species")
        return cls(
            organiser,
            name,
            hashlib.sha256(request.key.encode()).digest(),
            checked_text(request.title or name, "title", _LONGEST_TEXT),
            settings,
            checked_revision(settings.rules, server.rules_revision),
            request.planned_games,
            await _checked_entrants(request.entrants, organiser, players),
        )

    def new(self) -> WholeCompetition:
        competition = Competition(
            id=f"{name_key(self.name)}-{secrets.token_hex(4)}",
            name=self.name,
            organiser_id=self.organiser.id,
            organiser_name=self.organiser.name,
            settings=self.settings,
            rules_revision=self.rules_revision,
        )
        competition.create_time.GetCurrentTime()
        whole = WholeCompetition(competition, StoredStandings(key_hash=self.key_hash))
        self.extend(whole)
        return whole

    def extend(self, whole: WholeCompetition) -> None:
        """Add what is new, unless the competition is another tournament's."""
        competition, rest = whole.competition, whole.rest
        self._check_is_ours(whole)
        if difference := self._difference_from(whole):
            raise conflict(
                f"The competition {quoted(self.name)} has {difference}, so this is no longer "
                "the same tournament. Go on from its latest results, or use another name."
            )
        for line, entrant_hash in self.entrants[competition.entrants :]:
            rest.standings.append(line)
            rest.entrant_hashes.append(entrant_hash)
        competition.finished &= self.planned_games == competition.planned_games
        competition.title, competition.entrants = self.title, len(self.entrants)
        competition.planned_games = self.planned_games

    def _check_is_ours(self, whole: WholeCompetition) -> None:
        if whole.competition.organiser_id != self.organiser.id:
            owner = quoted(whole.competition.organiser_name)
            whose = f"is organised by {owner}. Connect as that player, or give yours another name"
        elif not hmac.compare_digest(whole.rest.key_hash, self.key_hash):
            whose = "holds another of your tournaments. Resume that, delete it, or use another name"
        else:
            return
        raise RefusalError(
            ErrorReason.ERROR_REASON_NAME_TAKEN, f"The competition {quoted(self.name)} {whose}."
        )

    def _difference_from(self, whole: WholeCompetition) -> str | None:
        competition, entered = whole.competition, list(whole.rest.entrant_hashes)
        if competition.settings != self.settings:
            return "another table size, other rules or another clock"
        if competition.published_games > self.planned_games:
            return (
                f"{competition.published_games} games, more than the {self.planned_games} planned"
            )
        if entered != [entrant.hash for entrant in self.entrants[: len(entered)]]:
            return "other entrants"
        return None


async def _checked_entrants(
    requests: Sequence[EntrantRequest], organiser: Account, players: Players
) -> list[_CheckedEntrant]:
    if not 2 <= len(requests) <= _MOST_ENTRANTS:
        raise invalid(f"A competition has 2 to {_MOST_ENTRANTS} entrants, not {len(requests)}.")
    entrants = await in_batches(lambda request: _checked_entrant(request, players), requests)
    names, player_ids = set[str](), set[str]()
    for number, (line, _) in enumerate(entrants):
        line.entrant = line.figures.entrant = number
        if line.player_id == organiser.id:
            raise invalid("The organiser can't be an entrant too. Organise under another name.")
        if name_key(line.name) in names or line.player_id in player_ids - {""}:
            raise invalid(f"{quoted(line.player_name or line.name)} is entered twice.")
        names.add(name_key(line.name))
        player_ids.add(line.player_id)
    return entrants


async def _checked_entrant(request: EntrantRequest, players: Players) -> _CheckedEntrant:
    name = checked_text(request.name, "entrant's name", _LONGEST_TEXT)
    line = Standing(name=name)
    if request.player_name:
        player = await players.named(request.player_name)
        line.player_id, line.player_name = player.id, player.name
    # A record has only the names, so the name itself must not be someone else's.
    if (owner := await players.find(name)) and owner.id != line.player_id:
        line.name = line.player_name or f"{name} (local bot)"
    return _CheckedEntrant(line, hashlib.sha256(f"{line.player_id} {name}".encode()).digest()[:8])
