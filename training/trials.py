"""What value functions learn from, and the labels that each such trial gives the detectors."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..core.features import Observation
from ..skills.values.judge import Judge

_OTHER_VIEWS = 2
_OTHERS_WEIGHT = 0.2
_AT_REST_WITHIN = 0.12  # Of the farthest that a trial gets from where it ends.


@dataclass(frozen=True)
class Trial:
    skill: int | None
    """Its place in the library. There is none for recovery, or for frames that belong to no skill."""
    sensed: Observation
    """Vectors (frames, size), with each picture turned into one."""
    succeeded: bool | None = None
    achieved: np.ndarray | None = None
    """(frames, skills + 2): whether each skill's aim holds, then `RECOVERED` and `READY`. NaN where nobody knows."""

    def __len__(self) -> int:
        return len(next(iter(self.sensed.values())))


def detector_samples(
    judge: Judge, trial: Trial, skill_count: int, labelled: Collection[int], random: np.random.Generator
) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Features, labels and weights, in the trial's own view and a few others. `labelled` are the outputs for which some
    trial has `achieved`; the rest must make do with how trials ended."""
    shape, outputs = (len(trial), skill_count + 2), len(judge.values.trusted)
    labels, weights = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    guessed = [skill for skill in judge.columns if judge.output_of[skill] not in labelled]
    # Nobody said that these aims fail to hold during other skills, but "not achieved" is the safe guess.
    weights[:, guessed] = _OTHERS_WEIGHT / max(len(guessed) - 1, 1)
    if trial.skill in guessed:
        weights[:, trial.skill] = trial.succeeded is not None
        # The end outweighs the frames before it, so that any that look the same count as achieved too.
        weights[-1, trial.skill] *= 1.5 * len(trial)
        labels[_rest(judge, trial, judge.view_of[trial.skill]) :, trial.skill] = bool(trial.succeeded)
    if trial.achieved is not None:
        known = ~np.isnan(trial.achieved)
        labels[known], weights[known] = trial.achieved[known], 1

    holding = [skill for skill in judge.columns if labels[0, skill]]
    shown = [*random.choice(judge.columns, _OTHER_VIEWS), *random.permutation(holding)[:1], trial.skill]
    samples = []
    for view in sorted({judge.view_of[skill] for skill in shown if skill in judge.view_of}):
        skills = [skill for skill in judge.columns if judge.view_of[skill] == view]
        own = np.zeros((2, len(trial), outputs + 2), np.float32)
        own[..., [*map(judge.output_of.__getitem__, skills), -2, -1]] = np.stack([labels, weights])[
            ..., [*skills, -2, -1]
        ]
        samples.append((judge.inputs.features(trial.sensed, view), *own))
    return samples


def _rest(judge: Judge, trial: Trial, view: int) -> int:
    """The frame from which nothing changes any more. People let a recording run on after the work is done."""
    features = judge.inputs.features(trial.sensed, view) / judge.values.normalizer.spread.numpy()
    distances = np.linalg.norm(features - features[-1], axis=1)
    moving = np.flatnonzero(distances > _AT_REST_WITHIN * distances.max())
    return int(moving[-1]) + 1 if len(moving) else len(trial) - 1
