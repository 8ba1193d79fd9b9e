"""A LeRobot `Robot` as a robot of ours. LeRobot itself is not imported."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, STATE, Observation

_KINDS = {"pos": "absolute", "vel": "velocity"}


class LeRobotHardware:
    """Features are named and ordered as in the datasets that LeRobot records. The robot must be connected."""

    def __init__(
        self,
        robot: Any,
        rate: float,
        action_kind: str | Sequence[str] | None = None,
        camera_names: Mapping[str, str] | None = None,
    ) -> None:
        """`action_kind` follows from names that end in .pos or .vel. `camera_names` gives a camera's feature, where
        a policy knows it as something other than observation.images.<camera>."""
        observed, actions = robot.observation_features, list(robot.action_features)
        sizes = {name: shape[:2] for name, shape in observed.items() if isinstance(shape, tuple) and shape[2:] == (3,)}
        for name in sorted((camera_names or {}).keys() - sizes.keys()):
            raise unknown("camera", name, sizes)
        self._cameras = {name: f"observation.images.{name}" for name in sizes} | dict(camera_names or {})
        self.robot, self.rate = robot, rate
        self.cameras = {self._cameras[name]: size for name, size in sizes.items()}
        self.channels = {STATE: [name for name, kind in observed.items() if kind is float], ACTION: actions}
        self.action_kind = action_kind or [_KINDS.get(name.rpartition(".")[2], "") for name in actions]
        if not all(self.action_kind):
            raise AffordantError(f"the names {actions} do not say what the actions are; give `action_kind`")
        self.scene = ""
        """What `describe` says. Set it whenever the scene changes."""

    def observe(self) -> Observation:
        seen = self.robot.get_observation()
        state = np.array([seen[name] for name in self.channels[STATE]], dtype=np.float32)
        return {STATE: state, **{feature: seen[name] for name, feature in self._cameras.items()}}

    def apply(self, action: np.ndarray) -> None:
        self.robot.send_action(dict(zip(self.channels[ACTION], action.tolist(), strict=True)))

    def describe(self) -> str:
        return self.scene
