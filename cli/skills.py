"""`affordant skills`: commands that change a library."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..core.errors import AffordantError
from .options import OWN_LIBRARY, ActionKindOption, Datasets, Device, Failed, Inputs, OwnLibrary, failed_episodes, pairs
from .progress import messages, progress
from .skill_views import check, list_skills, say, show, show_findings, show_terms, versions

app = typer.Typer(help="Look after a skill library.", no_args_is_help=True)


@app.command()
def add(
    checkpoint: Annotated[str, typer.Argument(help="LeRobot's or ours: a folder, or a Hub id.")],
    text: Annotated[
        list[str] | None,
        typer.Option(help="What it does; repeat for other ways to say so.", show_default="the tasks that it learned"),
    ] = None,
    library: OwnLibrary = OWN_LIBRARY,
    objects: Annotated[
        list[str] | None, typer.Option(metavar="NAME=A,B", help="What the argument {NAME} in the text may be.")
    ] = None,
    step_limit: Annotated[
        int | None,
        typer.Option(min=1, help="The most actions of one try.", show_default="20 s, or from its demonstrations"),
    ] = None,
    enabling: Annotated[
        Literal["auto", "ask", "never"], typer.Option(help="Whether it may run unasked, to enable another skill.")
    ] = "ask",
    rate: Annotated[
        float | None, typer.Option(min=0.01, max=1000, help="Its recordings' fps.", show_default="as recorded, or 30")
    ] = None,
    action_kind: ActionKindOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="In place of the skill of that name.")] = False,
) -> None:
    """Add a policy as a skill. A library is started if there is none."""
    things = {name: [each.strip() for each in listed.split(",")] for name, listed in pairs("objects", objects).items()}

    from ..skills.editing import add_skills
    from ..skills.library import MANIFEST, read_manifest

    before = read_manifest(library) if (library / MANIFEST).exists() else None
    version, names = add_skills(
        library, checkpoint, text or (), objects=things, step_limit=step_limit, enabling=enabling, rate=rate,
        action_kind=action_kind, replace=replace,
    )  # fmt: skip
    after = read_manifest(library)
    say(f"Version {version.number} of {library} adds:")
    for entry in (entry for entry in after.skills if entry.name in names):
        affordance = "its policy's own affordance" if entry.own_value else "no value function"
        say(f"  {entry.name}: {affordance}; ends unverified after {entry.step_limit} steps, or on your word")
    if not before or (before.actions, before.channels, before.cameras) != (
        after.actions,
        after.channels,
        after.cameras,
    ):
        show_terms(after)


@app.command()
def learn(
    datasets: Datasets,
    library: OwnLibrary = OWN_LIBRARY,
    inputs: Inputs = None,
    paired: Annotated[
        list[str] | None, typer.Option("--as", metavar="TASK=SKILL", help="For a task recorded under another text.")
    ] = None,
    failed: Failed = None,
    condition: Annotated[
        list[str] | None,
        typer.Option(metavar="DATASET", help="Tries of the robot in one worn or changed condition; repeat for each."),
    ] = None,
    targets: Annotated[Literal["mc", "td"], typer.Option(help="Monte Carlo, or temporal difference.")] = "td",
    steps: Annotated[int, typer.Option(min=10, max=10**7, help="For the detectors; the rest follows.")] = 4000,
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    device: Device = "auto",
    forget: Annotated[
        bool, typer.Option("--forget", help="Let skills that these recordings lack lose theirs.")
    ] = False,
) -> None:
    """Learn value functions, success detectors and enabling steps from recordings, in place of any earlier ones."""
    skill_of, conditions = pairs("as", paired), list(dict.fromkeys(condition or ()))
    if len(conditions) == 1 or set(conditions) & set(datasets):
        raise AffordantError("--condition takes at least two datasets, other than those of the robot as it should be")

    from ..core.devices import choose_device
    from ..training.recorded_values import RecordedValues
    from ..training.surveying import open_datasets
    from ..training.value_learning import ValueBudget

    place, opened = choose_device(device), open_datasets([*datasets, *conditions], failed_episodes(failed))
    values, budget = (
        RecordedValues(library, opened, inputs or (), skill_of, len(conditions)),
        ValueBudget.of(steps, steps // 3, steps // 2),
    )
    with progress("Reading", sum(map(len, opened))) as advance:
        values.read(place, seed, lambda: advance(""))
    for task, count in values.strangers.most_common(10):
        messages.print(f"Left out {count} episodes of {task!r}, which is no skill's text", soft_wrap=True)
    with progress("Learning", budget.steps) as advance:
        version, findings, report = values.learn(targets, budget, seed, lambda: advance(""), forget)
    show_findings(findings, library)
    say(f"Version {version.number} of {library} has them. The report is {report}")


@app.command()
def adapt(datasets: Datasets, library: OwnLibrary = OWN_LIBRARY) -> None:
    """Fit skills to a robot whose dynamics have changed, from a few seconds of its motion, with no training."""
    from ..skills.adapting import adapt_skills
    from ..training.surveying import open_datasets

    opened = open_datasets(datasets)
    motions = [episode.vectors for dataset in opened for episode in dataset]
    version, names = adapt_skills(library, motions, opened[0].channels, opened[0].rate)
    say(f"Version {version.number} of {library} adapts: {', '.join(names)}")


@app.command()
def remove(skill: Annotated[str, typer.Argument(help="Its text.")], library: OwnLibrary = OWN_LIBRARY) -> None:
    """Take a skill out. `rollback` brings it back."""
    from ..skills.editing import remove_skill

    version = remove_skill(library, skill)
    say(f"Version {version.number} of {library}: {version.note}")


@app.command()
def rollback(
    version: Annotated[str | None, typer.Argument(help="Its number or hash.", show_default="the one before")] = None,
    library: OwnLibrary = OWN_LIBRARY,
) -> None:
    """Return to another version. None is ever deleted."""
    from ..skills.versions import changing

    if not (library / "versions").is_dir():
        raise AffordantError(f"{library} has no versions")
    with changing(library) as history:
        restored = history.roll_back(version)
    say(f"{library} is at version {restored.number}: {restored.note}")


def init(
    folder: Annotated[Path, typer.Argument(help="A new folder.")] = OWN_LIBRARY,
    dataset: Annotated[
        str | None, typer.Option(help="Recordings of the robot, for its rate, channels and limits: a folder or Hub id.")
    ] = None,
    action_kind: ActionKindOption = None,
) -> None:
    """Start a skill library, a prompt and a suite of cases for a new robot."""
    if action_kind and not dataset:
        raise AffordantError("--action-kind is for --dataset; without one, give it to `affordant skills add`")

    from ..skills.library import read_manifest
    from ..training.starter import start_library

    start_library(folder, dataset, action_kind)
    say(f"Wrote {folder} with library.yaml, prompt.yaml and suite.yaml.")
    if dataset:
        show_terms(read_manifest(folder))
    say(f'Next: affordant skills add CHECKPOINT --text "..." --library {folder}')


app.command("list")(list_skills)
for command in (show, check, versions):
    app.command()(command)
