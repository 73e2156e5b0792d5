"""Requests for a table, from the arguments that a caller finds natural."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import seti_engine as engine
from seti.v1.components_pb2 import Rules, Species
from seti.v1.game_pb2 import GameSettings, TimeControl
from seti.v1.game_service_pb2 import SeatRequest
from seti.v1.matchmaking_service_pb2 import Pool, QueueRequest
from seti_client.clocks import ClockLike, milliseconds, time_control
from seti_client.errors import InvalidRequestError, NotFoundError

# Only tickets with the same clock meet, so every client of ours asks for this one by default.
QUEUE_CLOCK = "300+5"

SpeciesLike = str | Sequence[str | Species.ValueType] | None


@dataclass(frozen=True)
class BuiltIn:
    """A seat that the server plays itself, with a built-in bot such as `medium` or `greedy`."""

    bot: str


def seat_requests(seats: Sequence[str | BuiltIn | None]) -> list[SeatRequest]:
    if isinstance(seats, str):
        raise InvalidRequestError(f"seats is a list with an entry for each seat, not {seats!r}.")
    return [_seat_request(occupant) for occupant in seats]


def _seat_request(occupant: str | BuiltIn | None) -> SeatRequest:
    if isinstance(occupant, BuiltIn):
        return SeatRequest(built_in_bot=text(occupant.bot))
    return SeatRequest() if occupant is None else SeatRequest(player_name=text(occupant))


def game_settings(
    players: int | None,
    rules: str | Rules,
    species: SpeciesLike,
    seed: int | bytes | None,
    clock: ClockLike,
) -> GameSettings:
    if species is not None and not isinstance(species, str):
        species = ",".join(
            name if isinstance(name, str) else Species.Name(name).removeprefix("SPECIES_")
            for name in species
        )
    rules = _rules(rules)
    if players is None:
        players = 1 if rules.solo else 4
    return GameSettings(
        players=table_size(players, solo=bool(rules.solo)),
        rules=rules,
        time_control=time_control(clock),
        species=engine.parse_species(species) if species else (),
        seed=b"" if seed is None else engine.seed_bytes(seed),
    )


def queue_request(
    players: int | Iterable[int], rules: str | Rules, clock: ClockLike, fill_after: float | None
) -> QueueRequest:
    return QueueRequest(
        players=map(table_size, [players] if isinstance(players, int) else players),
        rules=_rules(rules),
        time_control=time_control(clock),
        fill_after_ms=None if fill_after is None else milliseconds(fill_after, "a wait"),
    )


def terms_of(asked: Pool | QueueRequest) -> tuple[Rules, TimeControl | None]:
    return asked.rules, asked.time_control if asked.HasField("time_control") else None


def pool_terms(pools: Sequence[Pool], name: str) -> tuple[Rules, TimeControl | None]:
    """The rules and the clock of the pool of that name."""
    for pool in pools:
        if pool.name == text(name).strip().lower():
            return terms_of(pool)
    known = ", ".join(pool.name for pool in pools) or "none"
    raise NotFoundError(f'this server has no pool "{name[:40]}". It has {known}.')


def text(value: str) -> str:
    """A name or id that protobuf can carry: arguments may hold bytes of another encoding."""
    if not isinstance(value, str):
        raise InvalidRequestError(f"a name or an id is a str, not a {type(value).__name__}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InvalidRequestError(f"{value!a} is not valid text. Use UTF-8.") from None
    return value


def request_id() -> str:
    return secrets.token_urlsafe(24)


def _rules(rules: str | Rules) -> Rules:
    return engine.parse_rules(rules) if isinstance(rules, str) else rules


def table_size(players: int, *, solo: bool = False) -> int:
    if solo and players != 1:
        raise InvalidRequestError(f"a solo game has 1 player, against the rival, not {players!r}.")
    if not solo and players not in (2, 3, 4):
        raise InvalidRequestError(f"a table has 2 to 4 players, not {players!r}.")
    return players


def season_number(season: int) -> int:
    if not isinstance(season, int) or not 0 <= season < 2**32:
        raise InvalidRequestError(f"{season!r} is not a season's number. They count from 1.")
    return season
