"""The Centaurians: messages that arrive once their sender has scored 15 more points."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Script, Space, procedure
from ..decisions import Decision
from ..pieces import ET, TRACE_COLOURS
from ..rules.aliens import AlienCard, SpeciesRules
from ..rules.hand import TuckThisCard
from ..rules.resources import Data, Energy, Points, Publicity, reward
from ..rules.traces import Trace
from ..state import CentaurianMessage, Player, Table, each

MESSAGE_DISTANCE: Final = 15
TILE: Final = 0
"""In place of a card, for a message tile."""
_CARD: Final = AlienCard(e.SPECIES_CENTAURIANS)
_REWARDS: Final[list[list[Effect]]] = [[Trace()], [_CARD, Energy(1)], [Publicity(3)], [Points(8)]]
MESSAGE_REWARDS: Final = [
    Script(e.SCRIPT_KIND_MESSAGE_REWARD, place, effects, causes.message_reward(place))
    for place, effects in enumerate(_REWARDS, 1)
]
_COLUMN: Final[tuple[Space, ...]] = (
    Space((Points(5), _CARD)),
    Space((Points(3), _CARD)),
    Space((Points(5),)),
    Space((Points(15),), cost=Data(3)),
    Space((Points(6),), cost=Data(1), repeatable=True),
)


class Centaurians(SpeciesRules):
    def __init__(self) -> None:
        board, scripts = dict.fromkeys(TRACE_COLOURS, _COLUMN), [_TAKING_REWARD, *MESSAGE_REWARDS]
        super().__init__(e.SPECIES_CENTAURIANS, range(ET + 31, ET + 41), board, scripts)

    def discover(self, game: Context, side: int) -> None:
        super().discover(game, side)
        for seat in game.clockwise(game.turn.seat):
            game.act_as(seat)
            send(game, TILE)

    def milestone_due(self, table: Table, player: Player) -> bool:
        # Scores never fall, so the oldest message is always the first to be reached.
        messages = player.messages
        return bool(messages) and messages[0].arrives_at <= player.score

    def start_milestone(self, game: Context) -> None:
        card = game.player.messages.pop(0).card
        if game.recording:
            game.events.append(events.message_arrived(game.seat, card))
        if card == TILE:
            game.push(_TAKING_REWARD)
        else:
            game.table.in_play.append(card)
            game.push(game.find(e.SCRIPT_KIND_CARD_REWARD, card), card)


def send(game: Context, card: int) -> None:
    arrives_at = game.player.score + MESSAGE_DISTANCE
    game.player.messages.append(CentaurianMessage(card=card, arrives_at=arrives_at))
    if game.recording:
        game.events.append(events.message_sent(game.seat, card, arrives_at))


class Send(Effect):
    def run(self, game: Context) -> None:
        game.table.in_play.remove(game.step.card)
        send(game, game.step.card)


class TuckThisMessage(TuckThisCard):
    def options(self, game: Context) -> list[Option]:
        return super().options(game) if game.ruleset.message_tuck_optional else self.choices(game)


class _TakeReward(Decision):
    prompt = e.PROMPT_KIND_MESSAGE_REWARD

    def choices(self, game: Context) -> list[Option]:
        taken = each(game.table.taken_message_rewards)
        return [it for it in game.actions.take_message_reward if it.reward_place not in taken]

    def choose(self, game: Context, option: Option) -> None:
        game.table.taken_message_rewards.append(option.reward_place)
        reward(game, MESSAGE_REWARDS[option.reward_place - 1])


_TAKING_REWARD: Final = procedure(
    e.PROCEDURE_MESSAGE_TILE, causes.SPECIES[e.SPECIES_CENTAURIANS], _TakeReward()
)
