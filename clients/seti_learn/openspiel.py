"""The OpenSpiel game. Importing this module registers it as `python_seti`."""

from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np
import pyspiel

import seti_engine as engine
from seti_engine import FastState, SetupError
from seti_learn.episode import MOST_DECISIONS, Episode, EpisodeSettings
from seti_learn.observation import OBSERVATION_SIZE, observe, split
from seti_learn.recall import Recall
from seti_text import action_text

_PARAMETERS = {"players": 0, "rules": "house", "species": "", "solo": 0, "reward": "rank"}
# OpenSpiel's own syntax for a game's parameters takes the comma and the equals sign.
_FROM_PARAMETER, _TO_PARAMETER = str.maketrans(";:", ",="), str.maketrans(",=", ";:")
_SEED_BYTES = 8
_MOST_POINTS = 1000.0
_Type = pyspiel.GameType


def _game_type(reward: str = "rank", is_solo: bool = False) -> Any:
    is_zero_sum = reward == "rank" and not is_solo
    models = _Type.RewardModel
    return _Type(
        short_name="python_seti",
        long_name="SETI: Search for Extraterrestrial Intelligence",
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=_Type.Utility.ZERO_SUM if is_zero_sum else _Type.Utility.GENERAL_SUM,
        reward_model=models.REWARDS if reward == "projected" else models.TERMINAL,
        max_num_players=4,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class SetiGame(pyspiel.Game):
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = _PARAMETERS | (params or {})
        rules, species = (given[name].translate(_FROM_PARAMETER) for name in ("rules", "species"))
        reward = given["reward"]
        settings = EpisodeSettings(
            given["players"] or None, rules, species, given["solo"] or None, reward
        )
        game_type = _game_type(reward, settings.players == 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=engine.ACTION_COUNT,
            max_chance_outcomes=256,
            num_players=settings.players,
            min_utility=-1.0 if reward == "rank" else 0.0,
            max_utility=1.0 if reward == "rank" else _MOST_POINTS,
            utility_sum=0.0 if game_type.utility == _Type.Utility.ZERO_SUM else None,
            max_game_length=MOST_DECISIONS,
        )
        given |= {name: given[name].translate(_TO_PARAMETER) for name in ("rules", "species")}
        super().__init__(game_type, info, given)
        self.settings = settings

    def new_initial_state(self) -> "SetiState":
        return SetiState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "SetiObserver":
        if params or (kind and not _is_a_seats(kind)):
            raise SetupError("the only observer is a seat's own, and it takes no parameters")
        return SetiObserver(perfect_recall=bool(kind and kind.perfect_recall))


class SetiState(pyspiel.State):
    """It begins with a chance node for each byte of the seed, which decides all later chance."""

    def __init__(self, game: SetiGame) -> None:
        super().__init__(game)
        self._seed = b""
        self._episode: Episode | None = None
        self._recall: Recall | None = None

    @property
    def game(self) -> FastState | None:
        """The game in play, secrets included. None until it is dealt."""
        return self._episode.state if self._episode else None

    def current_player(self) -> Any:
        if self._episode is None:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self._episode.state.to_act()

    def is_terminal(self) -> bool:
        episode = self._episode
        return bool(episode and (episode.state.is_over() or episode.decisions == MOST_DECISIONS))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / 256) for byte in range(256)]

    def returns(self) -> list[float]:
        return list(self._episode.returns) if self._episode else [0.0] * self.num_players()

    def rewards(self) -> list[float]:
        return list(self._episode.rewards) if self._episode else self.returns()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SetiState":
        """A state that the player can't tell from this one. It has no history, which would leak."""
        imagined = SetiState(self.get_game())
        if self._episode and self._recall:
            sample = FastState.sample(self._episode.state.view(player), Random(sampler()))
            imagined._episode = deepcopy(self._episode)
            imagined._episode.state = sample
            imagined._recall = self._recall.as_imagined_by(player, sample)
        return imagined

    def recalled_by(self, player: int) -> str:
        return f"seat {player} recalls {self._recall.digest(player).hex() if self._recall else '-'}"

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._episode.state.legal_ids()) if self._episode else []

    def _apply_action(self, action: int) -> None:
        if self._episode and self._recall:
            self._episode.apply(action)
            self._recall.add(action)
            return
        self._seed += bytes([action])
        if len(self._seed) == _SEED_BYTES:
            self._episode = self.get_game().settings.deal(int.from_bytes(self._seed))
            self._recall = Recall(self._episode.state, self.num_players())

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"seed byte {action}"
        return action_text(engine.action_of(action))

    def __str__(self) -> str:
        return str(self._episode.state.to_state()) if self._episode else f"seed {self._seed.hex()}"


class SetiObserver:
    def __init__(self, perfect_recall: bool) -> None:
        self.tensor = None if perfect_recall else np.zeros(OBSERVATION_SIZE, np.float32)
        self.dict = {} if self.tensor is None else split(self.tensor)

    def set_from(self, state: SetiState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = observe(state.game, player) if state.game else 0

    def string_from(self, state: SetiState, player: int) -> str:
        if self.tensor is None:
            return state.recalled_by(player)
        return str(state.game.view(player)) if state.game else "not dealt"


def _is_a_seats(kind: Any) -> bool:
    return bool(kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER)


pyspiel.register_game(_game_type(), SetiGame)
