"""`affordant train` and `affordant distil`."""

import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..core.errors import located
from .options import Datasets, Device, Failed, Inputs, failed_episodes, pairs
from .progress import messages, progress

if TYPE_CHECKING:
    from ..training.training_run import TrainingRun

_FINE, _PRACTICE = "Fine adjustment", "Practice"

Out = Annotated[Path, typer.Option(help="A folder for the policy. The same command resumes a run that stopped.")]
Steps = Annotated[int, typer.Option(min=1, max=10**8)]
Seed = Annotated[int, typer.Option(min=0, max=2**31)]
MixedPrecision = Annotated[
    Literal["auto", "float32", "bfloat16"], typer.Option(help="auto mixes in bfloat16 where that is faster.")
]
BatchSize = Annotated[
    int | None,
    typer.Option(
        min=1, max=65536, help="For each process.", show_default="256, or 32 with cameras", rich_help_panel=_FINE
    ),
]
LearningRate = Annotated[float | None, typer.Option(min=1e-7, max=0.1, rich_help_panel=_FINE)]


def train(
    datasets: Datasets,
    out: Out,
    policy: Annotated[str, typer.Option(help="diffusion, act, bc, ibc, beso, mdn, iq or gail.")] = "diffusion",
    inputs: Inputs = None,
    task: Annotated[
        list[str] | None, typer.Option(help="Learn only this; repeat for more.", show_default="all, each by its text")
    ] = None,
    failed: Failed = None,
    steps: Steps = 20_000,
    seed: Seed = 0,
    device: Device = "auto",
    precision: MixedPrecision = "auto",
    environment: Annotated[
        str,
        typer.Option(
            metavar="[MODULE:]ID", help="A Gymnasium environment, for --teacher, gail or iq.", rich_help_panel=_PRACTICE
        ),
    ] = "",
    teacher: Annotated[
        str,
        typer.Option(
            metavar="MODULE:FUNCTION",
            help="DAgger: it gives the right action for an observation.",
            rich_help_panel=_PRACTICE,
        ),
    ] = "",
    rounds: Annotated[int, typer.Option(min=1, max=1000, help="For --teacher or iq.", rich_help_panel=_PRACTICE)] = 4,
    episodes: Annotated[int, typer.Option(min=1, max=500, help="In each round.", rich_help_panel=_PRACTICE)] = 20,
    batch_size: BatchSize = None,
    learning_rate: LearningRate = None,
    validation: Annotated[
        float, typer.Option(min=0, max=0.5, help="The share of episodes held out.", rich_help_panel=_FINE)
    ] = 0.1,
    jitter: Annotated[
        float, typer.Option(min=0, max=1, help="Noise on observed vectors, in deviations.", rich_help_panel=_FINE)
    ] = 0.02,
    picture_size: Annotated[
        int, typer.Option(min=16, max=4096, help="Longer pictures are shrunk to this.", rich_help_panel=_FINE)
    ] = 320,
    backbone: Annotated[
        str | None,
        typer.Option(
            help="A ResNet's weights: a Hub id, a folder, or none.",
            show_default="timm's ImageNet weights",
            rich_help_panel=_FINE,
        ),
    ] = None,
    with_failures: Annotated[
        bool, typer.Option("--with-failures", help="Also copy episodes not marked as successes.", rich_help_panel=_FINE)
    ] = False,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Any of policy.yaml.", rich_help_panel=_FINE)
    ] = None,
) -> None:
    """Train a policy on LeRobot datasets."""
    from ..core.documents import parse_yaml

    given = pairs("set", settings)
    with located("--set"):
        chosen = {name: parse_yaml(value) for name, value in given.items()}

    from ..training.learners import start_run
    from ..training.surveying import open_datasets
    from ..training.training_run import Course

    if environment:
        sys.path.append(str(Path.cwd()))  # Where the user's own modules are.
    course = Course(
        policy, inputs or [], task or [], with_failures, steps, batch_size, learning_rate,
        jitter, validation, picture_size, backbone, chosen, seed, teacher, environment, rounds, episodes,
    )  # fmt: skip
    opened = open_datasets(datasets, failed_episodes(failed))
    _carry_out(start_run(opened, course, out, device, precision), sum(map(len, opened)), steps)


def distil(
    checkpoint: Annotated[str, typer.Argument(help="A diffusion policy: ours or LeRobot's, a folder or a Hub id.")],
    datasets: Datasets,
    out: Out,
    sampling_steps: Annotated[int, typer.Option(min=1, help="How many the new policy takes for a chunk.")] = 1,
    steps: Steps = 5_000,
    seed: Seed = 0,
    device: Device = "auto",
    precision: MixedPrecision = "auto",
    batch_size: BatchSize = None,
    learning_rate: LearningRate = 5e-4,
) -> None:
    """Make a diffusion policy faster: teach a copy to sample in fewer steps, on the observations in datasets."""
    from ..training.distillation_run import DistillationRun
    from ..training.surveying import open_datasets
    from ..training.training_run import Course

    course = Course(steps=steps, batch_size=batch_size, learning_rate=learning_rate, seed=seed)
    opened = open_datasets(datasets, {})
    _carry_out(
        DistillationRun(checkpoint, sampling_steps, opened, course, out, device, precision),
        sum(map(len, opened)),
        steps,
    )


def _carry_out(run: TrainingRun, episodes: int, steps: int) -> None:
    from ..training.run_folder import PLOT

    out = run.folder.path
    with run:
        messages.quiet = not run.leads
        with progress("Reading", episodes) as advance:
            run.read(lambda: advance(""))
        done, config = run.prepare(), run.policy.config
        messages.print(
            f"{len(run.training.tasks)} episodes of {max(len(config.texts), 1)} tasks to learn from, and"
            f" {len(run.held_out.tasks)} held out; the policy reads {', '.join([*config.inputs, *config.seen_sizes])}",
            soft_wrap=True,
        )
        if done:
            messages.print(f"{done} of {steps} steps are already in {out}", soft_wrap=True)
        with progress("Training", steps - done) as advance:
            run.train(lambda: advance(_losses(run.folder.history)))
    messages.print(f"Wrote {out} and its {PLOT}: {_losses(run.folder.history)}", soft_wrap=True)


def _losses(history: list[list[float]]) -> str:
    if not history:
        return ""
    _, training, validation = history[-1]
    return f"loss {training:.4f}" + ("" if math.isnan(validation) else f", held out {validation:.4f}")
