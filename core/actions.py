"""What actions mean, and the limits that each must keep. The server and the controller both check them here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .errors import AffordantError
from .features import ACTION, Channels, Observation

ActionKind = Literal["absolute", "delta", "velocity"]

_USUAL_OVERSHOOT = 0.1  # Of the range.


class UnsafeAction(AffordantError):
    """It ends the motion."""


@dataclass(frozen=True)
class ActionChannel:
    kind: ActionKind
    low: float
    high: float
    jump: float | None = None
    """The most that it may change from one step to the next."""
    measured_by: str = ""
    """For an absolute channel: the observed channel that the first action's jump is counted from."""
    overshoot: float | None = None
    """How far past its range a value is trimmed to it. Networks overshoot a limit that their teacher pressed on."""

    def __post_init__(self) -> None:
        if self.low >= self.high or (self.jump is not None and self.jump <= 0) or (self.overshoot or 0) < 0:
            raise ValueError("`low` must be below `high`, `jump` above zero, and `overshoot` not below it")
        if self.kind != "absolute":
            if self.measured_by or not self.low <= 0 <= self.high:
                raise ValueError(f"a {self.kind} channel takes no `measured_by`, and its range must hold zero")
        elif self.jump is None or (self.jump < self.high - self.low and not self.measured_by):
            raise ValueError("an absolute channel needs `jump`, and `measured_by` unless it may jump its whole range")


class ActionSpace:
    def __init__(self, channels: Mapping[str, ActionChannel], observed: Channels) -> None:
        self.channels, self._names = channels, list(channels)
        each = channels.values()
        self._absolute = np.array([channel.kind == "absolute" for channel in each])
        self._low = np.array([channel.low for channel in each], dtype=np.float32)
        self._high = np.array([channel.high for channel in each], dtype=np.float32)
        self._jump = np.array([channel.jump or np.inf for channel in each], dtype=np.float32)
        self.smooth = self._jump < self._high - self._low
        """For each channel, whether it has to change gradually."""
        given = np.array([channel.overshoot for channel in each], dtype=float)
        self._overshoot = np.where(np.isnan(given), _USUAL_OVERSHOOT * (self._high - self._low), given)
        places = {
            name: (feature, index)
            for feature, names in observed.items()
            if feature != ACTION
            for index, name in enumerate(names)
        }
        self._measures = {row: places[channel.measured_by] for row, channel in enumerate(each) if channel.measured_by}

    def at_rest(self, observation: Observation) -> np.ndarray:
        """What stands for the previous action before a motion's first. It is NaN where nothing measures it."""
        previous = np.where(self._absolute, np.float32("nan"), np.float32(0))
        for row, (feature, index) in self._measures.items():
            previous[row] = observation[feature][index]
        return previous

    def hold(self, previous: np.ndarray) -> np.ndarray:
        """The action that keeps a robot still after `previous`."""
        return np.where(self._absolute, previous, np.float32(0))

    def admit(self, actions: np.ndarray, previous: np.ndarray) -> np.ndarray:
        """`actions` (steps, channels), trimmed to the range. Raises `UnsafeAction` if any is past a limit."""
        self._refuse(~np.isfinite(actions), actions, "would be {value}, which is not finite")
        trimmed = np.minimum(np.maximum(actions, self._low), self._high).astype(np.float32)
        outside = np.abs(actions - trimmed) > self._overshoot
        self._refuse(outside, actions, "would be {value:.4g}, outside its range of {limits.low:g} to {limits.high:g}")
        jumps = np.abs(trimmed - np.concatenate([previous[None], trimmed[:-1]]))
        self._refuse(jumps > self._jump, jumps, "would jump by {value:.4g} in one step; its limit is {limits.jump:g}")
        return trimmed

    def _refuse(self, wrong: np.ndarray, values: np.ndarray, problem: str) -> None:
        if wrong.any():
            step, column = np.argwhere(wrong)[0]
            name = self._names[column]
            raise UnsafeAction(
                f"the action's {name} " + problem.format(value=values[step, column], limits=self.channels[name])
            )
