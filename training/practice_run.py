"""Training that pauses, in rounds, for the policy to practise in an environment and learn from that too."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from ..core.errors import AffordantError
from ..core.features import ACTION
from ..recordings import Dataset, Recorder
from .environments import Environment, Rollout, roll_out
from .training_run import TrainingRun

PRACTICE = "practice"
_SEEDS_PER_RUN = 1_000_000


class PracticeRun(TrainingRun):
    """The episodes are recorded in the run's folder, so a run that is resumed learns from the same."""

    copies_practice = False
    _practised = 0

    def prepare(self) -> int:
        done = super().prepare()
        if self._course.environment:
            if self.policy.config.texts or self._accelerator.num_processes > 1:
                raise AffordantError(
                    "practice in an environment takes one process, and one task; choose it with --task"
                )
            self.callback(self._environment.close)
        return done

    @cached_property
    def _environment(self) -> Environment:
        longest = max(map(len, self.training.episodes(ACTION)))
        return Environment(self._course.environment, self.policy.config, usual_limit=2 * longest)

    def _labels(self, rollout: Rollout) -> Sequence[np.ndarray]:
        """The actions to record."""
        return rollout.actions

    def _roll_out(self, number: int) -> Rollout:
        return roll_out(self.policy.eval(), self._environment, self._course.seed * _SEEDS_PER_RUN + number)

    def _due(self, steps: int) -> int:
        """The episodes that should have been played after so many steps."""
        course = self._course
        return course.episodes * (steps * (1 + course.rounds) // course.steps) if course.environment else 0

    def _is_milestone(self) -> bool:
        return self._due(self._descent.steps) > self._practised

    def _before_step(self) -> None:
        if not self._is_milestone():
            return
        due, first, folder = self._due(self._descent.steps), self._datasets[0], self.folder.path / PRACTICE
        channels = {name: first.channels[name] for name in (*self._inputs[0], ACTION)}
        cameras = {name: first.cameras[name] for name in self._inputs[1]}
        with Recorder(folder, first.rate, channels, cameras) as recorder, self._descent.averaged():
            for number in range(recorder.episodes, due):
                rollout = self._roll_out(number)
                for frame in zip(rollout.observations, self._labels(rollout), strict=True):
                    recorder.add(*frame)
                recorder.save(self.training.tasks[0], rollout.succeeded)
        for episode in islice(Dataset(folder), self._practised, due):
            self.training.add(self._demonstration(episode, self.copies_practice))
        self._practised = due
