"""`affordant rebuild`."""

from pathlib import Path
from typing import Annotated

import typer

from .progress import messages


def rebuild(
    folder: Annotated[Path, typer.Argument(help="Where to write it. A library that is there is replaced at the end.")],
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
) -> None:
    """Train the tabletop library from nothing: demonstrations, policies, rollouts and value functions."""
    from rich.progress import Progress, TimeElapsedColumn

    from ..training.rebuild import Budget, rebuild

    with Progress(*Progress.get_default_columns(), TimeElapsedColumn(), console=messages) as progress:
        rebuild(folder.resolve(), Budget(), seed, progress)
    messages.print(f"Wrote {folder}")
