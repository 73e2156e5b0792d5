"""The Anomalies: three tokens that reward the leader of a column when Earth reaches them."""

from collections.abc import Sequence
from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity, Script, Space, procedure
from ..decisions import Decision, Do
from ..pieces import BLUE_TRACE, ET, PINK_TRACE, TRACE_COLOURS, YELLOW_TRACE
from ..rules import deck
from ..rules.aliens import AlienCard, SpeciesRules, alien_of
from ..rules.hand import AnyCard, discarded_for_corner, options_for
from ..rules.resources import Credits, Data, Energy, Points, Publicity, gain_income_of, reward
from ..rules.signals import Signals, only
from ..solar_system import SECTORS
from ..state import Amount, Anomaly, Table, each

_SECTORS_FROM_EARTH: Final = [0, 3, 5]
TOKENS: Final[dict[e.TraceColour, list[Effect]]] = {
    PINK_TRACE: [Credits(1), Points(4)],
    YELLOW_TRACE: [Publicity(2), AnyCard()],
    BLUE_TRACE: [Data(1), Energy(1)],
}


def _shown(side: Effect) -> Amount:
    if isinstance(side, Quantity):
        return Amount(resource=side.resource, count=side.count)
    return Amount(resource=e.RESOURCE_ANY_CARD, count=1)


# No two sides give the same resource, so it names the side.
_REWARDS: Final = {
    _shown(effect).resource: Script(
        e.SCRIPT_KIND_ANOMALY, colour, [effect], causes.anomaly(colour), side
    )
    for colour, sides in TOKENS.items()
    for side, effect in enumerate(sides)
}
_COLUMN: Final[tuple[Space, ...]] = (
    Space((Points(4), AlienCard(e.SPECIES_ANOMALIES))),
    Space((Points(2), AlienCard(e.SPECIES_ANOMALIES))),
    Space((Points(2), Publicity(1))),
    Space((Points(3),)),
    Space((Points(2),), repeatable=True),
)


class Anomalies(SpeciesRules):
    def __init__(self) -> None:
        after_rotation = procedure(e.PROCEDURE_AFTER_ROTATION, causes.NONE, Do(_trigger))
        board = dict.fromkeys(TRACE_COLOURS, _COLUMN)
        scripts = [after_rotation, *_REWARDS.values()]
        super().__init__(e.SPECIES_ANOMALIES, range(ET + 11, ET + 21), board, scripts)

    def discover(self, game: Context, side: int) -> None:
        super().discover(game, side)
        chance, earth = self.chance(game, "tokens"), game.layout().sector_of(e.BODY_EARTH)
        for ahead, colour in zip(_SECTORS_FROM_EARTH, chance.shuffled(TOKENS), strict=True):
            sector, shown = (earth + ahead) % SECTORS, _shown(chance.pick(TOKENS[colour]))
            game.table.anomalies.append(Anomaly(sector=sector, colour=colour, reward=shown))


def leader_of(table: Table, colour: e.TraceColour) -> int | None:
    """The seat with the highest marker in a column, if any."""
    leader, height = None, 0
    for trace in each(alien_of(table, e.SPECIES_ANOMALIES).traces):
        # Of several markers on the top space, the latest stands highest (ANO-5).
        if trace.colour == colour and trace.place == e.TRACE_PLACE_BOARD and trace.space >= height:
            leader, height = trace.seat, trace.space
    return leader


def rotations_until(game: Context, anomaly: Anomaly) -> int:
    """Each rotation moves Earth one sector on (ANO-7)."""
    return (anomaly.sector - game.layout().sector_of(e.BODY_EARTH) - 1) % SECTORS + 1


def _trigger(game: Context) -> None:
    for anomaly in each(game.table.anomalies):
        if anomaly.sector == game.layout().sector_of(e.BODY_EARTH):
            leader = leader_of(game.table, anomaly.colour)
            if game.recording:
                game.events.append(events.anomaly_triggered(leader, anomaly.colour))
            if leader is not None:
                game.act_as(leader)
                reward(game, _REWARDS[anomaly.reward.resource])


def next_anomaly(game: Context) -> Anomaly:
    return min(each(game.table.anomalies), key=lambda anomaly: rotations_until(game, anomaly))


class SignalAtNextAnomaly(Signals):
    def sectors(self, game: Context) -> int:
        return only(next_anomaly(game).sector)


class RewardOfNextAnomaly(Effect):
    def run(self, game: Context) -> None:
        reward(game, _REWARDS[next_anomaly(game).reward.resource])


class DrawAndChoose(Effect):
    """The cards stay apart from the hand, and free actions wait, until two are discarded."""

    def __init__(self, count: int) -> None:
        self.count: Final = count

    def operations(self) -> Sequence[Effect]:
        return (self, _DiscardForCorner(), _DiscardForIncome(), Do(_keep_the_rest))

    def run(self, game: Context) -> None:
        cards = [card for card in [deck.top_card(game) for _ in range(self.count)] if card]
        if game.recording:
            for card in cards:
                main_deck = e.SPECIES_UNSPECIFIED
                deck.tell_secret_gain(game, card, e.CARD_SOURCE_DECK, main_deck, game.cause())
        deck.set_offer(game, cards)
        game.step.locked = True


class _DiscardDrawnCard(Decision):
    def choices(self, game: Context) -> list[Option]:
        return options_for(game.secrets().offer, game.actions.choose_card)

    def discard(self, game: Context, card: int, reason: e.DiscardReason) -> None:
        deck.set_offer(game, [other for other in each(game.secrets().offer) if other != card])
        deck.discard(game, card, reason)


class _DiscardForCorner(_DiscardDrawnCard):
    prompt = e.PROMPT_KIND_CORNER

    def choose(self, game: Context, option: Option) -> None:
        self.discard(game, option.card, e.DISCARD_REASON_CORNER)
        discarded_for_corner(game, option.card)


class _DiscardForIncome(_DiscardDrawnCard):
    prompt = e.PROMPT_KIND_INCOME

    def choose(self, game: Context, option: Option) -> None:
        self.discard(game, option.card, e.DISCARD_REASON_INCOME)
        gain_income_of(game, option.card)


def _keep_the_rest(game: Context) -> None:
    for card in each(game.secrets().offer):
        deck.add_to_hand(game, card)
    deck.set_offer(game, [])
    game.step.locked = False
