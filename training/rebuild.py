"""Building a simulated world's library from nothing: demonstrations, policies, practice, rollouts, value functions."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path

import torch
from rich.progress import Progress

from ..core.cluster import Cluster
from ..core.fitting import Schedule
from ..skills.checkpoints import load_policy, save_policy
from ..skills.library import Library, check_library_folder
from .adaptation_learning import FEWEST_TRIES, learn_adaptation
from .chains import demonstrate, labelled, practise, roll_out, roll_out_worn
from .curricula import CURRICULA
from .curricula.curriculum import Budget
from .frames import Demonstration
from .imitation import train_policy
from .trials import Trial
from .value_learning import ValueLearner
from .workers import Workers, advance, start_workers

_SEEDS_PER_BUILD = 100_000
_FAILURE_WEIGHT = 10  # Failures are rare, and are what practice is for.


def rebuild(
    world: str, folder: Path, budget: Budget, seed: int, progress: Progress, cluster: Cluster | None = None
) -> None:
    """A `cluster` collects the demonstrations."""
    check_library_folder(folder)
    manifest, seeds = CURRICULA[world].manifest, count(seed * _SEEDS_PER_BUILD)
    teacher_seeds, rollout_seeds, practice_seeds, wear_seeds = (
        list(islice(seeds, each))
        for each in (budget.demonstration_chains, budget.rollout_chains, budget.practice_chains, budget.conditions)
    )
    with tempfile.TemporaryDirectory() as temporary, start_workers(progress) as workers:
        scratch = Path(temporary, "cloned")
        shown = demonstrations_by_policy(workers, world, teacher_seeds, cluster)
        clone(workers, world, scratch, shown, budget.policy, seed)
        if practice_seeds:
            cloned, scratch = scratch, Path(temporary, "practised")
            dagger(workers, world, cloned, scratch, shown, practice_seeds, budget.policy)
        chains = workers.map("Rollouts", partial(roll_out, world, scratch), rollout_seeds, len(rollout_seeds))
        conditions = worn_trials(workers, world, scratch, wear_seeds) if wear_seeds else []
        policies = {name: load_policy(scratch / name) for name in shown}
    learner = ValueLearner(manifest, [trial for chain in chains for trial in chain], seed=seed)
    bar = progress.add_task("Value functions", total=budget.values.steps)
    learner.learn("mc", budget.values, partial(progress.advance, bar))
    if conditions:
        learn_adaptation(learner.judge, conditions, budget.values.critic.steps)
    Library(learner.manifest, policies, learner.judge).save(folder)


def demonstrations_by_policy(
    workers: Workers, world: str, seeds: Sequence[int], cluster: Cluster | None = None
) -> dict[str, list[Demonstration]]:
    chains = workers.map("Demonstrations", partial(demonstrate, world), seeds, len(seeds), cluster)
    names = sorted({motion.policy for motion in CURRICULA[world].manifest.motions})
    return {name: [shown for chain in chains for policy, shown in chain if policy == name] for name in names}


def clone(
    workers: Workers, world: str, out: Path, shown: dict[str, list[Demonstration]], schedule: Schedule, seed: int
) -> None:
    imitate = partial(_imitate, world, out, schedule, seed)
    workers.map("Policies", imitate, list(shown.items()), len(shown) * schedule.steps)


def dagger(
    workers: Workers,
    world: str,
    policies: Path,
    out: Path,
    demonstrations: dict[str, list[Demonstration]],
    seeds: Sequence[int],
    schedule: Schedule,
) -> None:
    """One round on the weakest skills, from the `policies` that `schedule` trained. `out` gets them all."""
    curriculum = CURRICULA[world]
    name = curriculum.weakest_policy
    chains = workers.map("Practice", partial(practise, world, policies), seeds, len(seeds))
    corrected = [(labelled(curriculum, each), each.succeeded) for chain in chains for each in chain]
    lessons = [shown for shown, succeeded in corrected for _ in range(1 if succeeded else _FAILURE_WEIGHT)]
    gentler = replace(schedule, steps=schedule.steps // 3, learning_rate=schedule.learning_rate / 3)
    imitate = partial(_imitate, world, shutil.copytree(policies, out), gentler, seeds[0])
    workers.map("Corrections", imitate, [(name, demonstrations[name] + lessons)], gentler.steps)


def worn_trials(workers: Workers, world: str, policies: Path, seeds: Sequence[int]) -> list[list[Trial]]:
    """Of each condition in which the arm did not get stuck early on."""
    conditions = workers.map("Worn rollouts", partial(roll_out_worn, world, policies), seeds, len(seeds))
    return [trials for trials in conditions if sum(each.succeeded is not None for each in trials) >= FEWEST_TRIES]


def _imitate(world: str, scratch: Path, schedule: Schedule, seed: int, job: tuple[str, list[Demonstration]]) -> None:
    """It goes on from the policy that is there, if one is."""
    name, demonstrations = job
    torch.manual_seed(seed)
    sizes = {feature: values.shape[1] for feature, values in demonstrations[0].inputs.items()}
    config, start = (
        CURRICULA[world].policy_config(name, sizes),
        load_policy(scratch / name) if (scratch / name).exists() else None,
    )
    save_policy(train_policy(config, demonstrations, schedule, advance, start), scratch / name)
