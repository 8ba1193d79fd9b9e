"""The arrays that a robot and a skill exchange, under LeRobot's names."""

from collections.abc import Mapping, Sequence

import numpy as np

STATE = "observation.state"
ENVIRONMENT = "observation.environment_state"
ACTION = "action"

Observation = Mapping[str, np.ndarray]
Channels = Mapping[str, Sequence[str]]
"""For each feature, the name of each of its components."""


def stack(observations: Sequence[Observation]) -> dict[str, np.ndarray]:
    return {name: np.stack([observation[name] for observation in observations]) for name in observations[0]}


def wrap(angle: np.ndarray | float, period: float) -> np.ndarray:
    """The equivalent of `angle` that is nearest to zero, for a shape that repeats every `period`."""
    return np.mod(angle + period / 2, period) - period / 2
