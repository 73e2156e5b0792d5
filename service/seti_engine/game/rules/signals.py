"""Effects that mark signals. Each says which sectors are open, as a set with bit s for sector s."""

from collections.abc import Sequence
from typing import Final

from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, procedure
from ..decisions import Decision, Do
from ..solar_system import SECTORS, SPACES
from ..state import MarkedSignal, Step, each
from . import deck
from .hand import options_for
from .probes import AtOneProbe, piece_spaces
from .stars import NO_SECTOR, STARS, mark_signal, tile_sector

EVERY_SECTOR: Final = (1 << SECTORS) - 1
AROUND: Final = [-1, 0, 1]
"""A sector and those next to it, as offsets."""


def only(sector: int) -> int:
    return 1 << sector % SECTORS


def _of_colour(game: Context, colour: e.SectorColour) -> int:
    sectors = 0
    for number, sector in enumerate(each(game.table.sectors)):
        if STARS[sector.star].colour == colour:
            sectors |= 1 << number
    return sectors


def signal_options(game: Context, sectors: int) -> list[Option]:
    options = []
    for option in game.actions.mark_signal:
        if sectors >> option.sector & 1:
            options.append(option)
    tile = tile_sector(game)
    if tile != NO_SECTOR and sectors >> tile & 1:
        options.append(game.actions.mark_signal_on_tile[tile])
    return options


def mark_for(game: Context, step: Step, option: Option, with_data: bool) -> None:
    """Mark the chosen signal as a part of `step`, whose card may count it later."""
    if step.script == e.SCRIPT_KIND_CARD:
        step.signals.append(MarkedSignal(sector=option.sector, on_tile=option.on_tile))
    mark_signal(game, option.sector, option.on_tile, with_data)


def owe_signals(game: Context, signals: list[int], with_data: bool = True) -> None:
    """Have the acting seat mark these signals next, in any order, for the current step."""
    step = game.push(SIGNALS, game.step.card)
    step.signals_due.extend(signals)
    step.without_data = not with_data


def discard_for_signal(game: Context, card: int) -> None:
    """Use a card of the row, which is not refilled yet (SCAN-2), or of the hand."""
    if card in each(game.table.row):
        deck.remove_from_row(game, card)
    else:
        deck.remove_from_hand(game, card)
    _signal_by(game, card)


def _signal_by(game: Context, card: int) -> None:
    deck.discard(game, card, e.DISCARD_REASON_SIGNAL)
    owe_signals(game, [_of_colour(game, game.cards[card].sector)])


def open_sectors(step: Step) -> int:
    sectors = 0
    for due in each(step.signals_due):
        sectors |= due
    return sectors


class MarkDue(Decision):
    prompt = e.PROMPT_KIND_SIGNAL

    def remaining(self, game: Context) -> int:
        below, count = game.steps[-2], len(game.step.signals_due)
        for operation in game.script_of(below).operations[below.position :]:
            if isinstance(operation, Signals):
                count += operation.count
            elif isinstance(operation, (SignalFromDeck, SignalFromRow)):
                count += 1
            else:
                break
        return count

    def choices(self, game: Context) -> list[Option]:
        return signal_options(game, open_sectors(game.step))

    def choose(self, game: Context, option: Option) -> None:
        step = game.step
        for index, due in enumerate(each(step.signals_due)):
            if due & only(option.sector):
                del step.signals_due[index]
                break
        if step.signals_due:
            game.again()
        mark_for(game, game.steps[-2], option, not step.without_data)


SIGNALS: Final = procedure(e.PROCEDURE_SIGNALS, None, MarkDue())


class Signals(Effect):
    """Signals whose sectors follow from the table."""

    def __init__(self, count: int = 1, with_data: bool = True) -> None:
        self.count: Final = count
        self.with_data: Final = with_data

    def sectors(self, game: Context) -> int:
        raise NotImplementedError

    def run(self, game: Context) -> None:
        owe_signals(game, [self.sectors(game)] * self.count, self.with_data)


class Signal(Signals):
    """In a sector of one colour, or in any."""

    def __init__(
        self, colour: e.SectorColour = e.SECTOR_COLOUR_UNSPECIFIED, *, with_data: bool = True
    ) -> None:
        super().__init__(1, with_data)
        self.colour: Final = colour

    def sectors(self, game: Context) -> int:
        return _of_colour(game, self.colour) if self.colour else EVERY_SECTOR


class SignalAt(Signals):
    def __init__(self, planet: e.Body, count: int = 1) -> None:
        super().__init__(count)
        self.planet: Final = planet

    def sectors(self, game: Context) -> int:
        return only(game.layout().sector_of(self.planet))


class SignalAtStar(Signals):
    def __init__(self, star: e.Star, count: int = 1) -> None:
        super().__init__(count)
        self.star: Final = star

    def sectors(self, game: Context) -> int:
        return only([sector.star for sector in each(game.table.sectors)].index(self.star))


class SignalsInOneSector(Decision):
    prompt = e.PROMPT_KIND_SECTOR

    def __init__(self, count: int) -> None:
        self.count: Final = count

    def choices(self, game: Context) -> list[Option]:
        return game.actions.choose_sector.copy()

    def choose(self, game: Context, option: Option) -> None:
        owe_signals(game, [only(option.sector)] * self.count)


class _SignalFromCards(Decision):
    prompt = e.PROMPT_KIND_SIGNAL_CARD
    volatile = True

    def __init__(self, count: int = 1) -> None:
        self.count: Final = count

    def choose(self, game: Context, option: Option) -> None:
        discard_for_signal(game, option.card)


class SignalFromRow(_SignalFromCards):
    def operations(self) -> Sequence[Effect]:
        return (*[self] * self.count, Do(deck.refill_row))

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.table.row, game.actions.signal_card)


class SignalFromHand(_SignalFromCards):
    optional = True

    def operations(self) -> Sequence[Effect]:
        return [SignalFromHand(left) for left in range(self.count, 0, -1)]

    def choices(self, game: Context) -> list[Option]:
        return options_for(game.hand, game.actions.signal_card)

    def skip(self, game: Context) -> None:
        game.step.position += self.count - 1


class SignalFromDeck(Effect):
    def __init__(self, count: int) -> None:
        self.count: Final = count

    def operations(self) -> Sequence[Effect]:
        return [self] * self.count

    def run(self, game: Context) -> None:
        if card := deck.top_card(game):
            _signal_by(game, card)


class SignalAtProbe(AtOneProbe):
    def __init__(self, count: int = 1, *, with_data: bool = True) -> None:
        self.count: Final = count
        self.with_data: Final = with_data

    def resolve(self, game: Context, space: int) -> None:
        owe_signals(game, [only(space)] * self.count, self.with_data)


class SignalsAroundProbe(AtOneProbe):
    def resolve(self, game: Context, space: int) -> None:
        owe_signals(game, [only(space + offset) for offset in AROUND])


class SignalsAtAnyProbes(Decision):
    prompt = e.PROMPT_KIND_PROBE
    optional = True
    volatile = True

    def __init__(self, most: int) -> None:
        self.most: Final = most

    def remaining(self, game: Context) -> int:
        return self.most - len(game.step.probes)

    def choices(self, game: Context) -> list[Option]:
        chosen = each(game.step.probes)
        options: list[Option] = []
        if len(chosen) < self.most:
            for seat, player in enumerate(each(game.players)):
                spaces = piece_spaces(player)
                for space in sorted(set(spaces)):
                    if spaces.count(space) > chosen.count(SPACES * seat + space):
                        options.append(game.actions.choose_probe[seat][space])
        return options

    def choose(self, game: Context, option: Option) -> None:
        game.step.probes.append(SPACES * option.seat + option.space)
        # Otherwise a chosen probe could move on, and be chosen again.
        game.step.locked = True
        game.again()

    def skip(self, game: Context) -> None:
        if game.step.probes:
            game.step.locked = game.locked = False
            owe_signals(game, [only(probe) for probe in each(game.step.probes)])
