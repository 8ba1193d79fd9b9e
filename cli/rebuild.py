"""`affordant rebuild`."""

from pathlib import Path
from typing import Annotated

import typer

from .options import RayAddress, SimulatedName
from .progress import messages


def rebuild(
    folder: Annotated[Path, typer.Argument(help="Where to write it. A library that is there is replaced at the end.")],
    world: Annotated[SimulatedName, typer.Option()] = "tabletop",
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    ray: RayAddress = None,
) -> None:
    """Train a simulated world's library from nothing: demonstrations, policies, rollouts and value functions."""
    from rich.progress import Progress, TimeElapsedColumn

    from ..core.cluster import joining
    from ..training.curricula import CURRICULA
    from ..training.rebuild import rebuild

    with (
        joining(ray) as cluster,
        Progress(*Progress.get_default_columns(), TimeElapsedColumn(), console=messages) as progress,
    ):
        rebuild(world, folder.resolve(), CURRICULA[world].budget, seed, progress, cluster)
    messages.print(f"Wrote {folder}")
