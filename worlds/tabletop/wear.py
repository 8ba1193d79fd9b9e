"""How a tabletop can differ from the one that its skills were learned on."""

from dataclasses import dataclass
from typing import Any

import numpy as np

_FRICTION, _GRIP = 2.0, 5.0  # As OGBench builds them.
_SOFT, _FIRM = (0.9, 0.95), (0.999, 0.999)  # Under MuJoCo's usual soft friction, a light window creeps at any force.


@dataclass(frozen=True)
class Wear:
    drawer: float = 0.0
    window: float = 0.0
    """Friction added to each slide, in newtons."""
    grip: float = 1.0
    """The share of the gripper's force that is left."""
    drag: float = 0.0
    """Damping on each of the arm's joints, in N m s."""

    @classmethod
    def drawn(cls, seed: int) -> Wear:
        """Each part is worn a quarter of the time, from a little to past use."""
        random = np.random.default_rng([seed, 3])
        drawer, window, grip = (random.uniform() if random.uniform() < 1 / 4 else None for _ in range(3))
        frictions = [0.0 if each is None else 10 ** (2 + 1.5 * each) for each in (drawer, window)]
        return cls(frictions[0], frictions[1], grip=1.0 if grip is None else 10 ** (-1 - 1.5 * grip))

    def apply(self, model: Any, arm_joints: np.ndarray) -> None:
        for name, added in (("drawer_slide", self.drawer), ("window_slide", self.window)):
            slide = model.joint(name).dofadr[0]
            model.dof_frictionloss[slide] = _FRICTION + added
            model.dof_solimp[slide, :2] = _FIRM if added else _SOFT
        model.actuator("ur5e/robotiq/fingers_actuator").forcerange[:] = -_GRIP * self.grip, _GRIP * self.grip
        model.dof_damping[model.jnt_dofadr[arm_joints]] = self.drag
