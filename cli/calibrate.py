"""`affordant calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import AffordantError
from .loading import PlannerOptions
from .options import DEFAULT_MODEL, Device, Examples, Model, PromptName, World
from .progress import progress


def calibrate(
    cases: Annotated[list[Path], typer.Argument(help="Cases with a `plan`, none of them an example.")],
    world: World = "tabletop",
    coverage: Annotated[
        float, typer.Option(min=0.5, max=0.999, help="How often each step's candidates must hold a right one.")
    ] = 0.9,
    model: Model = DEFAULT_MODEL,
    prompt: PromptName = None,
    examples: Examples = None,
    device: Device = "auto",
) -> None:
    """Find the prompt's `rival_above`: how close a call must be to be asked about."""
    from ..evaluation.arena import open_arena
    from ..evaluation.calibration import check_enough, conformity, rival_threshold
    from ..evaluation.cases import read_cases

    with open_arena(world, device=device) as arena:
        rules = arena.world
    usable = [case for case in read_cases(cases, rules) if case.possible and case.plan is not None]
    check_enough(len(usable), coverage)
    planner = PlannerOptions(model, prompt, examples or (), device).load(rules.prompt, rules.skills, rules)
    ratios = []
    with progress("Calibrating", len(usable)) as advance:
        for case in usable:
            ratios.append(conformity(planner, rules, case))
            advance("")
    if not (threshold := rival_threshold(ratios, coverage)):
        raise AffordantError(
            f"in {ratios.count(0)} of {len(ratios)} cases the model gives a right step no chance; ask for less coverage"
        )
    print(f"rival_above: {threshold:.3g}")
