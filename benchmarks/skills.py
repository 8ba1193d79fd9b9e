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
from affordant.core.statistics import auroc, calibration_error, share
from affordant.skills.library import Library, shipped_library
from affordant.skills.skill import Actuator, Ending
from affordant.training.curricula import CURRICULA
from affordant.training.episodes import explore
from affordant.training.workers import advance, start_workers
from affordant.worlds.simulated import Aim
from rich.console import Console
from rich.progress import Progress

FIRST_SEED = 95_000  # A rebuild uses far fewer seeds than this, counted from a multiple of 100,000.
load = cache(Library.load)


class Trial(NamedTuple):
    goal: Aim
    possible: bool
    can: float
    succeeded: bool
    believed: bool


def bootstrap(statistic: Callable[[np.ndarray], float], clusters: Sequence[np.ndarray]) -> str:
    """A statistic of the rows, with an interval from resampling whole clusters."""
    draws = np.random.default_rng(0).integers(len(clusters), size=(500, len(clusters)))
    low, high = np.percentile([statistic(np.concatenate([clusters[i] for i in draw])) for draw in draws], (2.5, 97.5))
    return f"{statistic(np.concatenate(clusters)):.3f} ({low:.3f} to {high:.3f})"


def run_chain(world: str, folder: Path, precision: str, seed: int) -> list[Trial]:
    library, recover = load(folder, "cpu", precision), CURRICULA[world].recover

    def perform(goal: Aim, start: Observation, act: Actuator, random: torch.Generator, limit: int) -> Ending:
        return library.run(None if goal == recover else library.index(goal.text), start, act, random)

    trials = []
    for episode in explore(CURRICULA[world], perform, seed, impossible_weight=0.3, interruption_rate=0):
        goal, start = episode.goal, episode.observations[0]
        can = 1.0 if goal == recover else library.assess(stack([start])).can[0, library.index(goal.text)]
        trials.append(Trial(goal, episode.possible, can, episode.succeeded, episode.believed))
    advance()
    return trials


def main(
    world: str = "tabletop",
    library: Path | None = None,
    starts: int = 200,
    first_seed: int = FIRST_SEED,
    precision: str = "float32",
) -> None:
    """The skills of an entry with arguments are counted together."""
    manifest, recover, library = CURRICULA[world].manifest, CURRICULA[world].recover, library or shipped_library(world)
    entries = {skill.entry.name: manifest.skills[skill.template].name for skill in manifest.expanded()} | {
        recover.text: recover.text
    }
    chains: list[list[Trial]] = []

    def attempts(entry: str) -> list[bool]:
        return [
            trial.succeeded
            for chain in chains
            for trial in chain
            if entries[trial.goal.text] == entry and trial.possible
        ][:starts]

    with Progress(console=Console(stderr=True)) as progress, start_workers(progress) as workers:
        while min(len(attempts(entry.name)) for entry in manifest.skills) < starts:
            seeds = range(first_seed + len(chains), first_seed + len(chains) + 50)
            chains += workers.map("Chains", partial(run_chain, world, library, precision), seeds, len(seeds))

    for entry in dict.fromkeys(entries.values()):
        print(f"{entry:32}{share(attempts(entry))}")
    tried = [[trial for trial in chain if trial.goal != recover] for chain in chains]
    rows = [np.array([(trial.can, trial.succeeded) for trial in chain]) for chain in tried]
    everything = [trial for chain in tried for trial in chain]
    print(f"{'impossible starts':32}{share([not trial.possible for trial in everything])}")
    print(f"{'AUROC':32}{bootstrap(auroc, rows)}")
    print(f"{'calibration error':32}{bootstrap(calibration_error, rows)}")
    print(f"{'detected success untrue':32}{share([not trial.succeeded for trial in everything if trial.believed])}")


if __name__ == "__main__":
    typer.run(main)
