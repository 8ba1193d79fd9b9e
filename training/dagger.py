"""DAgger (Ross et al. 2011): the policy acts, a teacher says what it should have done, and it learns from all so far.

The teacher never takes over, which is the paper's choice without a parameter: β is 1 for the demonstrations, then 0.
"""

import pkgutil
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from ..core.errors import AffordantError, one_line
from ..core.features import Observation
from .environments import Rollout
from .practice_run import PracticeRun


class DaggerRun(PracticeRun):
    copies_practice = True

    def prepare(self) -> int:
        done = super().prepare()
        self._ask(self._environment.reset(seed=0)[0])  # So that a mistake shows before the first round is waited for.
        return done

    @cached_property
    def _teacher(self) -> Callable[[Observation], np.ndarray]:
        try:
            return pkgutil.resolve_name(self._course.teacher).__call__
        except (ImportError, AttributeError, ValueError) as error:
            raise AffordantError(f"cannot find the teacher {self._course.teacher}: {one_line(error)}") from error

    def _labels(self, rollout: Rollout) -> Sequence[np.ndarray]:
        return list(map(self._ask, rollout.observations))

    def _ask(self, observation: Observation) -> np.ndarray:
        action, size = np.asarray(self._teacher(observation), np.float32), self.policy.config.action_size
        if action.shape != (size,) or not np.isfinite(action).all():
            raise AffordantError(f"the teacher must return {size} finite numbers, not {action}")
        return self._environment.trimmed(action)
