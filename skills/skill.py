"""Running a policy on a robot. Serving, rollouts and benchmarks all go through this one loop."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from ..core.errors import AffordantError
from ..core.features import ACTION, Channels, Observation, stack
from .ensembling import TemporalEnsemble
from .featurizer import PolicyInputs
from .manifest import Motion
from .policies import Policy

Actuator = Callable[[np.ndarray], Sequence[Observation]]
"""Applies actions (steps, action), and returns the observation after each."""


@dataclass(frozen=True)
class Ending:
    finished: bool
    steps: int


class Skill:
    def __init__(self, motion: Motion, policy: Policy, channels: Channels) -> None:
        self.policy = policy
        self.step_limit = motion.step_limit
        self.inputs = PolicyInputs(motion.features, channels)
        given = {**self.inputs.sizes, ACTION: len(channels[ACTION])}
        if given != (needed := {**policy.config.inputs, ACTION: policy.config.action_size}):
            raise AffordantError(f"the policy {motion.policy!r} needs the sizes {needed}, but is given {given}")

    def run(
        self,
        start: Observation,
        act: Actuator,
        finished: Callable[[Observation], bool],
        random: torch.Generator | None = None,
        step_limit: int | None = None,
    ) -> Ending:
        """Receding horizon: predict a chunk, run its first actions, and look again. `act` may raise to stop it."""
        config, limit = self.policy.config, step_limit or self.step_limit
        history = deque([start] * config.n_obs_steps, maxlen=config.n_obs_steps)
        ensemble = None if config.temporal_ensemble_coeff is None else TemporalEnsemble(config.temporal_ensemble_coeff)
        steps = 0
        while not finished(history[-1]):
            if steps >= limit:
                return Ending(False, steps)
            chunk = self.predict(history, random)
            actions = (
                ensemble.next_action(chunk)[None] if ensemble else chunk[: min(config.n_action_steps, limit - steps)]
            )
            history.extend(act(actions))
            steps += len(actions)
        return Ending(True, steps)

    def predict(self, history: Sequence[Observation], random: torch.Generator | None = None) -> np.ndarray:
        chunk = self.policy.predict(self.inputs(stack([stack(history)])), random=random)[0]
        if not np.isfinite(chunk).all():
            raise AffordantError("the policy gave an action that is not finite")
        return chunk
