"""The signal targets: eight stars, and the 'Oumuamua tile. Marking them, and completing them."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..causes import Cause
from ..core import Context, Effect, Quantity, Script
from ..decisions import Decision
from ..pieces import BLACK, BLUE, PINK_TRACE, RED, YELLOW
from ..state import Sector, each, replace
from .resources import Exofossils, Points, Publicity, gain, lose_expiring_moves, reward
from .traces import Trace
from .triggers import occur

TILE_SLOTS: Final = [1, 0, 2]
TILE_REWARD: Final = Exofossils(1)
SECTOR_REWARD: Final = Publicity(1)


class Star:
    def __init__(
        self, star: e.Star, colour: e.SectorColour, slots: int, first: list[Effect], later: Effect
    ) -> None:
        self.star: Final = star
        self.colour: Final = colour
        self.slots: Final = [0, 2] + [0] * (slots - 2)
        """The points for each data slot."""
        self.first_win: Final = Script(e.SCRIPT_KIND_STAR, star, first, causes.SECTOR[star])
        self.later_win: Final = Script(e.SCRIPT_KIND_STAR, star, [later], causes.SECTOR[star], 1)


_PINK: Final = Trace(PINK_TRACE)
STARS: Final = {
    facts.star: facts
    for facts in [
        Star(e.STAR_VEGA, BLACK, 4, [Points(2), _PINK], Points(5)),
        Star(e.STAR_PROCYON, BLUE, 5, [_PINK], Points(3)),
        Star(e.STAR_BARNARDS_STAR, RED, 5, [_PINK], Points(3)),
        Star(e.STAR_SIRIUS_A, BLUE, 6, [_PINK], _PINK),
        Star(e.STAR_PROXIMA_CENTAURI, RED, 6, [_PINK], _PINK),
        Star(e.STAR_KEPLER_22, YELLOW, 5, [_PINK], Points(3)),
        Star(e.STAR_BETA_PICTORIS, BLACK, 5, [Points(3), _PINK], _PINK),
        Star(e.STAR_61_VIRGINIS, YELLOW, 6, [_PINK], _PINK),
    ]
}
SECTOR_BOARDS: Final = [
    (e.STAR_VEGA, e.STAR_PROCYON),
    (e.STAR_BARNARDS_STAR, e.STAR_SIRIUS_A),
    (e.STAR_PROXIMA_CENTAURI, e.STAR_KEPLER_22),
    (e.STAR_BETA_PICTORIS, e.STAR_61_VIRGINIS),
]
NO_SECTOR: Final = -1


def colour_of(game: Context, sector: int) -> e.SectorColour:
    return STARS[game.table.sectors[sector].star].colour


def tile_sector(game: Context) -> int:
    if game.table.solar_system.oumuamua:
        return game.layout().sector_of(e.BODY_OUMUAMUA)
    return NO_SECTOR


def signals_in(game: Context, sector: int) -> int:
    """The acting seat's signals in a sector, those on the 'Oumuamua tile included (OUM-9)."""
    count = game.table.sectors[sector].signals[:].count(game.seat)
    if sector == tile_sector(game):
        count += each(game.table.oumuamua_signals).count(game.seat)
    return count


def mark_signal(game: Context, number: int, on_tile: bool, with_data: bool) -> None:
    table = game.table
    sector = table.sectors[number]
    star = STARS[sector.star]
    lose_expiring_moves(game)
    if on_tile:
        slots, slot, cause = TILE_SLOTS, len(table.oumuamua_signals), causes.TILE_SIGNAL
        table.oumuamua_signals.append(game.seat)
    else:
        signals = [*sector.signals[:], game.seat]
        slots, slot, cause = star.slots, len(signals) - 1, causes.SIGNAL[star.star]
        replace(table.sectors, number, Sector(star=star.star, signals=signals, wins=sector.wins[:]))
    if game.recording:
        game.events.append(events.signal_marked(game.seat, number, on_tile, star.star))
    if slot < len(slots):
        if with_data:
            gain(game, e.RESOURCE_DATA, 1, cause)
        if slots[slot]:
            gain(game, e.RESOURCE_POINT, slots[slot], cause)
    if slot == len(slots) - 1:
        game.turn.sector_filled = True
    occur(game, e.OCCURRENCE_KIND_SIGNAL, star.colour)


def ranking(signals: list[int]) -> list[int]:
    """The seats with signals at a star: most signals first, and among equals the latest."""
    latest_first = list(dict.fromkeys(reversed(signals)))
    return sorted(latest_first, key=signals.count, reverse=True)


class CompleteSectors(Decision):
    """The last part of a main action (SIGNAL-2). Nothing else in the game marks signals."""

    prompt = e.PROMPT_KIND_COMPLETE_SECTOR

    def waits(self, game: Context) -> bool:
        return game.turn.sector_filled

    def remaining(self, game: Context) -> int:
        return len(self.choices(game))

    def choices(self, game: Context) -> list[Option]:
        if not game.turn.sector_filled:
            return []
        table = game.table
        full = [
            game.actions.complete_sector[number]
            for number, sector in enumerate(each(table.sectors))
            if len(sector.signals) >= len(STARS[sector.star].slots)
        ]
        if len(table.oumuamua_signals) >= len(TILE_SLOTS):
            full.append(game.actions.complete_tile[tile_sector(game)])
        return full

    def choose(self, game: Context, option: Option) -> None:
        game.turn.sector_filled = len(self.choices(game)) > 1
        game.again()
        if option.on_tile:
            _complete_tile(game, option.sector)
        else:
            _complete_star(game, option.sector)


def _complete_star(game: Context, number: int) -> None:
    sector = game.table.sectors[number]
    star, signals = STARS[sector.star], list(sector.signals)
    seats = ranking(signals)
    wins = [*sector.wins, seats[0]]
    if game.recording:
        game.events.append(events.sector_completed(seats[0], number, False, star.star))
    _give_each(game, signals, SECTOR_REWARD, causes.SECTOR[star.star])
    replace(game.table.sectors, number, Sector(star=star.star, signals=seats[1:2], wins=wins))
    game.act_as(seats[0])
    if game.solo is not None:
        occur(game, e.OCCURRENCE_KIND_WIN, star.colour)
    reward(game, star.first_win if len(wins) == 1 else star.later_win)


def _complete_tile(game: Context, sector: int) -> None:
    table = game.table
    if game.recording:
        game.events.append(events.sector_completed(None, sector, True, table.sectors[sector].star))
    _give_each(game, each(table.oumuamua_signals), TILE_REWARD, causes.TILE_COMPLETED)
    table.oumuamua_signals.clear()


def _give_each(game: Context, seats: list[int], amount: Quantity, cause: Cause) -> None:
    for seat in game.clockwise(game.turn.seat):
        if seat in seats:
            game.act_as(seat)
            gain(game, amount.resource, amount.count, cause)
