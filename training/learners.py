"""Which kind of run a course needs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..core.errors import AffordantError, unknown
from ..core.extras import require
from ..recordings import Dataset
from ..skills.policies import FAMILIES
from .training_run import Course, TrainingRun

LEARNERS = (*FAMILIES, "gail")


def start_run(datasets: Sequence[Dataset], course: Course, out: Path, device: str, precision: str) -> TrainingRun:
    if course.family not in LEARNERS:
        raise unknown("policy family", course.family, LEARNERS)
    adapts = course.family == "mdn" and course.settings.get("basis_functions")
    if course.teacher and (adapts or course.family in ("iq", "gail")):
        raise AffordantError(
            "--teacher is not for iq, gail or basis_functions, which need the actions that were applied"
        )
    if (course.teacher or course.family == "gail") and not course.environment:
        raise AffordantError(f"{'--teacher' if course.teacher else 'gail'} needs an --environment to practise in")
    if course.environment and not (course.teacher or course.family in ("iq", "gail")):
        raise AffordantError(f"{course.family} learns from an --environment only with a --teacher")

    if course.family == "gail":
        require("stable_baselines3", "gail", "gail")
        from .gail import GailRun as run

        course = replace(course, family="bc", settings={"chunk_size": 1, **course.settings})
    elif course.family == "iq":
        from .soft_q_run import SoftQRun as run
    elif course.teacher:
        from .dagger import DaggerRun as run
    elif adapts:
        from .dynamics_run import DynamicsRun as run
    else:
        run = TrainingRun
    return run(datasets, course, out, device, precision)
