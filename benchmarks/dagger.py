"""How often the tabletop's weakest skills fail, from starts that no training saw, under each folder of policies."""

from functools import partial
from pathlib import Path

import typer
from affordant.core.statistics import share
from affordant.training.chains import practise
from affordant.training.curricula.tabletop import CURRICULUM
from affordant.training.workers import start_workers
from rich.console import Console
from rich.progress import Progress

from skills import FIRST_SEED


def main(policies: list[Path], chains: int = 500) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + chains)
    with Progress(console=Console(stderr=True)) as progress, start_workers(progress) as workers:
        played = [workers.map(str(each), partial(practise, "tabletop", each), seeds, chains) for each in policies]
    for goals in [*([goal] for goal in CURRICULUM.weakest), CURRICULUM.weakest]:
        failures = [
            share([not each.succeeded for chain in own for each in chain if each.goal in goals]) for own in played
        ]
        name = "all" if goals[1:] else goals[0].text
        print(f"| {name} | {' | '.join(f'{each.hits} of {each.count}, {each}' for each in failures)} |")


if __name__ == "__main__":
    typer.run(main)
