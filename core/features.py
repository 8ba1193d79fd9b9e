"""The arrays that a robot and a skill exchange, under LeRobot's names."""

from collections.abc import Mapping, Sequence

import numpy as np

from .errors import AffordantError

STATE = "observation.state"
ENVIRONMENT = "observation.environment_state"
ACTION = "action"
TASK = "task"
GOAL, DYNAMICS = "goal", "dynamics"
"""Hints: inputs that a policy can do without."""
LATER, EXPERT = "later.", "expert"
"""Only in training: a prefix for a vector's coming steps, and whether a frame is one to copy."""

Observation = Mapping[str, np.ndarray]
Channels = Mapping[str, Sequence[str]]
"""For each feature, the name of each of its components."""
Shapes = Mapping[str, tuple[int, ...]]
"""For each observed feature: (channels,) for a vector, or (height, width, 3) for a camera's picture."""


def observed_shapes(channels: Channels, cameras: Mapping[str, tuple[int, int]]) -> dict[str, tuple[int, ...]]:
    vectors = {name: (len(names),) for name, names in channels.items() if name != ACTION}
    return {**vectors, **{name: (*size, 3) for name, size in cameras.items()}}


def check_observation(observation: Observation, shapes: Shapes, reader: str = "the library") -> None:
    for name, shape in shapes.items():
        if (value := observation.get(name)) is None:
            raise AffordantError(f"the observation lacks {name}")
        if value.shape != shape:
            raise AffordantError(f"{name} has shape {value.shape}; {reader} needs {shape}")
        if len(shape) > 1 and value.dtype != np.uint8:
            raise AffordantError(f"{name} is {value.dtype}; a picture must be uint8")
        if len(shape) == 1 and not np.isfinite(value).all():
            raise AffordantError(f"{name} holds a value that is not finite")


def numbered(feature: str, size: int) -> list[str]:
    """Stand-ins, for channels whose names nobody has given."""
    return [f"{feature.removeprefix('observation.')}.{index}" for index in range(size)]


def same_channels(feature: str, first: Sequence[str], second: Sequence[str]) -> bool:
    """Where either has only stand-ins for names, the count has to do."""
    return len(first) == len(second) and (
        list(first) == list(second) or numbered(feature, len(first)) in ([*first], [*second])
    )


def stack(observations: Sequence[Observation]) -> dict[str, np.ndarray]:
    return {name: np.stack([observation[name] for observation in observations]) for name in observations[0]}


def wrap(angle: np.ndarray | float, period: float) -> np.ndarray:
    """The equivalent of `angle` that is nearest to zero, for a shape that repeats every `period`."""
    return np.mod(angle + period / 2, period) - period / 2
