"""Learn from nothing with sb3-contrib's masked PPO, and save the result as a bot.

python clients/examples/learning/masked_ppo.py --out ppo
"""

import argparse
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.spaces import Box, Discrete
from network import CELLS, Network
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from torch import nn

WIDTH, SLOTS = 64, 96


class LegalSlots(gymnasium.Wrapper[Any, Any, Any, Any]):
    """An action is a place in the list of legal ids, which follows the cells of the observation.

    MaskablePPO takes the environment as it is too, but then scores every id at every step.
    Should a decision have more legal actions than SLOTS, the learner is offered the first ones.
    """

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        super().__init__(env)
        self.observation_space = Box(-1, np.inf, (len(CELLS) + SLOTS,))
        self.action_space = Discrete(SLOTS)
        self.ids = np.full(SLOTS, -1)

    def action_masks(self) -> Any:
        return self.ids >= 0

    def reset(self, **arguments: Any) -> Any:
        observation, info = self.env.reset(**arguments)
        return self._with_ids(observation, info), info

    def step(self, action: Any) -> Any:
        observation, points, terminated, truncated, info = self.env.step(self.ids[action])
        # Rewards near 1 suit the critic. The log still shows a game's points.
        return self._with_ids(observation, info), float(points) / 10, terminated, truncated, info

    def _with_ids(self, observation: Any, info: dict[str, Any]) -> Any:
        legal = np.flatnonzero(info.pop("action_mask").view(bool))[:SLOTS]
        self.ids[: len(legal)], self.ids[len(legal) :] = legal, -1
        return np.concatenate([observation.take(CELLS), self.ids], dtype=np.float32)


class ActorAndCritic(nn.Module):
    latent_dim_pi, latent_dim_vf = SLOTS, WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.actor = Network(WIDTH)
        self.critic = nn.Sequential(nn.Linear(len(CELLS), WIDTH), nn.ReLU())

    def forward_actor(self, features: torch.Tensor) -> torch.Tensor:
        return self.actor(features[:, :-SLOTS], features[:, -SLOTS:].long())

    def forward_critic(self, features: torch.Tensor) -> torch.Tensor:
        return self.critic(features[:, :-SLOTS])

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.forward_actor(features), self.forward_critic(features)


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = ActorAndCritic()

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # The actor gives the logits itself.


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a bot with masked PPO.")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the bot")
    parser.add_argument("--opponents", default="random", help="1 to 3 bots, with commas between")
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.distributions.Distribution.set_default_validate_args(False)

    envs = make_vec_env(
        lambda: gymnasium.make("seti_learn:Seti-v1", opponents=args.opponents, reward="projected"),
        n_envs=32,
        wrapper_class=LegalSlots,
    )
    model = MaskablePPO(
        Policy,
        envs,
        n_steps=64,
        batch_size=256,
        n_epochs=2,
        learning_rate=lambda left: 1.5e-3 * left,
        gamma=0.995,
        gae_lambda=0.9,
        ent_coef=0.005,
        policy_kwargs={"optimizer_kwargs": {"eps": 1e-5, "fused": True}},
        seed=args.seed,
        verbose=1,
    )
    model.learn(args.steps, log_interval=20)
    model.policy.mlp_extractor.actor.save_bot(args.out)


if __name__ == "__main__":
    main()
