"""Missions that a free action completes."""

from .. import enums as e
from ..actions import Option
from ..core import Context, Quantity, When
from ..decisions import ActionRule
from ..state import each
from .counts import holds
from .logic import Pay
from .resources import reward
from .triggers import put_aside


def complete(game: Context, card: int) -> None:
    """Complete a conditional or a delivery mission, and give its reward."""
    put_aside(game, card)
    reward(game, game.find(e.SCRIPT_KIND_CARD_REWARD, card), card)


class CompleteMission(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        for mission in each(game.player.missions):
            card = mission.card
            goal = game.cards[card].mission
            if isinstance(goal, When) and holds(game, goal.condition):
                options.append(game.actions.complete_mission[card])

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        effects = game.find(e.SCRIPT_KIND_CARD_REWARD, option.card).effects
        return [effect.cost for effect in effects if isinstance(effect, Pay)]

    def take(self, game: Context, option: Option) -> None:
        complete(game, option.card)
