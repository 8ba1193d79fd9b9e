"""Running a policy on a robot. Serving, rollouts and benchmarks all get their actions from here."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched

import numpy as np
import torch

from ..core.actions import ActionSpace, UnsafeAction
from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, TASK, Channels, Observation, stack
from .ensembling import TemporalEnsemble
from .featurizer import PolicyInputs
from .manifest import Motion, SkillEntry
from .policies import Policy

_PIXELS_PER_PASS = 4_000_000  # A ResNet needs some 200 bytes for each, so a long queue is not taken in one.

Actuator = Callable[[np.ndarray], Sequence[Observation]]
"""Applies actions (steps, action), and returns the observation after each."""


@dataclass(frozen=True)
class Ending:
    finished: bool
    steps: int
    fault: str = ""
    """Why an action was withheld, if that is what ended it."""


class Skill:
    def __init__(
        self,
        motion: Motion,
        policy: Policy,
        channels: Channels,
        actions: ActionSpace,
        cameras: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        self.policy, self.actions, self.step_limit = policy, actions, motion.step_limit
        self.history = policy.config.n_obs_steps
        self.inputs = PolicyInputs(motion.features, channels, policy.config.inputs)
        self._task = {TASK: np.array(_learned_text(motion, policy))} if policy.config.texts else {}
        given = {**self.inputs.sizes, ACTION: len(channels[ACTION])}
        hints = policy.config.hints
        needed = policy.config.observed | {name: hints[name] for name in hints if name in given}
        if given != (needed := needed | {ACTION: policy.config.action_size}):
            raise AffordantError(f"the policy {motion.policy!r} needs the sizes {needed}, but is given {given}")
        self._hints = {name: np.full((1, size), np.nan, np.float32) for name, size in hints.items()}
        self.cameras = {name: (height, width) for name, height, width in policy.config.cameras}
        for name, size in self.cameras.items() - (cameras or {}).items():
            raise AffordantError(f"the policy {motion.policy!r} needs `cameras` to have {name}: {list(size)}")

    def read(self, history: Sequence[Observation]) -> Observation:
        """The policy's inputs, each (steps, ...). The oldest observation stands in for any that are missing."""
        padded = [history[0]] * (self.history - len(history)) + list(history)
        seen = stack([{name: each[name] for name in (*self.inputs.sources, *self.cameras)} for each in padded])
        inputs = self.inputs(seen) | {name: seen[name] for name in self.cameras} | self._task
        return inputs | {name: inputs.get(name, absent)[-1] for name, absent in self._hints.items()}

    def affordance(self, observations: Observation) -> np.ndarray:
        """By its policy's own judgement, for a batch."""
        inputs = self.inputs(observations)
        return self.policy.affordance(inputs | {name: str(text) for name, text in self._task.items()})

    def run(
        self,
        start: Observation,
        act: Actuator,
        finished: Callable[[Observation], bool],
        random: torch.Generator | None = None,
        step_limit: int | None = None,
    ) -> Ending:
        """In lockstep, in this process: predict a chunk, run its first actions, and look again."""
        horizon, history = RecedingHorizon(self, step_limit), deque([start], maxlen=self.history)
        steps, previous = 0, self.actions.at_rest(start)
        while not finished(history[-1]):
            if steps >= horizon.limit:
                return Ending(False, steps)
            (chunk,) = predict_chunks([Query(self, history, random)])
            try:
                actions, _ = horizon.advance(steps, chunk, previous)
            except UnsafeAction as error:
                return Ending(False, steps, str(error))
            history.extend(act(actions))
            steps, previous = steps + len(actions), actions[-1]
        return Ending(True, steps)


def _learned_text(motion: Motion, policy: Policy) -> str:
    texts = motion.texts if isinstance(motion, SkillEntry) else ["recover"]
    if not (known := [text for text in texts if text in policy.text_code]):
        raise unknown("task for its policy, which acts on its text:", texts[0], policy.config.texts)
    if len(known) > 1:
        raise AffordantError(f"{known[0]!r} and {known[1]!r} are different tasks to its policy; make each a skill")
    return known[0]


class RecedingHorizon:
    """One try of a skill: it turns each predicted chunk into the actions that a robot may be given."""

    def __init__(self, skill: Skill, step_limit: int | None = None, lockstep: bool = True) -> None:
        config = skill.policy.config
        self.limit, self._actions = step_limit or skill.step_limit, skill.actions
        coefficient = config.temporal_ensemble_coeff
        self._ensemble = None if coefficient is None else TemporalEnsemble(coefficient)
        played = 1 if self._ensemble else config.n_action_steps
        # Asking halfway through a chunk bridges the longest delay that a steady stream of such chunks can.
        self._stride = played if lockstep else max(min(played, config.chunk_steps // 2), 1)
        self._length = played if lockstep else config.chunk_steps

    def advance(self, step: int, chunk: np.ndarray, previous: np.ndarray) -> tuple[np.ndarray, int]:
        """The actions from `step` on, and the step at which to predict again. Raises `UnsafeAction`."""
        averaged = self._ensemble.add(step, chunk) if self._ensemble else chunk
        actions = self._actions.admit(averaged[: min(self._length, self.limit - step)], previous)
        return actions, min(step + self._stride, self.limit)


@dataclass(frozen=True)
class Query:
    skill: Skill
    history: Sequence[Observation]
    """At the latest steps, oldest first."""
    random: torch.Generator | None = None
    even_if_over: bool = False


def predict_chunks(queries: Sequence[Query]) -> list[np.ndarray]:
    """Each query's chunk (steps, action), from one pass of each network."""
    batches: dict[Policy, list[int]] = defaultdict(list)
    for row, query in enumerate(queries):
        batches[query.skill.policy].append(row)
    chunks: dict[int, np.ndarray] = {}
    for policy, all_rows in batches.items():
        pixels = policy.config.n_obs_steps * sum(height * width for _, height, width in policy.config.cameras)
        most = max(_PIXELS_PER_PASS // max(pixels, 1), 1)
        for rows in batched(all_rows, most, strict=False):
            inputs = stack([queries[row].skill.read(queries[row].history) for row in rows])
            predicted = policy.predict_ahead(inputs, randoms=[queries[row].random for row in rows])
            chunks.update(zip(rows, predicted, strict=True))
    return [chunks[row] for row in range(len(queries))]
