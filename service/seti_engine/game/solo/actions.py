"""The actions on the rival's cards: when each is possible, and what it does.

Flights are in flights.py.
"""

from bisect import insort
from collections.abc import Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..core import Context, Effect, Quantity
from ..decisions import Do
from ..pieces import BLUE_TRACE, COMPUTER, SIDES, TELESCOPE, kind_of
from ..rules import probes, techs, traces
from ..rules.aliens import alien_of, set_deck, side_of
from ..rules.computer import empty_computer
from ..rules.deck import refill_row
from ..rules.resources import Points, can_pay, gain_all, pay
from ..rules.scan import start_scan
from ..rules.signals import SignalFromRow
from ..species import anomalies, centaurians
from ..state import each
from .board import Progress, computer_is_full, next_tech, refill_computer, spend_tech

COMPUTER_TECH_REWARD: Final[list[Quantity]] = [Points(3), Progress(1)]
EXERTIAN_LIMIT: Final = 5


class RivalAction(Effect):
    """`gain` comes after the action, and only if it is taken (SOLO-16)."""

    def __init__(self, kind: e.RivalActionKind, gain: tuple[Quantity, ...]) -> None:
        self.kind: Final = kind
        self.gain: Final = gain

    def is_possible(self, game: Context) -> bool:
        return True

    def operations(self) -> Sequence[Effect]:
        return (*self.parts(), *self.gain)

    def parts(self) -> list[Effect]:
        return [self]


class SwapForSpecies(RivalAction):
    """It has no effect of its own: turn.py swaps the cards."""

    def __init__(self, side: e.Side) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_SPECIES, ())
        self.side: Final = side

    def discovered(self, game: Context) -> e.Species:
        return game.table.aliens[SIDES.index(self.side)].species

    def is_possible(self, game: Context) -> bool:
        return bool(self.discovered(game))

    def parts(self) -> list[Effect]:
        return []


class RivalLaunch(RivalAction):
    def __init__(self, *, gain: tuple[Quantity, ...]) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_LAUNCH, gain)

    def is_possible(self, game: Context) -> bool:
        return not game.player.probes

    def run(self, game: Context) -> None:
        probes.launch(game)


class RivalResearch(RivalAction):
    def __init__(self, *, cost: Quantity | None = None, gain: tuple[Quantity, ...] = ()) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_RESEARCH, gain)
        self.cost: Final = cost

    def is_possible(self, game: Context) -> bool:
        return (self.cost is None or can_pay(game, self.cost)) and bool(next_tech(game))

    def parts(self) -> list[Effect]:
        return [self, techs.Rotation(), Do(_take_tech)]

    def run(self, game: Context) -> None:
        if self.cost is not None:
            pay(game, self.cost.resource, self.cost.count, causes.RESEARCH)


def _take_tech(game: Context) -> None:
    tech = next_tech(game)
    insort(game.table.solo.techs, kind_of(tech))
    techs.take_tile(game, tech, with_bonus=True)


class RivalScan(RivalAction):
    def __init__(self, *signals: Effect) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_SCAN, ())
        self.signals: Final = signals

    def parts(self) -> list[Effect]:
        # As single operations, the signals from the row leave it unfilled.
        return [Do(start_scan), *self.signals, self, SignalFromRow(), Do(refill_row)]

    def run(self, game: Context) -> None:
        """Leave the extra signal out, unless a tech is spent for it."""
        if not (game.table.row and spend_tech(game, TELESCOPE)):
            game.step.position += 1


class RivalAnalyze(RivalAction):
    def __init__(self, *, gain: tuple[Quantity, ...] = ()) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_ANALYZE, gain)

    def is_possible(self, game: Context) -> bool:
        return computer_is_full(game)

    def operations(self) -> Sequence[Effect]:
        return (Do(empty_computer), *self.gain, traces.Trace(BLUE_TRACE), self)

    def run(self, game: Context) -> None:
        refill_computer(game)
        if spend_tech(game, COMPUTER):
            gain_all(game, COMPUTER_TECH_REWARD, causes.RIVAL_TECH)


class MarkAnomaly(RivalAction):
    def __init__(self, *, gain: tuple[Quantity, ...]) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_ANOMALY, gain)

    def is_possible(self, game: Context) -> bool:
        return anomalies.leader_of(game.table, anomalies.next_anomaly(game).colour) != game.seat

    def run(self, game: Context) -> None:
        side = SIDES[side_of(game.table, e.SPECIES_ANOMALIES)]
        trace = traces.Trace(anomalies.next_anomaly(game).colour)
        # The column is listed from the bottom, and its top space is always open.
        trace.choose(game, next(it for it in trace.choices(game) if it.side == side))


class SendMessage(RivalAction):
    def __init__(self, *, gain: tuple[Quantity, ...]) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_MESSAGE, gain)

    def is_possible(self, game: Context) -> bool:
        return game.table.solo.spare_messages > 0 and not game.player.messages

    def run(self, game: Context) -> None:
        game.table.solo.spare_messages -= 1
        centaurians.send(game, centaurians.TILE)


class PlayExertian(RivalAction):
    def __init__(self) -> None:
        super().__init__(e.RIVAL_ACTION_KIND_EXERTIAN, ())

    def is_possible(self, game: Context) -> bool:
        marked = each(alien_of(game.table, e.SPECIES_EXERTIANS).traces)
        markers = [it for it in marked if it.place == e.TRACE_PLACE_BOARD and it.seat == game.seat]
        return game.player.exertians_played + len(markers) < EXERTIAN_LIMIT

    def run(self, game: Context) -> None:
        side, hidden = side_of(game.table, e.SPECIES_EXERTIANS), game.state.hidden
        cards = list(hidden.alien_decks[side].cards)
        insort(hidden.solo.exertians, cards.pop())
        set_deck(game, side, cards)
        game.player.exertians_played += 1
        if game.recording:
            game.events.append(events.exertian_played(game.seat, e.AUDIENCE_UNSPECIFIED, 0))


class ActionCard:
    def __init__(
        self,
        number: int,
        arrow: e.Side,
        *actions: RivalAction,
        species: e.Species = e.SPECIES_UNSPECIFIED,
    ) -> None:
        self.number: Final = number
        self.arrow: Final = arrow
        self.actions: Final = list(actions)
        self.species: Final = species
