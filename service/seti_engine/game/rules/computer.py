"""The computer: placing data, and emptying it to analyze."""

from typing import Final

from .. import causes, events
from .. import enums as e
from ..actions import Option
from ..core import Context, Effect, Quantity, Script
from ..decisions import ActionRule
from ..state import TechSlot, each, replace
from .hand import Tuck
from .resources import Points, Publicity, gain, reward
from .techs import TECHS

TOP_SPACES: Final = 6
_PRINTED: Final[dict[int, list[Effect]]] = {2: [Publicity(1)], 4: [Tuck()]}
TOP_REWARDS: Final = [
    Script(e.SCRIPT_KIND_COMPUTER, each, _PRINTED.get(each, []), causes.computer_space(each))
    for each in range(1, TOP_SPACES + 1)
]
TECH_TOP_REWARD: Final = Points(2)


class PlaceData(ActionRule):
    def add_options(self, game: Context, options: list[Option]) -> None:
        player = game.player
        if not player.data:
            return
        filled = player.computer_data
        if filled < TOP_SPACES:
            options.append(game.actions.place_data[filled])
        for slot in each(player.tech_slots):
            if slot.position <= filled and not slot.filled:
                options.append(game.actions.place_data_lower[slot.position])

    def cost(self, game: Context, option: Option) -> list[Quantity]:
        return [Quantity(e.RESOURCE_DATA, 1)]

    def take(self, game: Context, option: Option) -> None:
        player, position = game.player, option.position
        player.data -= 1
        if game.recording:
            game.events.append(events.data_placed(game.seat, position, option.lower))
        if not option.lower:
            player.computer_data = position
        printed = TOP_REWARDS[position - 1]
        for index, slot in enumerate(each(player.tech_slots)):
            if slot.position != position:
                continue
            if option.lower:
                filled = TechSlot(position=position, tech=slot.tech, filled=True)
                replace(player.tech_slots, index, filled)
                reward(game, TECHS[slot.tech].lower)
            else:
                cause = printed.cause or causes.NONE
                gain(game, TECH_TOP_REWARD.resource, TECH_TOP_REWARD.count, cause)
            return
        reward(game, printed)


def empty_computer(game: Context) -> None:
    player = game.player
    player.computer_data = 0
    for index, slot in enumerate(each(player.tech_slots)):
        if slot.filled:
            replace(player.tech_slots, index, TechSlot(position=slot.position, tech=slot.tech))
    if game.recording:
        game.events.append(events.analyzed(game.seat))
