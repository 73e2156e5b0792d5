"""The computer: placing data, and emptying it to analyze."""

from seti.v1.actions_pb2 import Action
from seti.v1.steps_pb2 import SCRIPT_KIND_COMPUTER
from seti_engine.game import Game
from seti_engine.rules.hand import Tuck
from seti_engine.rules.resources import Points, Publicity, reward
from seti_engine.rules.techs import TECH_SLOTS, TECHS
from seti_engine.script import Effect, Script
from seti_engine.wire import action, events

TOP_SPACES = 6
_PRINTED: dict[int, list[Effect]] = {2: [Publicity(1)], 4: [Tuck()]}
TOP_REWARDS = {
    position: Script(SCRIPT_KIND_COMPUTER, position, _PRINTED.get(position, []), "computer")
    for position in range(1, TOP_SPACES + 1)
}
TECH_TOP_REWARD = Script(SCRIPT_KIND_COMPUTER, 0, [Points(2)], "computer")
_PLACED = events("data_placed", "position", "lower")
_ON_TOP = [action("place_data", position=position) for position in TOP_REWARDS]
_BELOW = {position: action("place_data", position=position, lower=True) for position in TECH_SLOTS}


def data_options(game: Game) -> list[bytes]:
    player = game.player
    if not player.data:
        return []
    filled = player.computer_data
    options = _ON_TOP[filled : filled + 1]
    for slot in player.tech_slots[:]:
        if slot.position <= filled and not slot.filled:
            options.append(_BELOW[slot.position])
    return options


def place_data(game: Game, action: Action) -> None:
    player, position, lower = game.player, action.place_data.position, action.place_data.lower
    slot = next((slot for slot in player.tech_slots[:] if slot.position == position), None)
    player.data -= 1
    game.events.append(_PLACED(game.seat, position, lower))
    if slot is not None and lower:
        slot.filled = True
        reward(game, TECHS[slot.tech].lower)
    else:
        player.computer_data = position
        reward(game, TOP_REWARDS[position] if slot is None else TECH_TOP_REWARD)


def empty_computer(game: Game) -> None:
    game.player.computer_data = 0
    for slot in game.player.tech_slots:
        slot.filled = False
    game.tell("analyzed")
