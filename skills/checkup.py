"""Checking a library before a robot depends on it."""

import time
from pathlib import Path

import numpy as np

from ..core.errors import AffordantError
from .library import Library
from .skill import Query
from .versions import History


def check_library(folder: Path, device: str) -> tuple[list[str], list[str]]:
    """Its problems, and what is only worth knowing."""
    history = History(folder)
    problems, notes, current = list(history.damage), [], history.current()
    if history.versions and not current:
        notes.append("library.yaml was edited by hand; the next change keeps it as a version")
    uses = {(part, hashed): each for each in history.versions.values() for part, hashed in each.parts.items()}
    for (part, hashed), version in uses.items():
        if history.hash_of(part) != hashed:
            problems.append(f"{part} has been changed or removed since version {version.number}")
    try:
        library = Library.load(folder, device)
        library.warm_up()
    except AffordantError as error:
        return [*problems, str(error)], notes

    blank = library.blank_observation()
    for name, skill in {
        entry.policy: skill for entry, skill in zip(library.entries, library.skills, strict=True)
    }.items():
        began = time.perf_counter()
        (thought,) = library.think([Query(skill, [blank], even_if_over=True)])
        seconds, ahead = time.perf_counter() - began, skill.policy.config.chunk_steps / 2 / library.manifest.rate
        if thought.chunk is None or not np.isfinite(thought.chunk).all():
            problems.append(f"policies/{name} gives actions that are not finite")
        slow = (
            f", so the robot will pause between chunks (half of one lasts {1000 * ahead:.0f} ms)"
            if seconds > ahead
            else ""
        )
        stale = "; raise the controller's `stale_after` above that" if seconds > 0.8 else ""
        notes.append(f"policies/{name} takes {1000 * seconds:.0f} ms a chunk here{slow}{stale}")
    for info in library.infos:
        lacks = ["no value function"] * (info.affordance == "none") + ["unverified endings"] * (not info.detector)
        lacks += ["a familiarity score, not a probability"] * (info.affordance == "familiarity")
        notes += [f"{info.name}: {'; '.join(lacks)}"] * bool(lacks)
    return problems, notes
