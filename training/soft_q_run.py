"""Training IQ-Learn, and calibrating its value as an affordance."""

import numpy as np
import torch

from ..core.features import ACTION, EXPERT, TASK, Observation, stack
from ..skills.policies import SoftQPolicy
from .critics import platt_scaling
from .frames import Frames
from .practice_run import PracticeRun

FEWEST_OUTCOMES = 3


class SoftQRun(PracticeRun):
    """Failed recordings, and the policy's own practice, show it states that the expert keeps away from."""

    takes_failures = True

    def _draw(self, frames: Frames, count: int) -> torch.Tensor:
        """Half from the expert, as in the paper, or a few demonstrations would drown in the practice."""
        lengths = np.array([len(actions) for actions in frames.episodes(ACTION)])
        expert = np.concatenate(frames.notes[EXPERT]) > 0
        shares = lengths / np.where(expert, lengths[expert].sum(), lengths[~expert].sum())
        drawn = torch.multinomial(torch.tensor(shares), count, replacement=True).numpy()
        return torch.tensor(
            (lengths.cumsum() - lengths)[drawn] + torch.rand(count).numpy() * lengths[drawn] // 1
        ).long()

    def _finish(self) -> None:
        policy = self.policy
        assert isinstance(policy, SoftQPolicy)
        starts, outcomes = self._fresh_tries() if self._course.environment else self._held_out_tries()
        if min(outcomes.count(True), outcomes.count(False)) >= FEWEST_OUTCOMES:
            values = torch.tensor(policy.value(starts))
            centre, spread = values.mean(), values.std().clamp(min=1e-6)
            slope, intercept = platt_scaling((values - centre) / spread, torch.tensor(outcomes).float())
            policy.calibration.copy_(torch.stack([slope / spread, intercept - slope * centre / spread]))
            policy.calibrated.fill_(True)

    def _fresh_tries(self) -> tuple[Observation, list[bool | None]]:
        first = self._course.rounds * self._course.episodes
        rollouts = [self._roll_out(first + number) for number in range(2 * self._course.episodes)]
        return stack([each.observations[0] for each in rollouts]), [each.succeeded or False for each in rollouts]

    def _held_out_tries(self) -> tuple[Observation, list[bool | None]]:
        frames, names = self.held_out, self.policy.config.observed
        starts = {name: np.array([rows[0] for rows in frames.episodes(name)]) for name in names}
        starts[TASK] = np.array(frames.tasks)
        return starts, [bool(note[0]) for note in frames.notes[EXPERT]]
