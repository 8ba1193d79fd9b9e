"""A user's library as a world with no robot: every skill works, so cases test only what the planner makes of words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import AffordantError
from ..prompts import prompt_for_library
from ..skills.library import read_manifest
from ..skills.values.judge import read_spec, skill_infos
from .symbolic import SymbolicWorld

SUITE = "suite.yaml"
Run = tuple[str, tuple[int, ...]]
"""The scene in words, and the skills that have run."""


class ListedSkills(SymbolicWorld[Run]):
    start_fields = ("scene",)

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder)
        if not manifest.skills:
            raise AffordantError(f"{folder} has no skills yet; `affordant skills add` adds one")
        self.name, self._folder, self.suite = manifest.name, folder, folder / SUITE
        infos = skill_infos(manifest, read_spec(folder, manifest))
        self.skills = [replace(info, lasts=False, affordance="none", detector=False) for info in infos]

    @property
    def prompt(self) -> str:
        return prompt_for_library(self.name, self._folder)

    def start(self, fields: Mapping[str, Any]) -> Run:
        return str(fields.get("scene", "")), ()

    def goal(self, goal: Any, start: Run) -> Callable[[Run], bool]:
        raise AffordantError("nothing here can check a `goal`; give the expected steps as `plan`")

    def apply(self, state: Run, skill: int) -> Run:
        return state[0], (*state[1], skill)

    def describe(self, state: Run) -> str:
        return state[0]

    def ways_on(self, goal: Any, start: Run) -> Callable[[Run], Iterable[int]]:
        return lambda _: ()  # The only right plan is the case's own.
