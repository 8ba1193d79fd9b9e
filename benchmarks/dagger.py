"""What a rebuild's round of DAgger does for the tabletop's weakest skills, from starts that no training saw."""

import tempfile
from functools import partial
from pathlib import Path

import typer
from affordant.core.statistics import share
from affordant.training.chains import practise
from affordant.training.curricula.tabletop import CURRICULUM
from affordant.training.rebuild import clone, dagger, demonstrations_by_policy
from affordant.training.workers import start_workers
from rich.console import Console
from rich.progress import Progress

from skills import FIRST_SEED


def main(chains: int = 500) -> None:
    budget, policy = CURRICULUM.budget, CURRICULUM.weakest_policy
    taught, unseen = range(budget.demonstration_chains), range(FIRST_SEED, FIRST_SEED + chains)
    practice = range(taught.stop, taught.stop + budget.practice_chains)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Progress(console=Console(stderr=True)) as progress,
        start_workers(progress) as workers,
    ):
        folders = before, after = Path(scratch, "before"), Path(scratch, "after")
        shown = {policy: demonstrations_by_policy(workers, "tabletop", taught)[policy]}
        clone(workers, "tabletop", before, shown, budget.policy, 0)
        dagger(workers, "tabletop", before, after, shown, practice, budget.policy)
        played = [workers.map(each.name, partial(practise, "tabletop", each), unseen, chains) for each in folders]
    print("| failures | before | after |")
    for goals in [*([goal] for goal in CURRICULUM.weakest), CURRICULUM.weakest]:
        failures = [
            share([not each.succeeded for chain in own for each in chain if each.goal in goals]) for own in played
        ]
        name = "all" if goals[1:] else goals[0].text
        print(f"| {name} | {' | '.join(f'{each.hits} of {each.count}, {each}' for each in failures)} |")


if __name__ == "__main__":
    typer.run(main)
