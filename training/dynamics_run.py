"""Training a recurrent policy whose inverse dynamics adapt, from recordings of a robot in several conditions."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..core.errors import AffordantError
from ..core.features import ACTION, DYNAMICS, STATE
from ..core.fitting import Schedule, fit
from ..skills.function_encoder import Dynamics
from ..skills.policies import RecurrentPolicy
from ..skills.policies.recurrent import FEWEST_FRAMES
from .training_run import TrainingRun

_SYSTEMS_PER_STEP, _TRANSITIONS_OF_EACH = 12, 48
_MOST_STEPS = 2000


def train_dynamics(dynamics: Dynamics, systems: Sequence[Sequence[Tensor]], steps: int) -> None:
    """Each system has its states, controls and changes."""

    def loss(rows: Tensor) -> Tensor:
        drawn = [(systems[row], torch.randint(len(systems[row][0]), (_TRANSITIONS_OF_EACH,))) for row in rows.tolist()]
        return dynamics.loss(*(torch.stack([system[part][picks] for system, picks in drawn]) for part in range(3)))

    fit(dynamics, loss, len(systems), Schedule(steps, _SYSTEMS_PER_STEP, learning_rate=5e-3))


class DynamicsRun(TrainingRun):
    """The bases learn first, with each episode as one system. The policy then reads each one's coefficients."""

    def _learner(self) -> nn.Module:
        policy = super()._learner()
        assert isinstance(policy, RecurrentPolicy) and policy.dynamics
        motions = [
            list(zip(frames.episodes(STATE), frames.episodes(ACTION), strict=True))
            for frames in (self.training, self.held_out)
        ]
        if min(len(states) for part in motions for states, _ in part) < FEWEST_FRAMES:
            raise AffordantError(f"with basis_functions, every episode needs at least {FEWEST_FRAMES} frames")
        systems = [policy.transitions_in(*motion) for motion in motions[0]]
        train_dynamics(policy.dynamics.requires_grad_(True), systems, min(self._course.steps // 2 + 1, _MOST_STEPS))
        policy.dynamics.requires_grad_(False)
        for frames, part in zip((self.training, self.held_out), motions, strict=True):
            frames.notes[DYNAMICS] = list(map(policy.identify, part))
        if len(systems) > 1:
            policy.normalizers.of(DYNAMICS).fit(torch.stack(list(map(torch.tensor, self.training.notes[DYNAMICS]))))
        return policy
