"""Reading and writing a stored competition.

It is stored under the hash of its name, and its id is that key and a random suffix.
"""

from dataclasses import dataclass
from typing import Self, TypeVar

from google.protobuf.message import DecodeError, Message

from seti.v1.competition_service_pb2 import Competition, Standing
from seti.v1.competition_storage_pb2 import StoredStandings
from seti.v1.errors_pb2 import ErrorReason
from seti_server.competitions.store import PackedCompetition
from seti_server.errors import RefusalError, quoted
from seti_server.players.erased import ERASED_NAME, ErasedName
from seti_server.store.packing import pack, unpack

_Part = TypeVar("_Part", bound=Message)


@dataclass(frozen=True)
class WholeCompetition:
    competition: Competition
    rest: StoredStandings

    @classmethod
    def read(cls, key: str, stored: PackedCompetition) -> Self:
        competition = read_summary(key, stored.summary)
        rest = read_part(StoredStandings, stored.standings)
        if sorted(line.entrant for line in rest.standings) != [*range(competition.entrants)]:
            raise _damaged()
        return cls(competition, rest)

    def entrants(self) -> list[Standing]:
        """The lines of the standings, by the entrants' numbers."""
        return sorted(self.rest.standings, key=lambda line: line.entrant)

    def erase(self, erased: ErasedName) -> bool:
        """Whether the organiser or an entrant had the name."""
        lines = [line for line in self.rest.standings if erased.covers(line.player_id)]
        for line in lines:
            line.player_id, line.player_name, line.name = erased.new_id, ERASED_NAME, ERASED_NAME
        competition = self.competition
        if organised := erased.covers(competition.organiser_id):
            competition.organiser_id, competition.organiser_name = erased.new_id, ERASED_NAME
        return organised or bool(lines)

    def next_revision(self) -> PackedCompetition:
        self.competition.revision += 1
        self.competition.update_time.GetCurrentTime()
        return PackedCompetition(pack(self.competition), pack(self.rest))


def key_of(competition_id: str) -> str:
    return competition_id.partition("-")[0]


def read_summary(key: str, data: bytes) -> Competition:
    competition = read_part(Competition, data)
    # Fields are written in order, so a summary that was cut short lacks the last of them.
    if key_of(competition.id) != key or not competition.HasField("update_time"):
        raise _damaged()
    return competition


def read_part(kind: type[_Part], data: bytes) -> _Part:
    try:
        return unpack(kind, data)
    except (DecodeError, IndexError):
        raise _damaged() from None


def not_found(name: str) -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_COMPETITION_NOT_FOUND,
        f"There is no competition {quoted(name)}. Check the spelling; it may have been deleted.",
    )


def conflict(message: str) -> RefusalError:
    return RefusalError(ErrorReason.ERROR_REASON_COMPETITION_CONFLICT, message)


def _damaged() -> RefusalError:
    return RefusalError(
        ErrorReason.ERROR_REASON_INTERNAL,
        "This competition's stored data is damaged. The operator can delete it.",
    )
