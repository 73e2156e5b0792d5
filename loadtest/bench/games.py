"""Real games to measure on: four `greedy` bots, whose games are long and whose tables fill up."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import seti_engine as engine
from seti_bots import load_bot, play_game

PLAYERS = 4


@dataclass(frozen=True)
class ScriptedGame:
    """A whole game, as the index of the action taken at each decision."""

    seed: bytes
    choices: tuple[int, ...]
    rules: str

    def positions(self) -> Iterator[engine.GameState]:
        """The state before each decision. It is one message, which changes."""
        state = engine.new_game(PLAYERS, self.seed, self.rules)
        for choice in self.choices:
            yield state
            engine.apply(state, engine.legal_actions(state)[choice])


def greedy_games(count: int, rules: str = "house") -> list[ScriptedGame]:
    return [_greedy_game(number, rules) for number in range(1, count + 1)]


@cache
def _greedy_game(number: int, rules: str) -> ScriptedGame:
    seed, greedy = engine.seed_bytes(number), load_bot("greedy")
    state, choices = engine.new_game(PLAYERS, seed, rules), []
    for action in play_game([greedy() for _ in range(PLAYERS)], seed=seed, rules=rules).actions:
        choices.append(engine.legal_actions(state).index(action))
        engine.apply(state, action)
    return ScriptedGame(seed, tuple(choices), rules)
