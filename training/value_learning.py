"""From trials to a library's value functions, detectors and effects, with figures from the trials held out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..core.errors import AffordantError
from ..core.features import stack
from ..core.fitting import Schedule
from ..skills.manifest import Manifest
from ..skills.values.eyes import Eyes
from ..skills.values.judge import Judge, Learned, ValueSpec
from . import critics
from .critics import Rollout, Targets
from .effect_learning import relabellings, train_effects
from .trials import Trial, detector_samples
from .value_checks import Finding, check_detector, cross_calibrated

FEWEST_TRIALS, FEWEST_FAILURES = 10, 3
_HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class ValueBudget:
    detector: Schedule
    critic: Schedule
    effects: Schedule

    @classmethod
    def of(cls, detector: int, critic: int, effects: int) -> ValueBudget:
        """From the steps of each."""
        return cls(
            Schedule(detector, batch_size=512, learning_rate=4e-3),
            Schedule(critic, weight_decay=1.0),
            Schedule(effects, weight_decay=0.05, learning_rate=4e-3),
        )

    @property
    def steps(self) -> int:
        return self.detector.steps + self.critic.steps + self.effects.steps


class ValueLearner:
    def __init__(
        self,
        manifest: Manifest,
        trials: Sequence[Trial],
        vectors: Sequence[str] = (),
        eyes: Eyes | None = None,
        seed: int = 0,
    ) -> None:
        """Every skill with enough trials gets a value function. `manifest` afterwards says which those are."""
        torch.manual_seed(seed)
        self._random, self._skills = np.random.default_rng(seed), list(manifest.expanded())
        # Skills of one entry with `value_features` are one function of different objects.
        keys = [(skill.template, () if skill.entry.value_features else skill.arguments) for skill in self._skills]
        ended = Counter((keys[each.skill], each.succeeded) for each in trials if each.skill is not None)
        taught = [key for key in dict.fromkeys(keys) if ended[key, True] + ended[key, False] >= FEWEST_TRIALS]
        if not taught:
            raise AffordantError(
                f"no skill has the {FEWEST_TRIALS} episodes with a known outcome that a value function needs"
            )
        learned = [
            Learned(
                skill=skill.entry.name,
                output=taught.index(key),
                affordance="probability" if ended[key, False] >= FEWEST_FAILURES else "familiarity",
            )
            for skill, key in zip(self._skills, keys, strict=True)
            if key in taught
        ]
        entries = [entry.model_copy(update={"value": at in dict(taught)}) for at, entry in enumerate(manifest.skills)]
        self.manifest = manifest.model_copy(update={"skills": entries})
        given = [~np.isnan(each.achieved).all(0) for each in trials if each.achieved is not None]
        known = np.any(given, axis=0) if given else np.zeros(len(keys) + 2, bool)
        recovery = bool(manifest.recovery and known[-2:].all())
        spec = ValueSpec(vectors=list(vectors), cameras=eyes.cameras if eyes else [], recovery=recovery, skills=learned)
        self.judge = Judge(self.manifest, spec, eyes)
        self._labelled = {output for skill, output in self.judge.output_of.items() if known[skill]}
        self._kinds = {each.output: each.affordance for each in learned}
        self._training, self._held_out = self._split(trials)

    def learn(self, targets: Targets, budget: ValueBudget, on_step: Callable[[], None] = lambda: None) -> list[Finding]:
        judge, values = self.judge, self.judge.values
        values.normalizer.fit(self._detector_samples(self._training)[0])
        if judge.eyes:
            judge.eyes.even_out(values.normalizer.spread)
        features, labels, weights = self._detector_samples(self._training)  # Labels depend on that scale.
        samples = map(values.normalizer, (features, self._detector_samples(self._held_out)[0]))
        values.novelty.fit(*samples, sights=judge.eyes.size if judge.eyes else 0)
        critics.train_detectors(values, features, labels, weights, budget.detector, on_step)
        rollouts = [each for output in self._kinds for each in self._rollouts(output, self._training)]
        critics.train_critic(values, rollouts, targets, budget.critic, on_step)
        findings = self._calibrate()

        def with_each(change: Callable[[int, Learned], dict[str, Any]]) -> None:
            skills = [each.model_copy(update=change(place, each)) for place, each in enumerate(judge.spec.skills)]
            judge.adopt(judge.spec.model_copy(update={"skills": skills}))

        with_each(lambda _, each: {"detector": findings[each.output].trusted, "lasts": each.output in self._labelled})
        undone = self._learn_effects(budget.effects, on_step)
        with_each(lambda place, _: {"undoes": [judge.spec.skills[other].skill for other in undone[place]]})
        return findings

    def _split(self, trials: Sequence[Trial]) -> tuple[list[Trial], list[Trial]]:
        """A fifth of each skill's successes and of its failures is held out."""
        strata = defaultdict(list)
        for index in self._random.permutation(len(trials)).tolist():
            strata[self._output(trials[index]), trials[index].succeeded].append(trials[index])
        parts: tuple[list[Trial], list[Trial]] = ([], [])
        for stratum in strata.values():
            for place, trial in enumerate(stratum):
                parts[place % _HELD_OUT_EVERY == 1].append(trial)
        return parts

    def _output(self, trial: Trial) -> int | None:
        return None if trial.skill is None else self.judge.output_of.get(trial.skill)

    def _detector_samples(self, trials: Sequence[Trial]) -> list[torch.Tensor]:
        terms = (len(self._skills), self._labelled, self._random)
        samples = [sample for trial in trials for sample in detector_samples(self.judge, trial, *terms)]
        return [torch.from_numpy(np.concatenate(part)) for part in zip(*samples, strict=True)]

    def _rollouts(self, output: int, trials: Sequence[Trial]) -> list[Rollout]:
        """For familiarity, "succeeded" means that it is the skill's own: as many of other skills' are added."""
        judge, familiarity = self.judge, self._kinds[output] == "familiarity"
        own = [
            (each, judge.view_of[each.skill])
            for each in trials
            if each.skill is not None
            and self._output(each) == output
            and each.succeeded in ((True,) if familiarity else (True, False))
        ]
        rollouts = [
            Rollout(output, judge.inputs.features(each.sensed, view), bool(each.succeeded)) for each, view in own
        ]
        if not familiarity:
            return rollouts
        others = [each for each in trials if each.skill is not None and self._output(each) != output]
        for _, view in own if others else ():
            other = others[self._random.integers(len(others))]
            first = self._random.integers(len(other)) * (self._random.uniform() < 0.3)
            rollouts.append(Rollout(output, judge.inputs.features(other.sensed, view)[first:], False))
        return [Rollout(output, each.features[: critics.START_FRAMES], each.succeeded) for each in rollouts]

    def _calibrate(self) -> list[Finding]:
        """Skills with probabilities share one Platt line, as each has few rollouts to spare."""
        judge, values = self.judge, self.judge.values
        held = {output: self._rollouts(output, self._held_out) for output in self._kinds}
        scores: dict[int, np.ndarray] = {}
        if pooled := [each for output in held if self._kinds[output] == "probability" for each in held[output]]:
            logits, outcomes = (
                critics.start_logits(values, pooled),
                torch.tensor([float(each.succeeded) for each in pooled]),
            )
            line, predicted = critics.platt_scaling(logits, outcomes), cross_calibrated(logits, outcomes).numpy()
            for output in {each.output for each in pooled}:
                values.calibration[:, output] = line
                scores[output] = np.column_stack([predicted, outcomes, logits])[
                    [each.output == output for each in pooled]
                ]
        findings = []
        for output, kind in self._kinds.items():
            own = torch.tensor([each.succeeded for each in held[output]])
            if kind == "familiarity":
                logits = critics.start_logits(values, held[output])
                values.calibration[:, output] = line = critics.familiarity_scaling(logits[own])
                scores[output] = np.column_stack([(logits + line[1]).sigmoid(), own, logits])
            skills = [self._skills[skill] for skill in judge.columns if judge.output_of[skill] == output]
            name = skills[0].entry.name if len(skills) == 1 else self.manifest.skills[skills[0].template].name
            ended = [each for each in self._held_out if self._output(each) == output and each.succeeded is not None]
            outcomes = [each.succeeded for each in (*self._training, *self._held_out) if self._output(each) == output]
            counts, rows = (outcomes.count(True), outcomes.count(False)), scores[output]
            findings.append(Finding(name, kind, *counts, rows, *check_detector(judge, ended), output in self._labelled))
        return findings

    def _learn_effects(self, schedule: Schedule, on_step: Callable[[], None]) -> list[list[int]]:
        judge = self.judge
        successes = [
            each for each in (*self._training, *self._held_out) if each.succeeded and each.skill in judge.view_of
        ]
        if not successes:
            return [[] for _ in judge.columns]
        ends = []
        for frame in (0, -1):
            seen = judge.assess(stack([{name: each.sensed[name][frame] for name in each.sensed} for each in successes]))
            ends.append(seen.stacked[..., judge.columns].clip(0, 1))
        tried = torch.tensor([judge.columns.index(each.skill) for each in successes if each.skill is not None])
        orders = relabellings(self.manifest, [self._skills[skill] for skill in judge.columns], self._random)
        return train_effects(judge.effects, torch.from_numpy(np.stack(ends, axis=1)), tried, orders, schedule, on_step)
