"""A copy of the tabletop's library whose diffusion policy samples in fewer steps, for skills.py to measure."""

import shutil
from pathlib import Path

import torch
import typer
from affordant.core.fitting import Schedule, fit
from affordant.skills import load_policy
from affordant.skills.checkpoints import save_policy
from affordant.skills.library import SHIPPED
from affordant.training.curricula.tabletop import FIXTURE_POLICY
from affordant.training.distillation import Distillation
from affordant.training.frames import Frames
from affordant.training.rebuild import demonstrations_by_policy
from affordant.training.workers import start_workers
from rich.progress import Progress


def main(out: Path, sampling_steps: int = 1, chains: int = 100, steps: int = 1500) -> None:
    torch.manual_seed(0)
    lessons = Distillation(load_policy(SHIPPED / "policies" / FIXTURE_POLICY), sampling_steps)
    with Progress() as progress, start_workers(progress) as workers:
        demonstrations = demonstrations_by_policy(workers, "tabletop", range(chains))
    with Frames() as frames:
        for shown in demonstrations[FIXTURE_POLICY]:
            frames.add(shown)
        schedule = Schedule(steps, 128, learning_rate=5e-4)
        fit(lessons, lambda drawn: lessons(*frames.batch(lessons.student, drawn), 0.02), len(frames), schedule)
    save_policy(lessons.student, shutil.copytree(SHIPPED, out) / "policies" / FIXTURE_POLICY)


if __name__ == "__main__":
    typer.run(main)
