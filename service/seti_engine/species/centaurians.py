"""The Centaurians: messages that arrive once their sender has scored 15 more points."""

from seti.v1 import components_pb2 as pb
from seti.v1 import steps_pb2
from seti.v1.actions_pb2 import Action
from seti.v1.state_pb2 import PROMPT_KIND_MESSAGE_REWARD, Player, Table
from seti_engine.card import ET, Card
from seti_engine.game import Game
from seti_engine.pieces import (
    BLACK,
    BLUE,
    BLUE_TRACE,
    CARD,
    COMPUTER,
    CREDIT,
    DATA,
    ENERGY,
    PINK_TRACE,
    PUBLICITY,
    RED,
    TELESCOPE,
    TRACE_COLOURS,
    YELLOW,
    YELLOW_TRACE,
)
from seti_engine.rules.aliens import AlienCard, Space, SpeciesRules
from seti_engine.rules.hand import AnyCard, TuckThisCard
from seti_engine.rules.probes import Launch
from seti_engine.rules.resources import (
    Credits,
    Data,
    Energy,
    Move,
    Points,
    Publicity,
    RandomCards,
    reward,
)
from seti_engine.rules.signals import SignalsInOneSector
from seti_engine.rules.techs import Research
from seti_engine.rules.traces import Trace
from seti_engine.script import SCRIPTS, Decision, Effect, Script, procedure
from seti_engine.wire import action

MESSAGE_DISTANCE = 15
_TILE = 0
_CARD = AlienCard(pb.SPECIES_CENTAURIANS)
_REWARDS: list[list[Effect]] = [[Trace()], [_CARD, Energy(1)], [Publicity(3)], [Points(8)]]
MESSAGE_REWARDS = {
    place: Script(steps_pb2.SCRIPT_KIND_MESSAGE_REWARD, place, effects, "species")
    for place, effects in enumerate(_REWARDS, 1)
}
_COLUMN = (
    Space((Points(5), _CARD)),
    Space((Points(3), _CARD)),
    Space((Points(5),)),
    Space((Points(15),), cost=Data(3)),
    Space((Points(6),), cost=Data(1), repeatable=True),
)


class Centaurians(SpeciesRules):
    species = pb.SPECIES_CENTAURIANS
    text = (
        "Everyone gets a message that arrives 15 points later, for one of four rewards. Their "
        "cards cost energy, and are messages too. The board's best spaces cost data from the pool."
    )
    card_numbers = range(ET + 31, ET + 41)
    board = dict.fromkeys(TRACE_COLOURS, _COLUMN)

    def discover(self, game: Game, side: int) -> None:
        super().discover(game, side)
        for seat in game.clockwise():
            game.act_as(seat)
            _send(game, _TILE)

    def milestone_due(self, table: Table, player: Player) -> bool:
        # Scores never fall, so the oldest message is always the first to be reached.
        messages = player.messages
        return bool(messages) and messages[0].arrives_at <= player.score

    def start_milestone(self, game: Game) -> None:
        card = game.player.messages.pop(0).card
        game.tell("message_arrived", card=card)
        if card == _TILE:
            game.push(_TAKING_REWARD)
        else:
            game.table.in_play.append(card)
            game.push(SCRIPTS[steps_pb2.SCRIPT_KIND_CARD_REWARD, card, 0], card)


def _send(game: Game, card: int) -> None:
    arrives_at = game.player.score + MESSAGE_DISTANCE
    game.player.messages.add(card=card, arrives_at=arrives_at)
    game.tell("message_sent", card=card, arrives_at=arrives_at)


class Send(Effect):
    text = f"send this message, to arrive {MESSAGE_DISTANCE} points from now"

    def run(self, game: Game) -> None:
        game.table.in_play.remove(game.step.card)
        _send(game, game.step.card)


class _TakeReward(Decision):
    prompt = PROMPT_KIND_MESSAGE_REWARD

    def choices(self, game: Game) -> list[bytes]:
        free = (place for place in MESSAGE_REWARDS if place not in game.table.taken_message_rewards)
        return [action("take_message_reward", place=place) for place in free]

    def choose(self, game: Game, action: Action) -> None:
        game.table.taken_message_rewards.append(action.take_message_reward.place)
        reward(game, MESSAGE_REWARDS[action.take_message_reward.place])


_TAKING_REWARD = procedure(steps_pb2.PROCEDURE_MESSAGE_TILE, _TakeReward())

# fmt: off
DECLARED = (
    Card(ET + 31, "Vessel Designs",
         cost=Energy(1), corner=Data(1), corner_points=1, sector=BLUE, income=PUBLICITY,
         play=(Send(), Launch()),
         arrival=(TuckThisCard(optional=False),)),
    Card(ET + 32, "Exocomputers",
         cost=Energy(1), corner=Move(1), corner_points=1, sector=RED, income=DATA,
         play=(Send(), Data(2)),
         arrival=(TuckThisCard(optional=False),)),
    Card(ET + 33, "Infocluster",
         cost=Energy(1), corner=Publicity(2), sector=YELLOW, income=PUBLICITY,
         play=(Send(), Publicity(1), Credits(1)),
         arrival=(TuckThisCard(optional=False),)),
    Card(ET + 34, "A Message from Afar",
         cost=Energy(1), corner=Move(1), corner_points=1, sector=RED, income=ENERGY,
         play=(Send(), RandomCards(1)),
         arrival=(Trace(PINK_TRACE),)),
    Card(ET + 35, "Synthesis Instructions",
         cost=Energy(1), corner=Publicity(2), sector=YELLOW, income=CARD,
         play=(Send(), Data(1)),
         arrival=(Trace(YELLOW_TRACE),)),
    Card(ET + 36, "Alien Schematics",
         cost=Energy(1), corner=Data(1), corner_points=1, sector=BLUE, income=CREDIT,
         play=(Send(), Publicity(2)),
         arrival=(Trace(BLUE_TRACE),)),
    Card(ET + 37, "Music of the Spheres",
         cost=Energy(2), corner=Data(1), corner_points=1, sector=BLACK, income=ENERGY,
         play=(Send(), AnyCard()),
         arrival=(Credits(1), Trace())),
    Card(ET + 38, "Hivemind Concept",
         cost=Energy(2), corner=Publicity(2), sector=BLUE, income=DATA,
         play=(Send(), Research(COMPUTER)),
         arrival=(TuckThisCard(optional=False),)),
    Card(ET + 39, "Telescope Blueprints",
         cost=Energy(2), corner=Move(1), corner_points=1, sector=RED, income=PUBLICITY,
         play=(Send(), Research(TELESCOPE)),
         arrival=(TuckThisCard(optional=False),)),
    Card(ET + 40, "Torrent-chain Signal",
         cost=Energy(2), corner=Publicity(2), sector=YELLOW, income=DATA,
         play=(Send(), SignalsInOneSector(2)),
         arrival=(TuckThisCard(optional=False),)),
)
# fmt: on
