"""The Anomalies: three tokens that reward the leader of a column when Earth reaches them."""

from collections.abc import Sequence

from seti.v1 import components_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.events_pb2 import CARD_SOURCE_DECK, DISCARD_REASON_CORNER, DISCARD_REASON_INCOME
from seti.v1.state_pb2 import PROMPT_KIND_CORNER, PROMPT_KIND_INCOME, Anomaly
from seti.v1.steps_pb2 import SCRIPT_KIND_ANOMALY
from seti_engine.card import CARDS, ET, Card, Condition, Count, When
from seti_engine.game import Game
from seti_engine.pieces import (
    ANY_CARD,
    BLACK,
    BLUE,
    BLUE_TRACE,
    CARD,
    CREDIT,
    EARTH,
    ENERGY,
    PINK_TRACE,
    RED,
    TRACE_COLOURS,
    YELLOW,
    YELLOW_TRACE,
    TraceColour,
)
from seti_engine.rules import deck
from seti_engine.rules.aliens import AlienCard, Space, SpeciesRules, side_of
from seti_engine.rules.conditions import has_every_colour_for
from seti_engine.rules.free_actions import discarded_for_corner
from seti_engine.rules.hand import CHOOSE, AnyCard, TakeWholeRow
from seti_engine.rules.lasting import NoPublicityForMoving
from seti_engine.rules.logic import ForEach, If
from seti_engine.rules.missions import YOU_RESEARCH
from seti_engine.rules.probes import Launch
from seti_engine.rules.resources import Credits, Data, Energy, Move, Points, Publicity, gain, reward
from seti_engine.rules.scan import Scan
from seti_engine.rules.signals import Signal, Signals, only
from seti_engine.rules.stars import signals_in
from seti_engine.rules.techs import Research
from seti_engine.rules.traces import Trace
from seti_engine.script import Decision, Do, Effect, Script
from seti_engine.solar_system import SECTORS

_SECTORS_FROM_EARTH = (0, 3, 5)
_TOKENS: dict[TraceColour, tuple[Effect, Effect]] = {
    PINK_TRACE: (Credits(1), Points(4)),
    YELLOW_TRACE: (Publicity(2), AnyCard()),
    BLUE_TRACE: (Data(1), Energy(1)),
}
# No two sides give the same resource, so it names the side.
_REWARDS = {
    (effect.gain or (ANY_CARD, 1))[0]: Script(
        SCRIPT_KIND_ANOMALY, colour, [effect], "species", side
    )
    for colour, sides in _TOKENS.items()
    for side, effect in enumerate(sides)
}
_COLUMN = (
    Space((Points(4), AlienCard(pb.SPECIES_ANOMALIES))),
    Space((Points(2), AlienCard(pb.SPECIES_ANOMALIES))),
    Space((Points(2), Publicity(1))),
    Space((Points(3),)),
    Space((Points(2),), repeatable=True),
)


class Anomalies(SpeciesRules):
    species = pb.SPECIES_ANOMALIES
    text = (
        "Three anomalies lie in ring 4. When a rotation brings Earth into the sector of one, "
        "whoever has the highest marker in the column of its colour gains its reward."
    )
    card_numbers = range(ET + 11, ET + 21)
    board = dict.fromkeys(TRACE_COLOURS, _COLUMN)

    def discover(self, game: Game, side: int) -> None:
        super().discover(game, side)
        chance, earth = self.chance(game, "tokens"), game.layout.sector_of(EARTH)
        for ahead, colour in zip(_SECTORS_FROM_EARTH, chance.shuffled(_TOKENS), strict=True):
            resource, count = chance.pick(_TOKENS[colour]).gain or (ANY_CARD, 1)
            game.table.anomalies.add(
                sector=(earth + ahead) % SECTORS,
                colour=colour,
                reward=pb.Amount(resource=resource, count=count),
            )

    def after_rotation(self, game: Game) -> None:
        anomaly = _at_earth(game)
        if anomaly is None:
            return
        column = [
            trace
            for trace in game.table.aliens[side_of(game.table, self.species)].traces
            if trace.colour == anomaly.colour and trace.place == pb.TRACE_PLACE_BOARD
        ]
        if not column:
            game.announce("anomaly_triggered", colour=anomaly.colour)
            return
        # Of several markers on the top space, the latest stands highest (ANO-5).
        game.act_as(max(reversed(column), key=lambda trace: trace.space).seat)
        game.tell("anomaly_triggered", colour=anomaly.colour)
        reward(game, _REWARDS[anomaly.reward.resource])


def _at_earth(game: Game) -> Anomaly | None:
    earth = game.layout.sector_of(EARTH)
    return next((each for each in game.table.anomalies if each.sector == earth), None)


def _next_anomaly(game: Game) -> Anomaly:
    earth = game.layout.sector_of(EARTH)
    return min(game.table.anomalies, key=lambda each: (each.sector - earth - 1) % SECTORS)


class DrawAndSift(Effect):
    """The cards stay apart from the hand, and free actions wait, until two are discarded."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.text = (
            f"draw {count} cards; discard one for its corner, discard one to gain its income "
            "once, and keep the last"
        )

    def operations(self) -> Sequence[Effect]:
        return (self, _SiftForCorner(), _SiftForIncome(), Do(_keep_the_rest))

    def run(self, game: Game) -> None:
        cards = [card for _ in range(self.count) if (card := deck.top_card(game))]
        for card in cards:
            game.confide("card_gained", "card", card, source=CARD_SOURCE_DECK)
        deck.set_offer(game, cards)
        game.step.locked = True


class _Sift(Decision):
    def choices(self, game: Game) -> list[bytes]:
        return [CHOOSE[card] for card in game.secrets.offer[:]]

    def take(self, game: Game, action: Action) -> int:
        deck.set_offer(
            game, [card for card in game.secrets.offer if card != action.choose_card.card]
        )
        return action.choose_card.card


class _SiftForCorner(_Sift):
    prompt = PROMPT_KIND_CORNER

    def choose(self, game: Game, action: Action) -> None:
        card = self.take(game, action)
        deck.discard(game, card, DISCARD_REASON_CORNER)
        discarded_for_corner(game, card)


class _SiftForIncome(_Sift):
    prompt = PROMPT_KIND_INCOME

    def choose(self, game: Game, action: Action) -> None:
        card = self.take(game, action)
        deck.discard(game, card, DISCARD_REASON_INCOME)
        gain(game, CARDS[card].income, 1)


def _keep_the_rest(game: Game) -> None:
    for card in game.secrets.offer:
        deck.add_to_hand(game, card)
    deck.set_offer(game, [])
    game.step.locked = False


_LAUNCHED_AT_ANOMALY = Condition(
    "you did and Earth's sector has an anomaly",
    lambda game: game.step.launched and _at_earth(game) is not None,
)
_SIGNALS_AT_ANOMALIES = Count(
    "signal you then have in the sectors with anomalies",
    lambda game: sum(signals_in(game, each.sector) for each in game.table.anomalies),
)
_SIGNAL_AT_NEXT_ANOMALY = Signals(
    "in the sector of the next anomaly", lambda game: only(_next_anomaly(game).sector)
)
_REWARD_OF_NEXT_ANOMALY = Do(
    lambda game: reward(game, _REWARDS[_next_anomaly(game).reward.resource]),
    "gain the reward of the next anomaly that Earth will reach",
)

# fmt: off
DECLARED = (
    Card(ET + 11, "Signs of Life",
         cost=Credits(1), corner=Publicity(2), sector=BLUE, income=CARD,
         play=(Launch(), If(_LAUNCHED_AT_ANOMALY, Move(1)))),
    Card(ET + 12, "Close-up View",
         cost=Credits(1), corner=Publicity(2), sector=RED, income=CREDIT,
         play=(Move(5), NoPublicityForMoving())),
    Card(ET + 13, "Concerned People",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=YELLOW, income=CREDIT,
         play=(Publicity(1),),
         spaces=((YOU_RESEARCH, Energy(1)), (YOU_RESEARCH, AnyCard()), (YOU_RESEARCH, Points(3)))),
    Card(ET + 14, "Listening Carefully",
         cost=Credits(2), corner=Move(1), corner_points=1, sector=RED, income=CARD,
         play=(Scan(), _SIGNAL_AT_NEXT_ANOMALY)),
    Card(ET + 15, "Part of Everyday Life",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=BLUE, income=ENERGY,
         play=(DrawAndSift(3),)),
    Card(ET + 16, "Flooding the Media Space",
         cost=Credits(1), corner=Data(1), corner_points=1, sector=RED, income=CREDIT,
         play=(TakeWholeRow(),)),
    Card(ET + 17, "Are we Being Observed?",
         cost=Credits(1), corner=Move(1), corner_points=1, sector=YELLOW, income=CARD,
         play=(_REWARD_OF_NEXT_ANOMALY,),
         mission=When(has_every_colour_for(pb.SPECIES_ANOMALIES), (Points(3), Publicity(2)))),
    Card(ET + 18, "Message Capsule",
         cost=Credits(2), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(Research(),)),
    Card(ET + 19, "New Physics",
         cost=Credits(1), corner=Publicity(2), sector=BLACK, income=ENERGY,
         play=(Trace(),)),
    Card(ET + 20, "Amazing Uncertainty",
         cost=Credits(1), corner=Publicity(2), sector=YELLOW, income=ENERGY,
         play=(Signal(), ForEach(_SIGNALS_AT_ANOMALIES, Points(1)))),
)
# fmt: on
