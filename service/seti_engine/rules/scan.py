"""The scan, with the telescope techs."""

from collections.abc import Sequence

from seti.v1 import actions_pb2 as uses
from seti.v1 import components_pb2 as pb
from seti.v1 import steps_pb2 as steps
from seti.v1.actions_pb2 import Action
from seti.v1.catalog_pb2 import EFFECT_KIND_SCAN
from seti.v1.state_pb2 import PROMPT_KIND_SCAN
from seti_engine.game import Game
from seti_engine.pieces import EARTH, MERCURY, MOVE, VENUS
from seti_engine.rules import signals
from seti_engine.rules.deck import refill_row
from seti_engine.rules.missions import occur
from seti_engine.rules.probes import can_launch, launch
from seti_engine.rules.resources import Energy, Gain, Publicity, gain
from seti_engine.rules.signals import SIGNAL_CARD, only
from seti_engine.script import Decision, Do, Effect
from seti_engine.wire import SKIP, action

TELESCOPE_PRICES: dict[int, Gain] = {
    uses.TELESCOPE_USE_PLANET_SIGNAL: Publicity(1),
    uses.TELESCOPE_USE_LAUNCH: Energy(1),
}
_PLANET_SIGNAL = action("use_telescope", use=uses.TELESCOPE_USE_PLANET_SIGNAL)
_LAUNCH = action("use_telescope", use=uses.TELESCOPE_USE_LAUNCH)
_MOVE = action("use_telescope", use=uses.TELESCOPE_USE_MOVE)
_EXTRAS = {
    pb.TECH_TELESCOPE_PLANET: steps.SCAN_PART_PLANET,
    pb.TECH_TELESCOPE_HAND: steps.SCAN_PART_HAND,
    pb.TECH_TELESCOPE_LAUNCH: steps.SCAN_PART_LAUNCH,
}


class Scan(Decision):
    kind = EFFECT_KIND_SCAN
    prompt = PROMPT_KIND_SCAN
    text = "scan"

    def operations(self) -> Sequence[Effect]:
        return (Do(lambda game: game.tell("scan_started")), self, Do(_finish))

    def waits(self, game: Game) -> bool:
        return any(part != steps.SCAN_PART_EARTH for part in _parts_left(game))

    def options(self, game: Game) -> list[bytes]:
        left, player, table = _parts_left(game), game.player, game.table
        options = []
        if steps.SCAN_PART_EARTH in left:
            earth = game.layout.sector_of(EARTH)
            sectors = only(earth)
            if pb.TECH_TELESCOPE_ADJACENT in player.techs[:]:
                sectors |= only(earth - 1) | only(earth + 1)
            options += signals.signal_options(game, sectors)
        if steps.SCAN_PART_ROW in left:
            options += [SIGNAL_CARD[card] for card in table.row[:]]
        may_end = not options
        if steps.SCAN_PART_HAND in left:
            options += [SIGNAL_CARD[card] for card in game.hand[:]]
        if steps.SCAN_PART_PLANET in left and player.publicity:
            options.append(_PLANET_SIGNAL)
        if steps.SCAN_PART_LAUNCH in left:
            options += [_LAUNCH, _MOVE] if player.energy and can_launch(player) else [_MOVE]
        return [*options, SKIP] if may_end else options

    def choose(self, game: Game, action: Action) -> None:
        game.again()
        done, rules = game.step.scan_parts, game.table.rules
        if action.HasField("mark_signal"):
            done.append(steps.SCAN_PART_EARTH)
            signals.mark_for(game, game.step, action)
        elif card := action.signal_card.card:
            as_row = rules.hand_signal_instead or card in game.table.row
            done.append(steps.SCAN_PART_ROW if as_row else steps.SCAN_PART_HAND)
            signals.discard_for_signal(game, card)
        elif action.use_telescope.use == uses.TELESCOPE_USE_PLANET_SIGNAL:
            done.append(steps.SCAN_PART_PLANET)
            TELESCOPE_PRICES[uses.TELESCOPE_USE_PLANET_SIGNAL].pay(game)
            planet = VENUS if rules.venus_signal else MERCURY
            signals.owe_signals(game, [only(game.layout.sector_of(planet))])
        elif action.use_telescope.use == uses.TELESCOPE_USE_LAUNCH:
            done.append(steps.SCAN_PART_LAUNCH)
            TELESCOPE_PRICES[uses.TELESCOPE_USE_LAUNCH].pay(game)
            launch(game)
        else:
            done.append(steps.SCAN_PART_LAUNCH)
            gain(game, MOVE, 1)


def _parts_left(game: Game) -> list[int]:
    done = game.step.scan_parts[:]
    if steps.SCAN_PART_ROW in done and game.table.rules.hand_signal_instead:
        done.append(steps.SCAN_PART_HAND)
    extras = [_EXTRAS[tech] for tech in game.player.techs[:] if tech in _EXTRAS]
    parts = (steps.SCAN_PART_EARTH, steps.SCAN_PART_ROW, *extras)
    return [part for part in parts if part not in done]


def _finish(game: Game) -> None:
    refill_row(game)
    occur(game, steps.OCCURRENCE_KIND_SCAN)
