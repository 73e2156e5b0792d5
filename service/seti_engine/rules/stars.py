"""The signal targets: eight stars, and the 'Oumuamua tile. Marking them, and completing them."""

from dataclasses import dataclass

from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_COMPLETE_SECTOR
from seti.v1.steps_pb2 import OCCURRENCE_KIND_SIGNAL, SCRIPT_KIND_STAR
from seti_engine import pieces
from seti_engine.game import Game
from seti_engine.pieces import (
    BLACK,
    BLUE,
    DATA,
    EXOFOSSIL,
    OUMUAMUA,
    PINK_TRACE,
    POINT,
    PUBLICITY,
    RED,
    YELLOW,
    SectorColour,
    Star,
)
from seti_engine.rules.missions import occur
from seti_engine.rules.resources import Points, gain, reward
from seti_engine.rules.traces import Trace
from seti_engine.script import Decision, Effect, Script
from seti_engine.wire import action, events

TILE_SLOTS = (1, 0, 2)
_MARKED = events("signal_marked", "sector", "on_tile", "star")


@dataclass(frozen=True, slots=True)
class StarFacts:
    name: str
    colour: SectorColour
    slots: tuple[int, ...]
    """The points for each data slot."""
    first_win: Script
    later_win: Script


def _star(
    star: Star, name: str, colour: SectorColour, slots: int, first: list[Effect], later: Effect
) -> tuple[Star, StarFacts]:
    first_win = Script(SCRIPT_KIND_STAR, star, first, "signals")
    later_win = Script(SCRIPT_KIND_STAR, star, [later], "signals", part=1)
    return star, StarFacts(name, colour, (0, 2, *[0] * (slots - 2)), first_win, later_win)


_PINK = Trace(PINK_TRACE)
STARS = dict(
    [
        _star(pieces.VEGA, "Vega", BLACK, 4, [Points(2), _PINK], Points(5)),
        _star(pieces.PROCYON, "Procyon", BLUE, 5, [_PINK], Points(3)),
        _star(pieces.BARNARDS_STAR, "Barnard's Star", RED, 5, [_PINK], Points(3)),
        _star(pieces.SIRIUS_A, "Sirius A", BLUE, 6, [_PINK], _PINK),
        _star(pieces.PROXIMA_CENTAURI, "Proxima Centauri", RED, 6, [_PINK], _PINK),
        _star(pieces.KEPLER_22, "Kepler-22", YELLOW, 5, [_PINK], Points(3)),
        _star(pieces.BETA_PICTORIS, "Beta Pictoris", BLACK, 5, [Points(3), _PINK], _PINK),
        _star(pieces.VIRGINIS_61, "61 Virginis", YELLOW, 6, [_PINK], _PINK),
    ]
)
SECTOR_BOARDS = (
    (pieces.VEGA, pieces.PROCYON),
    (pieces.BARNARDS_STAR, pieces.SIRIUS_A),
    (pieces.PROXIMA_CENTAURI, pieces.KEPLER_22),
    (pieces.BETA_PICTORIS, pieces.VIRGINIS_61),
)


def colour_of(game: Game, sector: int) -> SectorColour:
    return STARS[game.table.sectors[sector].star].colour


def tile_sector(game: Game) -> int | None:
    return game.layout.sector_of(OUMUAMUA) if game.table.solar_system.oumuamua else None


def signals_in(game: Game, sector: int) -> int:
    """The acting seat's signals in a sector, those on the 'Oumuamua tile included (OUM-9)."""
    count = game.table.sectors[sector].signals[:].count(game.seat)
    if sector == tile_sector(game):
        count += game.table.oumuamua_signals[:].count(game.seat)
    return count


def mark_signal(game: Game, sector: int, *, on_tile: bool, with_data: bool = True) -> None:
    table = game.table
    star = table.sectors[sector].star
    signals = table.oumuamua_signals if on_tile else table.sectors[sector].signals
    slots = TILE_SLOTS if on_tile else STARS[star].slots
    slot = len(signals)
    signals.append(game.seat)
    game.events.append(_MARKED(game.seat, sector, on_tile, star))
    if slot < len(slots):
        if with_data:
            gain(game, DATA, 1)
        if slots[slot]:
            gain(game, POINT, slots[slot], "signals")
    if slot == len(slots) - 1:
        game.turn.sector_filled = True
    occur(game, OCCURRENCE_KIND_SIGNAL, STARS[star].colour)


class CompleteSectors(Decision):
    """The last part of a main action (SIGNAL-2). Nothing else in the game marks signals."""

    prompt = PROMPT_KIND_COMPLETE_SECTOR

    def waits(self, game: Game) -> bool:
        return game.turn.sector_filled

    def choices(self, game: Game) -> list[bytes]:
        table = game.table
        if not game.turn.sector_filled:
            return []
        full = [
            action("complete_sector", sector=number)
            for number, sector in enumerate(table.sectors)
            if len(sector.signals) >= len(STARS[sector.star].slots)
        ]
        if len(table.oumuamua_signals) >= len(TILE_SLOTS):
            sector = game.layout.sector_of(OUMUAMUA)
            full.append(action("complete_sector", sector=sector, on_tile=True))
        return full

    def choose(self, game: Game, action: Action) -> None:
        game.turn.sector_filled = len(self.choices(game)) > 1
        game.again()
        if action.complete_sector.on_tile:
            _complete_tile(game, action.complete_sector.sector)
        else:
            _complete_star(game, action.complete_sector.sector)


def _complete_star(game: Game, number: int) -> None:
    sector = game.table.sectors[number]
    signals = sector.signals[:]
    latest_first = list(dict.fromkeys(reversed(signals)))
    # The sort is stable, so a tie goes to whoever marked last.
    winner, *others = sorted(latest_first, key=signals.count, reverse=True)
    game.act_as(winner)
    game.tell("sector_completed", sector=number, star=sector.star)
    _give_each(game, signals, PUBLICITY)
    sector.signals[:] = others[:1]
    sector.wins.append(winner)
    game.act_as(winner)
    star = STARS[sector.star]
    reward(game, star.first_win if len(sector.wins) == 1 else star.later_win)


def _complete_tile(game: Game, sector: int) -> None:
    table = game.table
    game.announce("sector_completed", sector=sector, on_tile=True, star=table.sectors[sector].star)
    _give_each(game, table.oumuamua_signals[:], EXOFOSSIL)
    del table.oumuamua_signals[:]


def _give_each(game: Game, seats: list[int], resource: pieces.Resource) -> None:
    for seat in game.clockwise():
        if seat in seats:
            game.act_as(seat)
            gain(game, resource, 1)
