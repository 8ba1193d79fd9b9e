"""A Gymnasium environment as a robot."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..core.errors import AffordantError
from ..core.features import ACTION, ENVIRONMENT, STATE, Channels, Observation

_NAMES = {"agent_pos": STATE, "environment_state": ENVIRONMENT, "pixels": "observation.image"}


def lerobot_features(observation: Any) -> Observation:
    """An array is the state. A dict's keys become the names that LeRobot gives them, or else stay as they are."""
    if not isinstance(observation, Mapping):
        return {STATE: np.asarray(observation)}
    features = {}
    for key, value in observation.items():
        if key == "pixels" and isinstance(value, Mapping):
            features |= {f"observation.images.{camera}": np.asarray(picture) for camera, picture in value.items()}
        else:
            features[_NAMES.get(key, key)] = np.asarray(value)
    return features


class GymnasiumHardware:
    """Once an episode has ended, the environment stays as it is, whatever the actions, until `reset`."""

    def __init__(
        self,
        env: Any,
        rate: float,
        channels: Channels,
        action_kind: str | Sequence[str],
        features: Callable[[Any], Observation] = lerobot_features,
        seed: int | None = None,
    ) -> None:
        if env.action_space.shape != (size := len(channels.get(ACTION, ())),):
            raise AffordantError(f"the environment takes {env.action_space}, but `channels` names {size} for {ACTION}")
        self.env, self.rate, self.channels, self.action_kind = env, rate, channels, action_kind
        self._features = features
        self.reset(seed)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Only between skills."""
        self._observation, self.info = self.env.reset(seed=seed, options=options)
        self.terminated = self.truncated = False

    def observe(self) -> Observation:
        return self._features(self._observation)

    def apply(self, action: np.ndarray) -> None:
        if not (self.terminated or self.truncated):
            self._observation, _, self.terminated, self.truncated, self.info = self.env.step(action)

    def describe(self) -> str:
        return ""
