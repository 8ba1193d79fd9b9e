"""The actions that a robot has in hand, indexed by step."""

import numpy as np

from ..core.actions import ActionSpace
from ..core.errors import AffordantError

_USUAL_BLEND_STEPS = 3


class Playback:
    """A step is the number of actions applied. It stands still while the robot does, so no action is ever skipped."""

    def __init__(self, space: ActionSpace, step: int, at_rest: np.ndarray, blend_steps: int | None) -> None:
        """Without `blend_steps`, only the channels with a jump limit are blended. A blend keeps a stale plan alive,
        which on the tabletop cuts a press of a button short, so it is spent only where a seam would be a jolt."""
        self.step, self.previous, self.moved = step, at_rest, False
        self._space, self._blended = space, space.smooth | (blend_steps is not None)
        self._blend_steps = _USUAL_BLEND_STEPS if blend_steps is None else blend_steps
        self._ahead = np.empty((0, len(at_rest)), dtype=np.float32)

    @property
    def remaining(self) -> int:
        return len(self._ahead)

    def add(self, first_step: int, actions: np.ndarray) -> None:
        """Drops the actions whose steps have passed, and fades from the earlier chunk into the rest."""
        if first_step > self.step or actions.shape[1:] != self.previous.shape:
            raise AffordantError(f"a chunk of shape {actions.shape} for step {first_step} came at step {self.step}")
        fresh = actions[self.step - first_step :].astype(np.float32)
        overlap = min(len(self._ahead), len(fresh), self._blend_steps)
        old_share = np.arange(overlap, 0, -1, dtype=np.float32)[:, None] / (overlap + 1)
        fresh[:overlap] += self._blended * old_share * (self._ahead[:overlap] - fresh[:overlap])
        self._ahead = fresh

    def take(self) -> np.ndarray:
        """The present step's action. Raises `UnsafeAction`, as a seam between two safe chunks need not be safe."""
        self.previous = self._space.admit(self._ahead[:1], self.previous)[0]
        self._ahead, self.step, self.moved = self._ahead[1:], self.step + 1, True
        return self.previous.copy()

    @property
    def resting(self) -> np.ndarray:
        """The action that would keep the robot still."""
        return self._space.hold(self.previous)

    def hold(self) -> np.ndarray:
        self.previous = self.resting
        return self.previous.copy()
