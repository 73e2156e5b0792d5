"""Effects that mark signals. Each says which sectors are open, as a set with bit s for sector s."""

from collections.abc import Callable, Sequence
from functools import cache

from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_SIGNAL
from seti.v1.events_pb2 import DISCARD_REASON_SIGNAL
from seti.v1.state_pb2 import (
    PROMPT_KIND_PROBE,
    PROMPT_KIND_SECTOR,
    PROMPT_KIND_SIGNAL,
    PROMPT_KIND_SIGNAL_CARD,
)
from seti.v1.steps_pb2 import PROCEDURE_SIGNALS, SCRIPT_KIND_CARD, Step
from seti_engine.card import CARDS
from seti_engine.game import Game
from seti_engine.pieces import Body, SectorColour, Star, body_name, colour_name
from seti_engine.rules import deck
from seti_engine.rules.probes import AtOneProbe, piece_spaces
from seti_engine.rules.stars import STARS, mark_signal, tile_sector
from seti_engine.script import Decision, Do, Effect, procedure
from seti_engine.solar_system import SECTORS, SPACES
from seti_engine.wire import action, by_card

EVERY_SECTOR = (1 << SECTORS) - 1
SIGNAL_CARD = by_card("signal_card")


def only(sector: int) -> int:
    return 1 << sector % SECTORS


def _of_colour(game: Game, colour: SectorColour) -> int:
    sectors = enumerate(game.table.sectors[:])
    return sum(1 << number for number, sector in sectors if STARS[sector.star].colour == colour)


def signal_options(game: Game, sectors: int) -> list[bytes]:
    return [*_signal_options(sectors, tile_sector(game))]


@cache
def _signal_options(sectors: int, tile: int | None) -> Sequence[bytes]:
    options = [action("mark_signal", sector=each) for each in range(SECTORS) if sectors >> each & 1]
    if tile is not None and sectors >> tile & 1:
        options.append(action("mark_signal", sector=tile, on_tile=True))
    return tuple(options)


def mark_for(game: Game, step: Step, action: Action, *, with_data: bool = True) -> None:
    """Mark the chosen signal as a part of `step`, whose card may count it later."""
    sector, on_tile = action.mark_signal.sector, action.mark_signal.on_tile
    if step.script == SCRIPT_KIND_CARD:
        step.signals.add(sector=sector, on_tile=on_tile)
    mark_signal(game, sector, on_tile=on_tile, with_data=with_data)


def owe_signals(game: Game, signals: Sequence[int], *, with_data: bool = True) -> None:
    """Have the acting seat mark these signals next, in any order, for the current step."""
    step = game.push(_SIGNALS, game.step.card)
    step.signals_due.extend(signals)
    step.without_data = not with_data


def discard_for_signal(game: Game, card: int) -> None:
    """Use a card of the row, which is not refilled yet (SCAN-2), or of the hand."""
    if card in game.table.row[:]:
        game.table.row.remove(card)
    else:
        deck.remove_from_hand(game, card)
    _signal_by(game, card)


def _signal_by(game: Game, card: int) -> None:
    deck.discard(game, card, DISCARD_REASON_SIGNAL)
    owe_signals(game, [_of_colour(game, CARDS[card].sector)])


class _MarkDue(Decision):
    prompt = PROMPT_KIND_SIGNAL

    def choices(self, game: Game) -> list[bytes]:
        sectors = 0
        for due in game.step.signals_due[:]:
            sectors |= due
        return signal_options(game, sectors)

    def choose(self, game: Game, action: Action) -> None:
        due = game.step.signals_due
        due.remove(next(each for each in due if each & only(action.mark_signal.sector)))
        if due:
            game.again()
        mark_for(game, game.steps[-2], action, with_data=not game.step.without_data)


_SIGNALS = procedure(PROCEDURE_SIGNALS, _MarkDue())


def _marking(count: int, where: str, with_data: bool = True) -> str:
    signals = "a signal" if count == 1 else f"{count} signals"
    return f"mark {signals} {where}{'' if with_data else ', for no data'}"


class Signals(Effect):
    kind = EFFECT_KIND_SIGNAL

    def __init__(
        self, where: str, sectors: Callable[[Game], int], count: int = 1, with_data: bool = True
    ) -> None:
        self.sectors = sectors
        self.count = count
        self.with_data = with_data
        self.text = _marking(count, where, with_data)

    def run(self, game: Game) -> None:
        owe_signals(game, [self.sectors(game)] * self.count, with_data=self.with_data)


def Signal(colour: SectorColour | None = None, *, with_data: bool = True) -> Signals:
    if colour is None:
        return Signals("in any sector", lambda game: EVERY_SECTOR)
    where = f"in a {colour_name(colour)} sector"
    return Signals(where, lambda game: _of_colour(game, colour), with_data=with_data)


def SignalAt(planet: Body, count: int = 1) -> Signals:
    where = f"in the sector of {body_name(planet)}"
    return Signals(where, lambda game: only(game.layout.sector_of(planet)), count)


def SignalAtStar(star: Star, count: int = 1) -> Signals:
    def sectors(game: Game) -> int:
        return only([sector.star for sector in game.table.sectors].index(star))

    return Signals(f"in the sector of {STARS[star].name}", sectors, count)


class SignalsInOneSector(Decision):
    kind = EFFECT_KIND_SIGNAL
    prompt = PROMPT_KIND_SECTOR

    def __init__(self, count: int) -> None:
        self.count = count
        self.text = _marking(count, "in one sector of your choice")

    def choices(self, game: Game) -> list[bytes]:
        return [action("choose_sector", sector=sector) for sector in range(SECTORS)]

    def choose(self, game: Game, action: Action) -> None:
        owe_signals(game, [only(action.choose_sector.sector)] * self.count)


class _SignalFromCards(Decision):
    kind = EFFECT_KIND_SIGNAL
    prompt = PROMPT_KIND_SIGNAL_CARD
    volatile = True

    def choose(self, game: Game, action: Action) -> None:
        discard_for_signal(game, action.signal_card.card)


def _for_signals(count: int, source: str) -> str:
    if count == 1:
        return f"a card from {source} for a signal of its colour"
    return f"{count} cards from {source}, each for a signal of its colour"


class SignalFromRow(_SignalFromCards):
    def __init__(self, count: int = 1) -> None:
        self.count = count
        self.text = f"discard {_for_signals(count, 'the row')}"

    def operations(self) -> Sequence[Effect]:
        return (*[self] * self.count, Do(deck.refill_row))

    def choices(self, game: Game) -> list[bytes]:
        return [SIGNAL_CARD[card] for card in game.table.row[:]]


class SignalFromHand(_SignalFromCards):
    optional = True

    def __init__(self, count: int = 1) -> None:
        self.count = count
        self.text = f"you may discard {'up to ' * (count > 1)}{_for_signals(count, 'your hand')}"

    def operations(self) -> Sequence[Effect]:
        return [SignalFromHand(left) for left in range(self.count, 0, -1)]

    def choices(self, game: Game) -> list[bytes]:
        return [SIGNAL_CARD[card] for card in game.hand[:]]

    def skip(self, game: Game) -> None:
        game.step.position += self.count - 1


class SignalFromDeck(Effect):
    kind = EFFECT_KIND_SIGNAL

    def __init__(self, count: int) -> None:
        self.count = count
        self.text = f"discard {_for_signals(count, 'the top of the deck')}"

    def operations(self) -> Sequence[Effect]:
        return [self] * self.count

    def run(self, game: Game) -> None:
        if card := deck.top_card(game):
            _signal_by(game, card)


class SignalAtProbe(AtOneProbe):
    kind = EFFECT_KIND_SIGNAL

    def __init__(self, count: int = 1, *, with_data: bool = True) -> None:
        self.count = count
        self.with_data = with_data
        self.text = _marking(count, "in the sector of one of your probes", with_data)

    def resolve(self, game: Game, space: int) -> None:
        owe_signals(game, [only(space)] * self.count, with_data=self.with_data)


class SignalsAroundProbe(AtOneProbe):
    kind = EFFECT_KIND_SIGNAL
    text = _marking(1, "in the sector of one of your probes, and one in each sector next to it")

    def resolve(self, game: Game, space: int) -> None:
        owe_signals(game, [only(space - 1), only(space), only(space + 1)])


class SignalsAtAnyProbes(Decision):
    kind = EFFECT_KIND_SIGNAL
    prompt = PROMPT_KIND_PROBE
    optional = True
    volatile = True

    def __init__(self, most: int) -> None:
        self.most = most
        self.text = f"mark a signal in the sector of each of up to {most} probes, of any players"

    def choices(self, game: Game) -> list[bytes]:
        chosen = game.step.probes[:]
        if len(chosen) == self.most:
            return []
        return [
            action("choose_probe", seat=seat, space=space)
            for seat, spaces in enumerate(map(piece_spaces, game.players))
            for space in sorted(set(spaces))
            if spaces.count(space) > chosen.count(SPACES * seat + space)
        ]

    def choose(self, game: Game, action: Action) -> None:
        game.step.probes.append(SPACES * action.choose_probe.seat + action.choose_probe.space)
        # Otherwise a chosen probe could move on, and be chosen again.
        game.step.locked = True
        game.again()

    def skip(self, game: Game) -> None:
        if game.step.probes:
            game.step.locked = game.locked = False
            owe_signals(game, [only(probe) for probe in game.step.probes])
