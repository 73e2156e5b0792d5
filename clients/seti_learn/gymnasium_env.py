"""The Gymnasium environment: one learner, against bots or the rival."""

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

import seti_engine as engine
from seti_bots import load_bot
from seti_bots.specs import split_bots
from seti_engine import FastState, Rules, SetupError
from seti_learn import spaces
from seti_learn.episode import Episode, EpisodeSettings, Reward, Species
from seti_learn.observation import Mask, Observation, action_mask, observe
from seti_learn.opponents import Opponents


class GymnasiumEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A step is one decision of the learner, and then all that the others do until its next."""

    # Gymnasium wants a frame rate even of text.
    metadata = {"render_modes": list(spaces.RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: str | Sequence[str] | None = None,
        *,
        seat: int | None = None,
        rules: str | Rules = "house",
        species: Species = None,
        solo: int | None = None,
        reward: Reward = "rank",
        illegal: Literal["forfeit", "raise"] = "forfeit",
        render_mode: str | None = None,
    ) -> None:
        specs = _specs(opponents, is_solo=bool(engine.with_solo(rules, solo).solo))
        self._settings = EpisodeSettings(1 + len(specs), rules, species, solo, reward)
        if seat not in (None, *range(1 + len(specs))):
            raise SetupError(f"the learner's seat is None or 0 to {len(specs)}, not {seat!r}")
        if illegal not in ("forfeit", "raise"):
            raise SetupError(f'illegal is "forfeit" or "raise", not {illegal!r}')
        self.render_mode = spaces.checked_render_mode(render_mode)
        self.observation_space = spaces.observation_space()
        self.action_space = Discrete(engine.ACTION_COUNT)
        self.seat = 0
        """The learner's seat in this episode."""
        self._bots = [load_bot(spec) for spec in specs]
        self._chosen_seat, self._illegal = seat, illegal
        self._episode: Episode | None = None
        self._opponents: Opponents | None = None
        self._paid = 0.0

    @property
    def game(self) -> FastState:
        """The game in play, secrets included. Clone it to look ahead."""
        if self._episode is None:
            raise ResetNeeded("no game has been dealt. Call reset() first.")
        return self._episode.state

    def action_masks(self) -> NDArray[np.bool_]:
        """The name and the type are those that sb3-contrib looks for."""
        return self._mask().view(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.close()
        players = self._settings.players
        deal = int(self.np_random.integers(2**63)) if seed is None else seed
        drawn = int(self.np_random.integers(players))
        self.seat = drawn if self._chosen_seat is None else int(self._chosen_seat)
        self._episode, self._paid = self._settings.deal(deal), 0.0
        bots = {(self.seat + after) % players: bot for after, bot in enumerate(self._bots, 1)}
        self._opponents = Opponents(self._episode, deal, bots)
        self._opponents.play()
        return self._observe({"seed": deal, "seat": self.seat})

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, opponents = self._episode, self._opponents
        if episode is None or opponents is None:
            raise ResetNeeded("no game is in play. Call reset() first.")
        info: dict[str, Any] = {}
        try:
            opponents.apply(action)
        except engine.IllegalActionError:
            if self._illegal == "raise" or not self.action_space.contains(action):
                raise
            earned = -1.0 if self._settings.reward == "rank" else 0.0
            info = {"illegal_action": True, "score": 0, "rank": len(episode.state.scores())}
        else:
            opponents.play()
            earned = episode.returns[self.seat]
            if episode.state.is_over():
                info = episode.result(self.seat)
        reward, self._paid = earned - self._paid, earned
        if terminated := "rank" in info:
            self.close()
        observation, info = self._observe(info)
        return observation, reward, terminated, False, info

    def render(self) -> Any:
        return spaces.render(self.render_mode, self.game, self.seat)

    def close(self) -> None:
        opponents, self._opponents = self._opponents, None
        if opponents:
            opponents.close()

    def _mask(self) -> Mask:
        game = self.game
        return action_mask(game if self._opponents else ())

    def _observe(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return observe(self.game, self.seat), {"action_mask": self._mask(), **info}


def _specs(opponents: str | Sequence[str] | None, is_solo: bool) -> list[str]:
    if opponents is None:
        return [] if is_solo else ["greedy"]
    specs = split_bots(opponents) if isinstance(opponents, str) else list(opponents)
    if is_solo and specs:
        raise SetupError("a solo game is played against the rival. Leave out the opponents.")
    if not is_solo and not (1 <= len(specs) <= 3 and all(isinstance(it, str) for it in specs)):
        raise SetupError(f'name 1 to 3 opponents, as in ["greedy", "random"], not {opponents!r}')
    return specs
