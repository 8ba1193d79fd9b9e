"""What `rebuild` needs to know of a simulated world."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...core.features import Observation
from ...core.fitting import Schedule
from ...skills.featurizer import PolicyInputs
from ...skills.manifest import Manifest, Motion
from ...skills.policies import PolicyConfig
from ...worlds.simulated import Aim, Simulator
from ..value_learning import ValueBudget


@dataclass(frozen=True)
class Budget:
    demonstration_chains: int
    policy: Schedule
    rollout_chains: int
    values: ValueBudget
    practice_chains: int = 0
    """For DAgger on the weakest skills."""
    conditions: int = 0
    """Of wear, from which affordances learn to adapt."""


@dataclass(frozen=True)
class Curriculum:
    manifest: Manifest
    goals: Sequence[Aim]
    """In the order of the manifest's skills."""
    recover: Aim
    simulator: Callable[[], Simulator]
    teach: Callable[[Any, Observation], np.ndarray]
    weight: Callable[[Any, Any, float], float]
    """How often to practise a goal in a scene, given the weight of one that is impossible."""
    labels: Callable[[Observation], Sequence[bool]]
    """Whether each goal holds, whether recovery is complete, and whether the arm is ready."""
    policy_config: Callable[[str, dict[str, int]], PolicyConfig]
    """From a policy's name and the sizes of its inputs."""
    budget: Budget
    random_starts: int
    """Scenes that the detectors are shown for each chain of rollouts."""
    weakest: Sequence[Aim] = ()
    """Skills of one policy, which DAgger improves."""
    wear: Callable[[Any, int | None], None] = lambda simulator, seed: None
    """Puts a simulator in a random condition, or for `None` in its usual one."""

    @property
    def weakest_policy(self) -> str:
        return self.motions[self.weakest[0]].policy

    @cached_property
    def world(self) -> Simulator:
        return self.simulator()

    @cached_property
    def motions(self) -> dict[Aim, Motion]:
        entries = {skill.entry.name: skill.entry for skill in self.manifest.expanded()}
        assert list(entries) == [goal.text for goal in self.goals] and self.manifest.recovery
        return {**{goal: entries[goal.text] for goal in self.goals}, self.recover: self.manifest.recovery}

    @cached_property
    def inputs(self) -> dict[Aim, PolicyInputs]:
        return {goal: PolicyInputs(motion.features, self.manifest.channels) for goal, motion in self.motions.items()}
