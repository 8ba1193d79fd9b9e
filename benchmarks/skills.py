"""Success of each skill, and the quality of affordances, on chains from starts that training never saw.

The learned detectors end each skill, and the simulator judges it.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import typer
from affordant.core.features import Observation, stack
from affordant.evaluation.statistics import share
from affordant.skills.library import SHIPPED, Library
from affordant.skills.skill import Actuator, Ending
from affordant.training.episodes import explore
from affordant.training.workers import advance, start_workers
from affordant.worlds.tabletop.goals import GOALS, RECOVER, Goal
from affordant.worlds.tabletop.scene import Scene
from rich.console import Console
from rich.progress import Progress

FIRST_SEED = 95_000  # A rebuild uses far fewer seeds than this, counted from a multiple of 100,000.
load = cache(Library.load)


class Trial(NamedTuple):
    goal: Goal
    possible: bool
    can: float
    succeeded: bool
    believed: bool


def bootstrap(statistic: Callable[[np.ndarray], float], clusters: Sequence[np.ndarray]) -> str:
    """A statistic of the rows, with an interval from resampling whole clusters."""
    draws = np.random.default_rng(0).integers(len(clusters), size=(500, len(clusters)))
    low, high = np.percentile([statistic(np.concatenate([clusters[i] for i in draw])) for draw in draws], (2.5, 97.5))
    return f"{statistic(np.concatenate(clusters)):.3f} ({low:.3f} to {high:.3f})"


def run_chain(folder: Path, seed: int) -> list[Trial]:
    library = load(folder, "cpu")

    def perform(goal: Goal, start: Observation, act: Actuator, random: torch.Generator, limit: int) -> Ending:
        return library.run(None if goal == RECOVER else library.index(goal.text), start, act, random)

    trials = []
    for episode in explore(perform, seed, impossible_weight=0.3, interruption_rate=0):
        goal, start = episode.goal, episode.observations[0]
        can = 1.0 if goal == RECOVER else library.assess(stack([start])).can[0, library.index(goal.text)]
        trials.append(Trial(goal, goal.possible(Scene.of(start)), can, episode.succeeded, episode.believed))
    advance()
    return trials


def auroc(rows: np.ndarray) -> float:
    wins, losses = rows[rows[:, 1] == 1, 0], np.sort(rows[rows[:, 1] == 0, 0])
    return (np.searchsorted(losses, wins, "left") + np.searchsorted(losses, wins, "right")).mean() / 2 / len(losses)


def calibration_error(rows: np.ndarray) -> float:
    """Expected calibration error over ten equal bins."""
    bins = np.minimum(rows[:, 0] * 10, 9).astype(int)
    return np.abs(np.bincount(bins, rows[:, 0] - rows[:, 1])).sum() / len(rows)


def main(library: Path = SHIPPED, starts: int = 200, first_seed: int = FIRST_SEED) -> None:
    chains: list[list[Trial]] = []

    def attempts(goal: Goal) -> list[bool]:
        return [trial.succeeded for chain in chains for trial in chain if trial.goal == goal and trial.possible][
            :starts
        ]

    with Progress(console=Console(stderr=True)) as progress, start_workers(progress) as workers:
        while min(len(attempts(goal)) for goal in GOALS) < starts:
            seeds = range(first_seed + len(chains), first_seed + len(chains) + 50)
            chains += workers.map("Chains", partial(run_chain, library), seeds, len(seeds))

    for goal in (*GOALS, RECOVER):
        print(f"{goal.text:28}{share(attempts(goal))}")
    tried = [[trial for trial in chain if trial.goal != RECOVER] for chain in chains]
    rows = [np.array([(trial.can, trial.succeeded) for trial in chain]) for chain in tried]
    everything = [trial for chain in tried for trial in chain]
    print(f"{'impossible starts':28}{share([not trial.possible for trial in everything])}")
    print(f"{'AUROC':28}{bootstrap(auroc, rows)}")
    print(f"{'calibration error':28}{bootstrap(calibration_error, rows)}")
    print(f"{'detected success untrue':28}{share([not trial.succeeded for trial in everything if trial.believed])}")


if __name__ == "__main__":
    typer.run(main)
