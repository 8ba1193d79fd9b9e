"""`affordant skills`: commands that only look at a library."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from ..core.errors import AffordantError, unknown
from ..core.skill_info import AFFORDANCE_NAMES
from ..core.text import folded
from .options import OWN_LIBRARY, Device

if TYPE_CHECKING:
    from ..core.skill_info import SkillInfo
    from ..skills.manifest import Manifest
    from ..training.value_checks import Finding

AnyLibrary = Annotated[
    Path | None, typer.Option("--library", help="A skill library.", show_default="./library, or else the shipped one")
]


def say(text: str) -> None:
    Console(markup=False, highlight=False, emoji=False).print(text, soft_wrap=True)


def list_skills(library: AnyLibrary = None) -> None:
    """List the skills, with what each has to judge it by."""
    from ..skills.library import read_manifest
    from ..skills.values.judge import read_spec, skill_infos

    manifest = read_manifest(folder := _folder(library))
    skills = zip(manifest.expanded(), skill_infos(manifest, read_spec(folder, manifest)), strict=True)
    rows = [(info.name, AFFORDANCE_NAMES[info.affordance], _ending(info), skill.entry.policy) for skill, info in skills]
    say(
        f"{folder}: {len(rows)} skill{'s' * (len(rows) != 1)}"
        + (f", version {manifest.version}" if manifest.version else "")
    )
    _table(("skill", "affordance", "ending", "policy"), rows)


def show(skill: Annotated[str, typer.Argument(help="Its text.")], library: AnyLibrary = None) -> None:
    """Show one skill in full."""
    from ..skills.checkpoints import load_policy
    from ..skills.library import read_manifest
    from ..skills.values.judge import REPORT, read_spec, skill_infos

    manifest = read_manifest(folder := _folder(library))
    infos = skill_infos(manifest, read_spec(folder, manifest))
    for (entry, template, _), info in zip(manifest.expanded(), infos, strict=True):
        if folded(skill) in map(folded, (*entry.texts, *manifest.skills[template].texts)):
            policy = load_policy(folder / "policies" / entry.policy)
            config, report = policy.config, folder / "values" / str(manifest.values) / REPORT
            arguments = {name: ", ".join(manifest.objects[name]) for name in manifest.skills[template].parameters}
            weights = sum(each.numel() for each in policy.parameters())
            facts = {
                "skill": entry.name,
                "also said as": "; ".join(entry.texts[1:]),
                **({"made from": manifest.skills[template].name} if arguments else {}),
                **{f"{{{name}}}": things for name, things in arguments.items()},
                "affordance": AFFORDANCE_NAMES[info.affordance],
                "report": str(report) if info.affordance != "none" and report.exists() else "",
                "ending": f"{_ending(info)}; at most {entry.step_limit} steps",
                "enabling": entry.enabling,
                "undoes": "; ".join(infos[other].name for other in sorted(info.undoes)),
                "policy": f"{entry.policy}: {config.family}, {weights:,} weights",
                "reads": ", ".join(policy.normalizers.names[:-1]),
                "chunk": f"{config.chunk_steps} actions, of which it plays {config.n_action_steps}",
            }
            for name in filter(facts.get, facts):
                say(f"{name:14}{facts[name]}")
            return show_terms(manifest)
    raise unknown("skill", skill, [info.name for info in infos])


def check(library: AnyLibrary = None, device: Device = "auto") -> None:
    """Check every hash, load and run every network, and time each policy against the robot's clock."""
    from ..skills.checkup import check_library

    problems, notes = check_library(folder := _folder(library), device)
    for line in (*notes, *problems):
        say(line)
    if problems:
        raise AffordantError(f"{folder} has {len(problems)} problem{'s' * (len(problems) > 1)}")
    say(f"{folder} is sound.")


def versions(library: AnyLibrary = None) -> None:
    """List the versions, for `rollback`."""
    from ..skills.versions import History

    history = History(folder := _folder(library))
    current = history.current()
    rows = [
        (f"{each.number}{' *' * (each == current)}", each.hash, each.time, each.note)
        for each in history.versions.values()
    ]
    _table(("version", "hash", "time", "change"), rows)
    for line in history.damage:
        say(line)
    if not current:
        say(f"{folder}/library.yaml is none of them." if rows else f"{folder} has no versions.")


def show_terms(manifest: Manifest) -> None:
    """What a robot must offer, and the limits that it is held to."""
    senses = [f"{name} ({len(names)})" for name, names in manifest.channels.items() if name != "action"]
    senses += [f"{name} ({height}x{width})" for name, (height, width) in manifest.cameras.items()]
    say(
        f"\nThe robot must run at {manifest.rate:g} Hz, and observe {', '.join(senses)}. Its limits, from library.yaml:"
    )
    rows = []
    for name, each in manifest.actions.items():
        jump = f"{each.jump:g}" if each.jump and (each.measured_by or each.jump < each.high - each.low) else "any"
        rows.append((name, each.kind, f"{each.low:g} to {each.high:g}", jump, each.measured_by))
    _table(("action", "kind", "range", "jump", "measured by"), rows)


def show_findings(findings: Sequence[Finding], library: Path) -> None:
    from ..skills.library import read_manifest
    from ..training.value_learning import FEWEST_TRIALS

    rows = [
        (
            each.name,
            AFFORDANCE_NAMES[each.affordance],
            f"{each.successes}/{each.successes + each.failures}",
            f"{each.auroc:.2f}".replace("nan", "-"),
            "detector" if each.trusted else "unverified: its detector failed the check",
        )
        for each in findings
    ]
    unvalued = (entry.name for entry in read_manifest(library).skills if not entry.value)
    rows += [(name, AFFORDANCE_NAMES["none"], f"under {FEWEST_TRIALS}", "-", "unverified") for name in unvalued]
    _table(("skill", "affordance", "successes", "AUROC", "ending"), rows)


def _ending(info: SkillInfo) -> str:
    return "detector" if info.detector else "unverified"


def _folder(given: Path | None) -> Path:
    from ..skills.library import SHIPPED

    return given or (OWN_LIBRARY if OWN_LIBRARY.is_dir() else SHIPPED)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*headings, box=None, header_style="dim", pad_edge=False)
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 1000  # One row to a line, for other programs.
    if table.rows:
        console.print(table)
