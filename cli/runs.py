"""`affordant runs`: the tasks that were kept on this machine."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.errors import AffordantError
from ..core.files import check_place, replacing, runs_file
from .options import RunsFile
from .progress import messages

if TYPE_CHECKING:
    from ..services.runs import Runs

app = typer.Typer(help="List, mark, export and delete past runs.", no_args_is_help=True)

_MOST_ID = 2**32 - 1
RunId = Annotated[int, typer.Argument(metavar="ID", min=1, max=_MOST_ID, help="As it is listed.")]
RunIds = Annotated[list[int] | None, typer.Argument(metavar="[ID]...", min=1, max=_MOST_ID, help="As they are listed.")]
OnlyGood = Annotated[bool, typer.Option("--good", help="Only those that are marked as good.")]


def _opened(path: Path | None) -> Runs:
    from ..services.runs import Runs

    if path and not path.exists():
        raise AffordantError(f"{path} does not exist")
    return Runs(path or runs_file())


@app.command("list")
def list_runs(
    limit: Annotated[int, typer.Option(min=1, max=_MOST_ID)] = 20, good: OnlyGood = False, runs: RunsFile = None
) -> None:
    """The latest runs, the last at the bottom. A star marks the good ones."""
    from ..client.planner import outcome_name

    found = _opened(runs).latest(limit, only_good=good)
    for run in reversed(found):
        outcome = (
            "planned" if run.request.plan_only and outcome_name(run.result) == "done" else outcome_name(run.result)
        )
        print(f"{run.id:>4}{'*' if run.good else ' '} {run.started}  {outcome:<12}  {run.request.request!r}")
    if not found:
        messages.print("There are no such runs.")


@app.command()
def show(run_id: RunId, runs: RunsFile = None) -> None:
    """A run's decisions and steps, as they were shown then."""
    from rich.console import Console

    from .display import Display

    run = _opened(runs).get(run_id)
    print(f"{run.request.request!r}, by {run.result.scored_by or 'no model'}")
    display = Display(Console(), run.request.plan_only)
    for moment in run.moments:
        display.show(moment.event)


@app.command()
def good(
    run_id: RunId, undo: Annotated[bool, typer.Option("--undo", help="Take it back.")] = False, runs: RunsFile = None
) -> None:
    """Make a run's plan an example for later requests."""
    _opened(runs).mark(run_id, not undo)


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="A new file, such as runs.jsonl.")],
    run_ids: RunIds = None,
    good: OnlyGood = False,
    runs: RunsFile = None,
) -> None:
    """Write runs as JSON Lines. `tune` and --examples read the file, and take the good ones from it."""
    from ..client.connection import as_fields
    from ..services.runs import FORMAT, as_example

    check_place(out)
    if out.exists():
        raise AffordantError(f"{out} exists; choose a new file")
    store, count = _opened(runs), 0
    with replacing(out) as draft, draft.open("w", encoding="utf-8") as file:
        for run in filter(lambda run: run.good or not good, map(store.get, run_ids or store.ids(good))):
            print(
                json.dumps({"format": FORMAT, **as_example(run), "success": run.good, "run": as_fields(run)}), file=file
            )
            count += 1
    messages.print(f"Wrote {count} runs to {out}", soft_wrap=True)


@app.command()
def delete(
    run_ids: RunIds = None,
    every: Annotated[bool, typer.Option("--all", help="Every run, the good ones too.")] = False,
    runs: RunsFile = None,
) -> None:
    """Erase runs for good."""
    if every == bool(run_ids):
        raise AffordantError("give the ids of runs, or --all")
    store = _opened(runs)
    store.delete(run_ids or store.ids())
