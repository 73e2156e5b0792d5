"""The PettingZoo environment, in which every player is an agent."""

from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from numpy.typing import NDArray
from pettingzoo import AECEnv

from seti_engine import ACTION_COUNT, FastState, Rules, SetiError, SetupError, seed_bytes
from seti_learn import spaces
from seti_learn.episode import MOST_DECISIONS, Episode, EpisodeSettings, Reward, Species
from seti_learn.observation import OBSERVATION_VERSION, action_mask, observe


class PettingZooEnv(AECEnv[str, dict[str, NDArray[Any]], SupportsIndex | None]):
    """It checks the order of calls itself, since PettingZoo's wrappers cost more than a step."""

    metadata = {  # noqa: RUF012
        "name": f"seti_v{OBSERVATION_VERSION}",
        "render_modes": list(spaces.RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self, settings: EpisodeSettings, max_decisions: int, render_mode: str | None
    ) -> None:
        if not isinstance(max_decisions, int) or max_decisions < 1:
            raise SetupError(f"max_decisions is a whole number from 1, not {max_decisions!r}")
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(settings.players)]
        self.agents = []
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._observation_spaces = {agent: _observation_space() for agent in self._seats}
        self._action_spaces = {agent: Discrete(ACTION_COUNT) for agent in self._seats}
        self._settings = settings
        self._max_decisions = max_decisions
        self._seeds = Random()
        self._episode: Episode | None = None

    @property
    def game(self) -> FastState:
        """The game in play, secrets included. Clone it to look ahead."""
        if self._episode is None:
            raise SetiError("no game has been dealt. Call reset() first.")
        return self._episode.state

    def observation_space(self, agent: str) -> Any:
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds.seed(seed_bytes(seed))
        self._episode = self._settings.deal(self._seeds.randbytes(32) if seed is None else seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.to_act()]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        game = self.game
        acts = agent == self.agent_selection and not self.truncations.get(agent, True)
        return {
            "observation": observe(game, self._seats[agent]),
            "action_mask": action_mask(game if acts else ()),
        }

    def step(self, action: SupportsIndex | None) -> None:
        episode = self._episode
        if episode is None or not self.agents:
            raise SetiError("no game is in play. Call reset() first.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        episode.apply(action)  # type: ignore[arg-type]  # The engine refuses None.
        if episode.is_rewarded():
            self._cumulative_rewards[agent] = 0.0
            self.rewards = dict(zip(self.agents, episode.rewards, strict=True))
            self._accumulate_rewards()
        if episode.state.is_over():
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: episode.result(seat) for agent, seat in self._seats.items()}
        elif episode.decisions == self._max_decisions:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[episode.state.to_act()]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return spaces.render(self.render_mode, self.game, self._seats[self.agent_selection])

    def close(self) -> None:
        """It holds nothing to release."""


def env(
    players: int | None = None,
    *,
    rules: str | Rules = "house",
    species: Species = None,
    solo: int | None = None,
    reward: Reward = "rank",
    max_decisions: int = MOST_DECISIONS,
    render_mode: str | None = None,
) -> PettingZooEnv:
    """A PettingZoo AEC environment. Its games are set up as by `seti_engine.new_game`."""
    settings = EpisodeSettings(players, rules, species, solo, reward)
    return PettingZooEnv(settings, max_decisions, render_mode)


def _observation_space() -> Dict:
    mask = Box(0, 1, (ACTION_COUNT,), np.int8)
    return Dict({"observation": spaces.observation_space(), "action_mask": mask})
