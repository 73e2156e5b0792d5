"""From the flags of `seti play` to the game that they ask for."""

import os
import re
import secrets
import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import seti_engine as engine
from seti.v1.components_pb2 import Species
from seti_bots import load_bot
from seti_bots.loading import BUILT_IN, is_built_in
from seti_bots.specs import parse_spec, split_bots, without_options
from seti_cli.play.history import distinct
from seti_cli.play.keyboard import is_typed_by_hand
from seti_cli.play.local import LocalGame
from seti_cli.play.online import Creating, Joining, OnlineGame, Queueing
from seti_cli.play.saves import (
    SavedGame,
    SavedSeat,
    SaveError,
    latest_save_path,
    new_save_path,
    read_save,
)
from seti_cli.play.script import PlayScript, read_script
from seti_cli.shared import options
from seti_client.requests import QUEUE_CLOCK, table_size
from seti_engine import SetiError
from seti_records import read_record, state_at
from seti_records.files import check_record_path
from seti_records.limits import LONGEST_NAME
from seti_text import action_text
from seti_text.language import _
from seti_text.names import RIVAL_NAME, slug
from seti_text.prose import printable

_USUAL_BOT = "medium"
_USUAL_TABLE = 3
# That of the pool `slow`, which a server rates unless its operator names others.
PERSONS_CLOCK = "30m+30s"
_TABLE = ("players", "seat", "bots", "solo", "rules", "species", "seed")
_ONLINE = ("matchmake", "create", "join", "listed", "pool", "fill_after", "clock")


@dataclass(frozen=True)
class Flags:
    """What was given. None and False stand for a flag that was left out."""

    players: int | None
    bots: str | None
    humans: int | None
    seat: int | None
    name: str | None
    solo: int | None
    rules: str | None
    species: str | None
    seed: int | None
    resume: bool
    saved: Path | None
    at: int | None
    save: Path | None
    record: Path | None
    script: str | None
    then: str | None
    server: str | None
    matchmake: bool
    create: bool
    join: str | None
    listed: bool
    pool: str | None
    fill_after: float | None
    clock: str | None
    tls: bool
    ca: Path | None

    def game_rules(self) -> engine.Rules:
        return engine.with_solo(self.rules or "house", self.solo)

    def refuse(self, names: tuple[str, ...], why: str) -> None:
        for name in names:
            value = getattr(self, name)
            if value is not None and value is not False:
                raise SetiError(f"--{name.replace('_', '-')} {why}")


def plan_game(flags: Flags) -> LocalGame | OnlineGame:
    """Check everything that can be checked before anybody sits down."""
    if flags.script is None:
        flags.refuse(("then",), "finishes a script. Give --script too, or use `seti bot`.")
    if flags.then:
        load_bot(flags.then)
    if flags.record:
        check_record_path(flags.record)
        if flags.save and os.path.realpath(flags.save) == os.path.realpath(flags.record):
            raise SetiError("--save and --record name the same file. Give each its own.")
    script = read_script(flags.script) if flags.script is not None else None
    if flags.server is not None:
        return _online(flags, flags.server, script)
    flags.refuse(_ONLINE, "is for a game on a server. Give --server HOST:PORT too.")
    if flags.at is not None:
        path, saved = new_save_path(), _from_record(flags, flags.at)
    elif flags.resume or flags.saved:
        path = flags.saved or latest_save_path()
        saved = _resumed(flags, path)
    else:
        path, saved = new_save_path(), _new_game(_with_set_up(flags, script))
    if flags.save and flags.save.exists() and not (path.exists() and flags.save.samefile(path)):
        raise SaveError(f"{flags.save} exists. Go on with it by --resume, or name another file.")
    return LocalGame(saved, flags.save or path, script, flags.then, flags.record)


def _with_set_up(flags: Flags, script: PlayScript | None) -> Flags:
    """Let a script's opening lines stand in for the flags that were left out."""
    if script is None:
        return flags
    for word, (line, text) in script.set_up.items():
        if getattr(flags, word) is not None:
            continue
        try:
            flags = replace(flags, **{word: _set_up_value(word, text)})
        except SetiError as error:
            raise script.error(line, str(error)) from None
    return flags


def _set_up_value(word: str, text: str) -> Any:
    if word == "rules":
        engine.parse_rules(text)
    elif word == "solo":
        return engine.parse_rules(f"solo={text}").solo
    elif word == "species":
        engine.parse_species(text)
    elif word == "bots":
        # Scripts get passed around, so one can't make its reader run a program.
        if not all(map(is_built_in, split_bots(text))):
            raise SetiError(f"a script's bots are {', '.join(BUILT_IN)}. Others need --bots.")
    elif re.fullmatch(r"[0-9]{1,100}", text):
        return int(text)
    else:
        raise SetiError(f'"{word}" needs a whole number, not "{text}".')
    return text


def _new_game(flags: Flags) -> SavedGame:
    humans = flags.humans or 1
    bots = _seating(flags, humans, _USUAL_TABLE if humans == 1 else humans, fill=_USUAL_BOT)
    for spec in filter(None, bots):
        load_bot(spec)
    if flags.species:
        engine.parse_species(flags.species)
    people = iter(_people(flags.name, humans))
    names = distinct([_bot_name(spec) if spec else next(people) for spec in bots])
    seed = secrets.token_bytes(32) if flags.seed is None else engine.seed_bytes(flags.seed)
    rules = flags.game_rules()
    seats = [SavedSeat(name=name, bot=bot) for name, bot in zip(names, bots, strict=True)]
    return SavedGame(
        rules_revision=rules.revision or engine.RULES_REVISION,
        seed=seed.hex(),
        rules=engine.rules_name(rules),
        species=flags.species,
        seats=[*seats, SavedSeat(name=RIVAL_NAME)] if rules.solo else seats,
    )


def _seating(flags: Flags, humans: int, usual: int, fill: str | None) -> list[str | None]:
    """Each seat's bot, or None for a person. `fill` takes the seats that nobody was named for."""
    if flags.game_rules().solo:
        table_size(max(humans, 1 if flags.players is None else flags.players), solo=True)
        flags.refuse(("bots",), "can't go with a solo game, in which you play the rival alone.")
        if flags.seat:
            raise SetiError("in a solo game your seat is 0, and who starts is drawn.")
        return [None]
    bots = split_bots(flags.bots or "")
    players = flags.players
    if players is None:
        players = humans + len(bots) if bots else usual
    table_size(players)
    if humans + len(bots) > players:
        named = f"{humans} for people and {len(bots)} for bots"
        raise SetiError(f"--players {players} is too few seats: you ask for {named}.")
    first = flags.seat or 0
    if first >= players:
        raise SetiError(
            f"there is no seat {first}: those of {players} players are 0 to {players - 1}."
        )
    spare = (bots[-1] if bots else fill) if fill else None
    seats: list[str | None] = [*[None] * humans, *bots, *[spare] * (players - humans - len(bots))]
    return seats[players - first :] + seats[: players - first]


def _people(names: str | None, humans: int) -> list[str]:
    if humans == 1:
        return [_clean(options.player_name(names)) or _("Player")]
    given = [_clean(name) for name in _split(names or "")]
    if len(given) > humans:
        raise SetiError(f"--name has {len(given)} names for {humans} people.")
    return given + [_("Player {number}", number=n + 1) for n in range(len(given), humans)]


def _clean(name: str) -> str:
    # With room for the number that tells two of a name apart.
    return printable(name.strip())[: LONGEST_NAME - 10]


def _bot_name(spec: str) -> str:
    bot = without_options(spec).strip()
    if is_built_in(bot):
        return bot.lower()
    word = bot.split()[-1].rpartition(":")[2]
    return _clean(Path(word).stem or bot)


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _resumed(flags: Flags, path: Path) -> SavedGame:
    fixed = ("players", "humans", "seat", "solo", "rules", "species", "seed")
    flags.refuse(fixed, "is for a new game. A saved one keeps its own.")
    saved = read_save(path)
    seats = [seat for seat in saved.seats if seat.bot]
    if flags.bots is None:
        # Saves get passed around, so one can't make its reader run a program.
        if not all(is_built_in(seat.bot) for seat in seats if seat.bot):
            named = shlex.quote(",".join(seat.bot for seat in seats if seat.bot))
            raise SaveError(f"{path} names bots of its own. If you trust them, add --bots {named}")
        return saved
    specs = split_bots(flags.bots)
    if len(specs) != len(seats):
        raise SetiError(f"{path} has {len(seats)} seats for bots, and --bots names {len(specs)}.")
    for seat, spec in zip(seats, specs, strict=True):
        load_bot(spec)
        seat.bot = spec
    return saved


def _from_record(flags: Flags, number: int) -> SavedGame:
    """A new game that has gone as the record did, up to one of its decisions."""
    if flags.saved is None:
        raise SetiError(f"--at needs a record: seti play FILE --at {number}.")
    flags.refuse(
        ("players", "solo", "rules", "species", "seed"), "is for a new game. A record has its own."
    )
    record = read_record(flags.saved)
    to_act = engine.to_act(state_at(record, number))
    table = replace(
        flags,
        players=len(record.names) - bool(record.rules.solo),
        seat=to_act if flags.seat is None else flags.seat,
        rules=engine.rules_name(engine.with_revision(record.rules, record.rules_revision)),
        species=",".join(slug(Species.DESCRIPTOR, each) for each in record.species) or None,
    )
    saved = _new_game(table)
    saved.seed = record.seed.hex()
    saved.actions = [action_text(made.action) for made in record.decisions[: number - 1]]
    return saved


def _online(flags: Flags, server: str, script: PlayScript | None) -> OnlineGame:
    flags.refuse(("humans", "save", "at"), "is for a game on this machine. Leave out --server.")
    if flags.saved:
        raise SetiError(f"a server keeps its own games. To join one, give --join {flags.saved}.")
    ways = [name for name in ("matchmake", "create", "resume") if getattr(flags, name)]
    if len(ways := ways + ["join"] * (flags.join is not None)) > 1:
        raise SetiError(f"choose one of --{ways[0]} and --{ways[1]}.")
    name = options.player_name(flags.name)
    way = _way(flags, script)
    return OnlineGame(server, flags.tls, flags.ca, name, way, script, flags.then, flags.record)


def _way(flags: Flags, script: PlayScript | None) -> Queueing | Creating | Joining:
    if flags.join is not None or flags.resume:
        why = "is for a new game. One that you join has its own."
        flags.refuse((*_TABLE, "clock", "listed", "pool", "fill_after"), why)
        return Joining(flags.join)
    set_up = _with_set_up(flags, script)
    solo = set_up.game_rules().solo
    if solo and flags.matchmake:
        raise SetiError("a solo game needs no queue. Leave out --matchmake.")
    if flags.create or solo or (set_up.bots and not flags.matchmake):
        flags.refuse(("fill_after",), "is for the queue. Seat bots with --bots.")
        flags.refuse(("pool",), "is for the queue. A game that you create is never rated.")
        seats = _seating(set_up, 1, 2, fill=None)
        if any(parse_spec(bot).options for bot in seats if bot):
            raise SetiError(
                "a server's own bots take no options. Leave them out, or leave the seat open and"
                " fill it by `seti bot BOT --join CODE`."
            )
        return Creating(
            seats=[bot and bot.lower() for bot in seats],
            own_seat=set_up.seat or 0,
            rules=set_up.game_rules(),
            species=set_up.species,
            seed=set_up.seed,
            clock=flags.clock,
            listed=flags.listed,
        )
    chosen = ("seat", "bots", "species", "seed", "listed")
    flags.refuse(chosen, "can't be chosen in the queue. Make your own game with --create.")
    if flags.pool is not None:
        set_up.refuse(("rules", "clock"), "can't go with --pool, which has its own.")
    sizes = (2, 3, 4) if set_up.players is None else (table_size(set_up.players),)
    rules = set_up.rules or "house"
    by_hand = script is None and flags.pool is None and is_typed_by_hand()
    clock = flags.clock or (PERSONS_CLOCK if by_hand else QUEUE_CLOCK)
    return Queueing(sizes, rules, clock, flags.pool, flags.fill_after, not flags.matchmake)
