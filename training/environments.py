"""A Gymnasium environment for a policy to practise in."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
import torch

from ..client.gymnasium_adapter import lerobot_features
from ..core.errors import AffordantError, located, one_line
from ..core.features import Observation, check_observation, stack
from ..skills.policies import Policy, PolicyConfig


class Environment(gymnasium.ObservationWrapper):
    """Its observations have LeRobot's names, and are those that a policy with `config` reads."""

    def __init__(self, name: str, config: PolicyConfig, usual_limit: int) -> None:
        """An episode that the environment does not limit ends after `usual_limit` steps."""
        try:
            env = gymnasium.make(name, disable_env_checker=True)
        except (gymnasium.error.Error, ImportError, ValueError) as error:
            raise AffordantError(f"cannot make the environment {name}: {one_line(error)}") from error
        if not isinstance(env.action_space, gymnasium.spaces.Box) or env.action_space.shape != (config.action_size,):
            raise AffordantError(f"{name} takes {env.action_space}, but the policy gives {config.action_size} numbers")
        super().__init__(
            env if env.spec and env.spec.max_episode_steps else gymnasium.wrappers.TimeLimit(env, usual_limit)
        )
        self._name, self._low, self._high = name, env.action_space.low, env.action_space.high
        self.shapes = {name: (size,) for name, size in config.observed.items()}
        self.shapes |= {name: (*size, 3) for name, *size in config.cameras}
        self.reset(seed=0)

    def observation(self, observation: Any) -> Observation:
        with located(f"the environment {self._name}"):
            check_observation(features := lerobot_features(observation), self.shapes, "the policy")
        return {name: np.array(value) for name, value in features.items()}  # An environment may reuse its arrays.

    def trimmed(self, actions: np.ndarray) -> np.ndarray:
        return np.clip(actions, self._low, self._high).astype(np.float32)


@dataclass(frozen=True)
class Rollout:
    observations: list[Observation]
    """Before each action."""
    actions: list[np.ndarray]
    rewards: list[float]
    succeeded: bool | None
    """By `is_success` in the environment's info, if it has that."""


def roll_out(policy: Policy, env: Environment, seed: int, hints: Observation | None = None) -> Rollout:
    config, random, (seen, _) = policy.config, torch.Generator().manual_seed(seed), env.reset(seed=seed)
    history = deque([seen] * config.n_obs_steps, config.n_obs_steps)
    observations, actions, rewards, succeeded = [], [], [], None
    while True:
        given = stack([stack([{name: each[name] for name in env.shapes} for each in history])]) | dict(hints or {})
        for action in env.trimmed(policy.predict_ahead(given, randoms=[random])[0, : config.n_action_steps]):
            observations.append(history[-1])
            actions.append(action)
            seen, reward, terminated, truncated, info = env.step(action)
            history.append(seen)
            rewards.append(float(reward))
            succeeded = bool(succeeded or info["is_success"]) if "is_success" in info else succeeded
            if terminated or truncated:
                return Rollout(observations, actions, rewards, succeeded)
