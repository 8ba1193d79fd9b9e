"""`affordant train`."""

import math
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..core.errors import located
from ..core.files import parse_yaml
from .options import Datasets, Device, Failed, Inputs, failed_episodes, pairs
from .progress import messages, progress

_FINE = "Fine adjustment"


def train(
    datasets: Datasets,
    out: Annotated[Path, typer.Option(help="A folder for the policy. The same command resumes a run that stopped.")],
    policy: Annotated[str, typer.Option(help="diffusion or act.")] = "diffusion",
    inputs: Inputs = None,
    task: Annotated[
        list[str] | None, typer.Option(help="Learn only this; repeat for more.", show_default="all, each by its text")
    ] = None,
    failed: Failed = None,
    steps: Annotated[int, typer.Option(min=1, max=10**8)] = 20_000,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    device: Device = "auto",
    precision: Annotated[
        Literal["auto", "float32", "bfloat16"], typer.Option(help="auto mixes in bfloat16 where that is faster.")
    ] = "auto",
    batch_size: Annotated[
        int | None,
        typer.Option(
            min=1, max=65536, help="For each process.", show_default="256, or 32 with cameras", rich_help_panel=_FINE
        ),
    ] = None,
    learning_rate: Annotated[float | None, typer.Option(min=1e-7, max=0.1, rich_help_panel=_FINE)] = None,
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
    given = pairs("set", settings)
    with located("--set"):
        chosen = {name: parse_yaml(value) for name, value in given.items()}

    from ..training.run_folder import PLOT
    from ..training.surveying import open_datasets
    from ..training.training_run import Course, TrainingRun

    course = Course(
        policy, inputs or [], task or [], with_failures, steps, batch_size, learning_rate,
        jitter, validation, picture_size, backbone, chosen, seed,
    )  # fmt: skip
    opened = open_datasets(datasets, failed_episodes(failed))
    with TrainingRun(opened, course, out, device, precision) as run:
        messages.quiet = not run.leads
        with progress("Reading", sum(map(len, opened))) as advance:
            run.read(lambda: advance(""))
        done, config = run.prepare(), run.policy.config
        messages.print(
            f"{len(run.training.tasks)} episodes of {max(len(config.texts), 1)} tasks to learn from, and"
            f" {len(run.held_out.tasks)} held out; the policy reads {', '.join(run.policy.normalizers.names[:-1])}",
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
