"""The scan, with the telescope techs."""

from collections.abc import Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity
from ..decisions import Decision, Do
from ..state import each
from . import signals
from .deck import refill_row
from .hand import options_for
from .probes import can_launch, launch
from .resources import Energy, Move, Publicity, can_pay, gain, pay
from .signals import only
from .triggers import occur

PLANET_SIGNAL_PRICE: Final = Publicity(1)
LAUNCH_PRICE: Final = Energy(1)
MOVE_GAIN: Final = Move(1)
_EXTRAS: Final = {
    e.TECH_TELESCOPE_PLANET: e.SCAN_PART_PLANET,
    e.TECH_TELESCOPE_HAND: e.SCAN_PART_HAND,
    e.TECH_TELESCOPE_LAUNCH: e.SCAN_PART_LAUNCH,
}
_EARTH: Final = 1 << e.SCAN_PART_EARTH
_ROW: Final = 1 << e.SCAN_PART_ROW
_PLANET: Final = 1 << e.SCAN_PART_PLANET
_HAND: Final = 1 << e.SCAN_PART_HAND
_LAUNCH: Final = 1 << e.SCAN_PART_LAUNCH


def signal_planet(venus_signal: bool) -> e.Body:
    return e.BODY_VENUS if venus_signal else e.BODY_MERCURY


def telescope_cost(option: Option) -> list[Quantity]:
    if option.use == e.TELESCOPE_USE_PLANET_SIGNAL:
        return [PLANET_SIGNAL_PRICE]
    return [LAUNCH_PRICE] if option.use == e.TELESCOPE_USE_LAUNCH else []


class Scan(Decision):
    prompt = e.PROMPT_KIND_SCAN

    def operations(self) -> Sequence[Effect]:
        return (Do(start_scan), self, Do(_finish))

    def waits(self, game: Context) -> bool:
        return bool(_parts_left(game) & ~_EARTH)

    def remaining(self, game: Context) -> int:
        left = _parts_left(game)
        return (left & ~_HAND if game.table.rules.hand_signal_instead else left).bit_count()

    def options(self, game: Context) -> list[Option]:
        left, player, actions = _parts_left(game), game.player, game.actions
        options: list[Option] = []
        if left & _EARTH:
            earth = game.layout().sector_of(e.BODY_EARTH)
            sectors = only(earth)
            if e.TECH_TELESCOPE_ADJACENT in each(player.techs):
                sectors |= only(earth - 1) | only(earth + 1)
            options = signals.signal_options(game, sectors)
        if left & _ROW:
            options.extend(options_for(game.table.row, actions.signal_card))
        may_end = not options
        if left & _HAND:
            options.extend(options_for(game.hand, actions.signal_card))
        if left & _PLANET and can_pay(game, PLANET_SIGNAL_PRICE):
            options.append(actions.use_telescope[e.TELESCOPE_USE_PLANET_SIGNAL])
        if left & _LAUNCH:
            if can_pay(game, LAUNCH_PRICE) and can_launch(player):
                options.append(actions.use_telescope[e.TELESCOPE_USE_LAUNCH])
            options.append(actions.use_telescope[e.TELESCOPE_USE_MOVE])
        if may_end:
            options.append(actions.skip)
        return options

    def choose(self, game: Context, option: Option) -> None:
        game.again()
        done, rules = game.step.scan_parts, game.table.rules
        if option.kind == e.MARK_SIGNAL:
            done.append(e.SCAN_PART_EARTH)
            signals.mark_for(game, game.step, option, True)
            return
        if option.kind == e.SIGNAL_CARD:
            as_row = rules.hand_signal_instead or option.card in each(game.table.row)
            done.append(e.SCAN_PART_ROW if as_row else e.SCAN_PART_HAND)
            signals.discard_for_signal(game, option.card)
            return
        at_planet = option.use == e.TELESCOPE_USE_PLANET_SIGNAL
        done.append(e.SCAN_PART_PLANET if at_planet else e.SCAN_PART_LAUNCH)
        cause = causes.TECH[e.TECH_TELESCOPE_PLANET if at_planet else e.TECH_TELESCOPE_LAUNCH]
        for cost in telescope_cost(option):
            pay(game, cost.resource, cost.count, cause)
        if at_planet:
            planet = signal_planet(rules.venus_signal)
            signals.owe_signals(game, [only(game.layout().sector_of(planet))])
        elif option.use == e.TELESCOPE_USE_LAUNCH:
            launch(game)
        else:
            gain(game, MOVE_GAIN.resource, MOVE_GAIN.count, cause)


def _parts_left(game: Context) -> int:
    """A set, with a bit for each ScanPart."""
    left = _EARTH | _ROW
    for tech in each(game.player.techs):
        if tech in _EXTRAS:
            left |= 1 << _EXTRAS[tech]
    for part in each(game.step.scan_parts):
        left &= ~(1 << part)
    if left & _HAND and not left & _ROW and game.table.rules.hand_signal_instead:
        left &= ~_HAND
    return left


def start_scan(game: Context) -> None:
    if game.recording:
        game.events.append(events.scan_started(game.seat))


def _finish(game: Context) -> None:
    refill_row(game)
    occur(game, e.OCCURRENCE_KIND_SCAN)
