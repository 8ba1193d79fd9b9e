"""`affordant eval`."""

import random
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import AffordantError
from .options import DEFAULT_MODEL, Device, Examples, LibraryFolder, RayAddress, World, refuse
from .progress import messages, progress, quiet_transformers

BELOW_THE_BAR = 3
_SWEEP = "Sweep (repeat an option to compare its values)"


def evaluate(
    out: Annotated[
        Path, typer.Option(help="A folder for cases.jsonl and report.html. What it holds is not run again.")
    ],
    cases: Annotated[
        list[Path] | None, typer.Argument(help="JSONL, YAML or CSV files.", show_default="the world's own suite")
    ] = None,
    world: World = "tabletop",
    model: Annotated[
        list[str] | None, typer.Option(help="As for `run`.", show_default=DEFAULT_MODEL, rich_help_panel=_SWEEP)
    ] = None,
    prompt: Annotated[
        list[str] | None, typer.Option(help="A name or file.", show_default="the world's", rich_help_panel=_SWEEP)
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option(help="Such as 'method=saycan retrieved=0', or 'default'.", rich_help_panel=_SWEEP),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each case.", rich_help_panel=_SWEEP)] = 1,
    examples: Examples = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Take only the first so many cases.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Take so many at random, the same each time.")] = None,
    fail_under: Annotated[
        float | None, typer.Option(min=0, max=100, help="Exit with 3 if any configuration succeeds less: 0.9, or 90.")
    ] = None,
    library: LibraryFolder = None,
    device: Device = "auto",
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=64, help="Cases at a time.", show_default="one for each core, up to 4; on a GPU, 1"),
    ] = None,
    ray: RayAddress = None,
) -> None:
    """Run cases under one configuration or several, and compare them."""
    refuse({"jobs": ray and jobs}, "is for this machine; with --ray, each free core of the cluster takes a case")
    from ..core.cluster import joining
    from ..evaluation.configuration import parse_settings

    variants = [parse_settings(text) for text in settings or ["default"]]

    from ..evaluation.arena import open_arena
    from ..evaluation.cases import read_cases, shipped_suite
    from ..evaluation.far_sweep import run_on
    from ..evaluation.report import write_report
    from ..evaluation.results import open_results
    from ..evaluation.summary import summarise
    from ..evaluation.sweep import Sweep
    from .tables import show_summaries

    quiet_transformers()
    with joining(ray) as cluster, open_arena(world, library, device) as arena:
        chosen = read_cases(cases or [shipped_suite(arena.world)], arena.world)
        if sample:
            chosen = random.Random(0).sample(chosen, min(sample, len(chosen)))
        models, prompts = model or [DEFAULT_MODEL], prompt or [arena.world.prompt]
        sweep = Sweep(arena, chosen[:limit], models, prompts, variants, examples or (), seeds)
        with open_results(out) as results:
            pending = len(sweep.pending(results))
            if stored := len(sweep.trials) - pending:
                messages.print(f"{stored} of {len(sweep.trials)} trials are already in {out}", soft_wrap=True)
            with progress("Evaluating", pending) as advance:
                for row in run_on(cluster, sweep, results, device) if cluster else sweep.run(results, device, jobs):
                    advance(row["configuration"])
            everything = summarise(results.rows.values())
            write_report(out / "report.html", everything)
            own = [results.rows[trial.key] for trial in sweep.trials]

    show_summaries(everything)
    messages.print(f"Wrote {out / 'cases.jsonl'} and {out / 'report.html'}", soft_wrap=True)
    if broken := [row for row in own if row["fault"] == "infrastructure"]:
        raise AffordantError(f"{len(broken)} trials broke, and will be run again next time: {broken[0]['message']}")
    if fail_under is not None:
        bar = fail_under / 100 if fail_under > 1 else fail_under
        if short := [summary for summary in summarise(own) if summary.overall.success.rate < bar]:
            messages.print(f"Below {bar:.1%}: {', '.join(summary.label for summary in short)}", style="red")
            raise typer.Exit(BELOW_THE_BAR)
