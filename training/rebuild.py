"""Building a simulated world's library from nothing: demonstrations, policies, rollouts, value functions."""

import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from ..core.features import Observation, stack
from ..core.fitting import Schedule
from ..skills.checkpoints import load_policy, save_policy
from ..skills.library import Library, check_library_folder
from ..skills.skill import Actuator, Ending, Skill
from ..worlds.simulated import Aim
from .curricula import CURRICULA
from .curricula.curriculum import Budget
from .episodes import explore, noisy_teacher, random_starts
from .frames import Demonstration
from .imitation import train_policy
from .trials import Trial
from .value_learning import ValueLearner
from .workers import advance, start_workers

_SEEDS_PER_BUILD = 100_000


def rebuild(world: str, folder: Path, budget: Budget, seed: int, progress: Progress) -> None:
    check_library_folder(folder)
    manifest, first = CURRICULA[world].manifest, seed * _SEEDS_PER_BUILD
    names = sorted({motion.policy for motion in manifest.motions})
    teacher_seeds = range(first, first + budget.demonstration_chains)
    rollout_seeds = range(teacher_seeds.stop, teacher_seeds.stop + budget.rollout_chains)
    with tempfile.TemporaryDirectory() as temporary, start_workers(progress) as workers:
        scratch = Path(temporary)
        chains = workers.map("Demonstrations", partial(demonstrate, world), teacher_seeds, len(teacher_seeds))
        jobs = [(name, [shown for chain in chains for policy, shown in chain if policy == name]) for name in names]
        imitate = partial(_imitate, world, scratch, budget.policy, seed)
        workers.map("Policies", imitate, jobs, len(jobs) * budget.policy.steps)
        chains = workers.map("Rollouts", partial(roll_out, world, scratch), rollout_seeds, len(rollout_seeds))
        policies = {name: load_policy(scratch / name) for name in names}
    learner = ValueLearner(manifest, [trial for chain in chains for trial in chain], seed=seed)
    bar = progress.add_task("Value functions", total=budget.values.steps)
    learner.learn("mc", budget.values, partial(progress.advance, bar))
    Library(learner.manifest, policies, learner.judge).save(folder)


def demonstrate(world: str, seed: int) -> list[tuple[str, Demonstration]]:
    """The noisy action ran; the clean one is the label."""
    curriculum, demonstrations = CURRICULA[world], []
    for episode in explore(
        curriculum, partial(noisy_teacher, curriculum), seed, impossible_weight=0.2, interruption_rate=0.25
    ):
        if episode.succeeded:
            actions = np.stack([curriculum.teach(episode.goal, observation) for observation in episode.observations])
            shown = Demonstration(curriculum.inputs[episode.goal](episode.stacked), actions)
            demonstrations.append((curriculum.motions[episode.goal].policy, shown))
    advance()
    return demonstrations


def _imitate(world: str, scratch: Path, schedule: Schedule, seed: int, job: tuple[str, list[Demonstration]]) -> None:
    name, demonstrations = job
    torch.manual_seed(seed)
    sizes = {feature: values.shape[1] for feature, values in demonstrations[0].inputs.items()}
    save_policy(
        train_policy(CURRICULA[world].policy_config(name, sizes), demonstrations, schedule, advance), scratch / name
    )


@cache
def _skill(world: str, policies: Path, goal: Aim) -> Skill:
    manifest, motion = CURRICULA[world].manifest, CURRICULA[world].motions[goal]
    return Skill(motion, load_policy(policies / motion.policy), manifest.channels, manifest.action_space())


def roll_out(world: str, policies: Path, seed: int) -> list[Trial]:
    curriculum = CURRICULA[world]

    def perform(goal: Aim, start: Observation, act: Actuator, random: torch.Generator, limit: int) -> Ending:
        return _skill(world, policies, goal).run(start, act, goal.finished, random, limit)  # There is no detector yet.

    def trial(skill: int | None, seen: Sequence[Observation], succeeded: bool | None = None) -> Trial:
        return Trial(skill, stack(seen), succeeded, np.array(list(map(curriculum.labels, seen)), np.float32))

    trials = []
    for each in explore(curriculum, perform, seed, impossible_weight=0.6, interruption_rate=0.1):
        skill = None if each.goal == curriculum.recover else curriculum.goals.index(each.goal)
        trials.append(trial(skill, each.observations, None if each.interrupted or skill is None else each.succeeded))
    trials.append(trial(None, random_starts(curriculum, seed, curriculum.random_starts)))
    advance()
    return trials
