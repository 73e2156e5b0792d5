"""What the three environments share: setting a game up, and the rewards."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal, SupportsIndex, get_args

import seti_engine as engine
from seti_engine import Event, FastState, Rules, SetupError

Reward = Literal["rank", "score", "projected"]
Species = str | Iterable[str | int] | None
MOST_DECISIONS = 10_000
"""Over ten times what a game of four takes."""


def rank_reward(ranks: Sequence[int], seat: int) -> float:
    """The other seats that it beat, less those that beat it, as a share of them: -1 to 1."""
    own = ranks[seat]
    return sum((other > own) - (other < own) for other in ranks) / (len(ranks) - 1)


class EpisodeSettings:
    """How an environment's games are set up. What can't be set up is refused at once."""

    def __init__(
        self,
        players: int | None,
        rules: str | Rules,
        species: Species,
        solo: int | None,
        reward: Reward,
    ) -> None:
        if reward not in get_args(Reward):
            raise SetupError(f'the reward is "rank", "score" or "projected", not {reward!r}')
        self.reward = reward
        self.species = engine.parse_species(species) if species else None
        table = engine.new_game(players, 0, rules, solo=solo).table
        self.rules = table.rules
        self.players = 1 if table.rules.solo else len(table.players)
        """Without the rival."""

    def deal(self, seed: int | bytes) -> "Episode":
        state = engine.new_game(self.players, seed, self.rules, self.species)
        return Episode(FastState(state), self.reward, self.players)


class Episode:
    """One game, with each player's reward for the last action and its sum so far."""

    def __init__(self, state: FastState, reward: Reward, players: int) -> None:
        self.state = state
        self.decisions = 0
        self.rewards = self.returns = (0.0,) * players
        self._reward = reward

    def __deepcopy__(self, _: object) -> "Episode":
        twin = copy(self)
        twin.state = self.state.clone()
        return twin

    def apply(self, action_id: SupportsIndex, with_events: bool = False) -> list[Event]:
        events = []
        if with_events:
            events = self.state.apply_with_events(action_id)
        else:
            self.state.apply(action_id)
        self.decisions += 1
        if self.is_rewarded():
            before, self.returns = self.returns, self._returns()
            self.rewards = tuple(now - then for now, then in zip(self.returns, before, strict=True))
        return events

    def is_rewarded(self) -> bool:
        """If not, all rewards so far were zero."""
        return self._reward == "projected" or self.state.is_over()

    def result(self, seat: int) -> dict[str, int]:
        return {"score": self.state.scores()[seat], "rank": self.state.ranks()[seat]}

    def _returns(self) -> tuple[float, ...]:
        players = len(self.returns)
        if self._reward == "rank":
            return tuple(rank_reward(self.state.ranks(), seat) for seat in range(players))
        return tuple(map(float, self.state.projected_scores()[:players]))
