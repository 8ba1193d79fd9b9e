"""Building the tabletop library from nothing: demonstrations, policies, rollouts, value functions."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from ..core.actions import ActionSpace
from ..core.features import Observation, stack
from ..core.fitting import Schedule
from ..skills.checkpoints import load_policy, save_policy
from ..skills.featurizer import Featurizer
from ..skills.library import Library, check_library_folder
from ..skills.skill import Actuator, Ending, Skill
from ..skills.values import ValueFunctions
from ..worlds.tabletop.goals import GOALS, RECOVER, Goal
from ..worlds.tabletop.scene import ACTIONS, CHANNELS, Poses, Scene
from ..worlds.tabletop.teacher import teach
from . import tabletop_spec as spec
from .critics import Rollout, train_critic, train_detectors, train_effects
from .episodes import explore, noisy_teacher, random_starts
from .imitation import Demonstration, train_policy
from .workers import advance, start_workers

_POLICIES = (spec.CUBE_POLICY, spec.FIXTURE_POLICY)
_SEEDS_PER_BUILD = 100_000
_featurize = Featurizer(spec.VALUE_FEATURES, CHANNELS)


@dataclass(frozen=True)
class Budget:
    demonstration_chains: int = 750
    policy: Schedule = Schedule(steps=9_000)  # noqa: RUF009
    rollout_chains: int = 700
    detector: Schedule = Schedule(steps=30_000, batch_size=512, learning_rate=4e-3)  # noqa: RUF009
    critic: Schedule = Schedule(steps=1_500, weight_decay=1.0)  # noqa: RUF009
    effects: Schedule = Schedule(steps=6_000, weight_decay=0.05, learning_rate=4e-3)  # noqa: RUF009


@dataclass(frozen=True)
class Experience:
    """What one chain teaches the value functions."""

    features: np.ndarray
    labels: np.ndarray
    rollouts: list[Rollout]


def rebuild(folder: Path, budget: Budget, seed: int, progress: Progress) -> None:
    check_library_folder(folder)
    first = seed * _SEEDS_PER_BUILD
    teacher_seeds = range(first, first + budget.demonstration_chains)
    rollout_seeds = range(teacher_seeds.stop, teacher_seeds.stop + budget.rollout_chains)
    with tempfile.TemporaryDirectory() as temporary, start_workers(progress) as workers:
        scratch = Path(temporary)
        chains = workers.map("Demonstrations", _demonstrate, teacher_seeds, len(teacher_seeds))
        jobs = [(name, [shown for chain in chains for policy, shown in chain if policy == name]) for name in _POLICIES]
        workers.map("Policies", partial(_imitate, scratch, budget.policy, seed), jobs, len(jobs) * budget.policy.steps)
        experience = workers.map("Rollouts", partial(_roll_out, scratch), rollout_seeds, len(rollout_seeds))
        _assemble(scratch, experience, budget, seed, progress).save(folder)


def _demonstrate(seed: int) -> list[tuple[str, Demonstration]]:
    """The noisy action ran; the clean one is the label."""
    demonstrations = []
    for episode in explore(noisy_teacher, seed, impossible_weight=0.2, interruption_rate=0.25):
        if episode.succeeded:
            actions = np.stack([teach(episode.goal, observation) for observation in episode.observations])
            shown = Demonstration(spec.inputs(episode.goal)(episode.stacked), actions)
            demonstrations.append((spec.motion(episode.goal).policy, shown))
    advance()
    return demonstrations


def _imitate(scratch: Path, schedule: Schedule, seed: int, job: tuple[str, list[Demonstration]]) -> None:
    name, demonstrations = job
    torch.manual_seed(seed)
    save_policy(train_policy(spec.policy_config(name), demonstrations, schedule, advance), scratch / name)


@cache
def _skill(scratch: Path, goal: Goal) -> Skill:
    motion = spec.motion(goal)
    return Skill(motion, load_policy(scratch / motion.policy), CHANNELS, ActionSpace(ACTIONS, CHANNELS))


def _roll_out(scratch: Path, seed: int) -> Experience:
    def perform(goal: Goal, start: Observation, act: Actuator, random: torch.Generator, limit: int) -> Ending:
        return _skill(scratch, goal).run(start, act, goal.finished, random, limit)  # There is no detector yet.

    episodes = explore(perform, seed, impossible_weight=0.6, interruption_rate=0.1)
    rollouts = [
        Rollout(GOALS.index(episode.goal), _featurize(episode.stacked), episode.succeeded)
        for episode in episodes
        if episode.goal != RECOVER and not episode.interrupted
    ]
    seen = [observation for episode in episodes for observation in episode.observations] + random_starts(seed, 40)
    advance()
    return Experience(_featurize(stack(seen)), np.array([_detector_labels(each) for each in seen]), rollouts)


def _detector_labels(observation: Observation) -> list[bool]:
    scene = Scene.of(observation)
    achieved = [getattr(scene, goal.fact) == goal.value for goal in GOALS]
    # With a margin, so that a detector that is a little off still ends a skill only when the arm is clear.
    return [*achieved, RECOVER.holds(observation), Poses.of(observation).clear(by=0.006)]


def _assemble(
    scratch: Path, experience: Sequence[Experience], budget: Budget, seed: int, progress: Progress
) -> Library:
    torch.manual_seed(seed)
    bar = progress.add_task("Value functions", total=budget.detector.steps + budget.critic.steps + budget.effects.steps)
    on_step = partial(progress.advance, bar)
    values = ValueFunctions(_featurize.size, len(GOALS))
    features = np.concatenate([chain.features for chain in experience])
    labels = np.concatenate([chain.labels for chain in experience])
    rollouts = [rollout for chain in experience for rollout in chain.rollouts]
    train_detectors(values, features, labels, budget.detector, on_step)
    train_critic(values, rollouts, budget.critic, on_step)
    effects, undone = train_effects(values, rollouts, budget.effects, on_step)
    return Library(spec.manifest(undone), {name: load_policy(scratch / name) for name in _POLICIES}, values, effects)
