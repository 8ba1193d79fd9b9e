"""Distilling a checkpoint on the observations in LeRobot datasets."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from torch import nn

from ..core.errors import AffordantError
from ..core.features import ACTION
from ..recordings import Dataset
from ..skills.checkpoints import load_policy
from ..skills.weights import weights_hash
from .distillation import Distillation
from .training_run import Course, TrainingRun


class DistillationRun(TrainingRun):
    def __init__(
        self,
        teacher: str,
        sampling_steps: int,
        datasets: Sequence[Dataset],
        course: Course,
        out: Path,
        device: str,
        precision: str,
    ) -> None:
        policy = load_policy(teacher)
        self._distillation, config, first = Distillation(policy, sampling_steps), policy.config, datasets[0]
        needed = config.observed | {ACTION: config.action_size}
        needed |= {name: tuple(size) for name, *size in config.cameras}
        given = {name: len(channels) for name, channels in first.channels.items()} | dict(first.cameras)
        for name in (name for name in needed if given.get(name) != needed[name]):
            raise AffordantError(
                f"the policy needs {name} of size {needed[name]}; the dataset has {given.get(name, 'none')}"
            )
        # Naming every task of the policy refuses recordings that lack one, which the student would never practise.
        own = {"inputs": [name for name in needed if name != ACTION], "tasks": config.texts, "backbone": "none"}
        super().__init__(
            datasets, replace(course, teacher=weights_hash(policy), **own), out, device, precision, config.seen_sizes
        )

    def _learner(self) -> nn.Module:
        self.policy = self._distillation.student
        return self._distillation
