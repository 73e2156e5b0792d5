"""What is asked of a new game, and the waiting game that it becomes."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import seti_engine as engine
from seti.v1.components_pb2 import Species
from seti.v1.game_pb2 import CompetitionPlace, GameOrigin, GameSettings, GameStatus, SeatStatus
from seti.v1.player_service_pb2 import Account
from seti.v1.storage_pb2 import StoredGame
from seti_records import seed_hash
from seti_server.errors import invalid, quoted
from seti_server.games.snapshots import FORMAT, SECOND_FORMAT
from seti_server.settings import BUILT_IN_BOTS, FIRST_BOTS
from seti_text.lookup import catalog_index
from seti_text.names import RIVAL_NAME

TABLE_SIZES = (2, 3, 4)
_DAY_MS = 24 * 3600 * 1000
_SHORTEST_BANK_MS = 100
_LONGEST_SEED = 256


@dataclass(frozen=True)
class GamePlan:
    settings: GameSettings
    # A player, for whom the seat is reserved; a built-in bot's name; or None, for anyone.
    seats: Sequence[Account | str | None]
    origin: GameOrigin.ValueType
    creator: Account | None = None
    rules_revision: int = engine.RULES_REVISION
    # The creator takes the seat that names them, or else the first open one.
    creator_plays: bool = False
    rated: bool = False
    listed: bool = False
    # Seconds. None for the server's limit.
    start_within: float | None = None
    competition: CompetitionPlace | None = None
    # For a competition: the names that the seats are played under, and those that begin as out.
    names: Sequence[str] = ()
    forfeited: Collection[int] = ()


def checked_settings(settings: GameSettings) -> GameSettings:
    """A copy with the defaults filled in, and without fields that this server doesn't know."""
    checked = GameSettings()
    checked.CopyFrom(settings)
    checked.DiscardUnknownFields()
    if not checked.HasField("rules"):
        checked.rules.CopyFrom(engine.parse_rules("house"))
    if checked.rules.solo:
        _check_solo(checked)
    elif checked.players not in TABLE_SIZES:
        raise invalid(f"A game has 2 to 4 players, not {checked.players}.")
    clock = checked.time_control
    if checked.HasField("time_control") and not _SHORTEST_BANK_MS <= clock.bank_ms <= 7 * _DAY_MS:
        raise invalid(
            f"A time bank is 100 ms to 7 days, not {clock.bank_ms} ms. "
            "For an untimed game, give no time control."
        )
    if clock.increment_ms > _DAY_MS:
        raise invalid(f"An increment is at most a day, not {clock.increment_ms} ms.")
    real = set(checked.species) & set(Species.values()) - {Species.SPECIES_UNSPECIFIED}
    if checked.species and not len(checked.species) == len(real) == 2:
        raise invalid("Name two different species, or none to have them drawn.")
    if len(checked.seed) > _LONGEST_SEED:
        raise invalid(f"A seed has at most {_LONGEST_SEED} bytes, not {len(checked.seed)}.")
    return checked


def _check_solo(settings: GameSettings) -> None:
    if settings.rules.solo > (hardest := len(catalog_index().catalog.solo.difficulties)):
        raise invalid(f"A solo game has 1 to {hardest} stars, not {settings.rules.solo}.")
    if settings.players != 1:
        raise invalid(f"A solo game has 1 player, against the rival, not {settings.players}.")


def checked_revision(rules: engine.Rules, highest: int) -> int:
    """The revision that a new game gets, where the server's own is `highest`."""
    if rules.revision > highest:
        raise invalid(
            f"This server starts games under revision {highest} of the rules at most, not "
            f"{rules.revision}. Leave the revision out, or ask for an older one."
        )
    revision = rules.revision or highest
    if rules.solo and not catalog_index(revision).catalog.HasField("solo"):
        raise invalid(
            f"This game would be under revision {revision} of the rules, which has no solo game."
        )
    return revision


def planned_game(plan: GamePlan, game_id: str) -> StoredGame:
    settings = checked_settings(plan.settings)
    if len(plan.seats) != settings.players:
        raise invalid(f"A game of {settings.players} needs as many seats, not {len(plan.seats)}.")
    stored = StoredGame(
        seed=settings.seed or secrets.token_bytes(32),
        salt=secrets.token_bytes(32),
        species=settings.species,
    )
    game = stored.game
    game.id, game.status = game_id, GameStatus.GAME_STATUS_WAITING
    game.origin, game.listed, game.rules_revision = plan.origin, plan.listed, plan.rules_revision
    game.seed_chosen, game.species_chosen = bool(settings.seed), bool(settings.species)
    game.seed_hash = seed_hash(stored.salt, engine.seed_bytes(stored.seed))
    has_bots = any(isinstance(seat, str) for seat in plan.seats)
    game.rated = plan.rated and not (game.seed_chosen or has_bots)
    game.create_time.GetCurrentTime()
    if plan.creator:
        game.creator_id, game.creator_name = plan.creator.id, plan.creator.name
    game.settings.CopyFrom(settings)
    game.settings.ClearField("seed")
    game.settings.ClearField("species")
    for occupant in plan.seats:
        _add_seat(stored, occupant)
    if plan.competition:
        game.competition.CopyFrom(plan.competition)
        for seat, name, player in zip(game.seats, plan.names, plan.seats, strict=True):
            seat.name = name
            seat.local_bot = isinstance(player, Account) and player.organiser_id == game.creator_id
        for number in plan.forfeited:
            game.seats[number].status = SeatStatus.SEAT_STATUS_FORFEITED
    if settings.rules.solo:
        game.seats.add(status=SeatStatus.SEAT_STATUS_JOINED, name=RIVAL_NAME, built_in_bot=True)
    # The solo game's rival is among those that version 1.0 lacks.
    bots = {seat.name for seat in game.seats if seat.built_in_bot}
    stored.format = FORMAT if bots.issubset(FIRST_BOTS) else SECOND_FORMAT
    return stored


def _add_seat(stored: StoredGame, occupant: Account | str | None) -> None:
    seats = stored.game.seats
    if occupant is None:
        seats.add(status=SeatStatus.SEAT_STATUS_OPEN)
    elif isinstance(occupant, str):
        name = occupant.strip().lower()
        if name not in BUILT_IN_BOTS:
            bots = ", ".join(BUILT_IN_BOTS)
            raise invalid(f"There is no built-in bot {quoted(occupant)}. There are {bots}.")
        seats.add(status=SeatStatus.SEAT_STATUS_JOINED, name=name, built_in_bot=True)
    elif any(seat.player_id == occupant.id for seat in seats):
        raise invalid(f"{quoted(occupant.name)} is named twice. A player has one seat in a game.")
    else:
        invited = SeatStatus.SEAT_STATUS_INVITED
        seats.add(status=invited, player_id=occupant.id, name=occupant.name, reserved=True)
