"""The planner and the server that a command's options describe."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .progress import messages, quiet_transformers, stage

if TYPE_CHECKING:
    from ..client import SkillClient
    from ..core.skill_info import SkillInfo
    from ..planner import LocalScorer
    from ..planner.planner import Planner
    from ..services.endpoint import Endpoint
    from ..services.server import Server
    from ..worlds.symbolic import SymbolicWorld


@dataclass(frozen=True)
class PlannerOptions:
    model: str
    prompt: str | None = None
    examples: Sequence[Path] = ()
    device: str = "auto"
    precision: str = "float32"
    brief: bool = False
    """For one request."""

    def load(self, prompt: str, skills: "Sequence[SkillInfo]", world: "SymbolicWorld[Any] | None" = None) -> "Planner":
        """`prompt` is for when the options name none. `world` puts the examples' scenes in words."""
        from ..planner.examples import read_examples
        from ..planner.planner import Planner
        from ..planner.prompt_file import load_prompt

        quiet_transformers()
        spec = load_prompt(self.prompt or prompt)
        if world:
            pool = read_examples([*world.examples, *self.examples], skills, world.scene_of)
        else:
            pool = read_examples(self.examples, skills)
        scorer = self._scorer
        stage("Reading the prompt and its examples")
        return Planner(scorer, spec, skills, examples=pool)

    @cached_property
    def _scorer(self) -> "LocalScorer":
        """Kept, because a server makes a new planner when its skills change."""
        from ..planner import LocalScorer

        stage(f"Loading {self.model}")
        scorer = LocalScorer(self.model, self.device, self.precision, self.brief)
        if not scorer.searches_tree:
            messages.print(f"{self.model} cannot use the prompt cache or the token tree: it will be exact, but slow.")
        return scorer


def local_server(
    planner: PlannerOptions | None,
    library: Path | None,
    device: str,
    endpoint: "Endpoint | None" = None,
    skill_server: "SkillClient | None" = None,
    world: str = "tabletop",
    policy_precision: str = "float32",
) -> AbstractContextManager["Server"]:
    """With a `skill_server`, it has only the planner."""
    stage("Starting the server")
    from ..prompts import prompt_for_library
    from ..services.server import serving
    from ..skills.library import Library, shipped_library

    def planner_for(name: str, skills: "Sequence[SkillInfo]") -> "Planner":
        assert planner
        return planner.load(prompt_for_library(name, library), skills)

    skills = skill_server or (lambda: Library.load(library or shipped_library(world), device, policy_precision))
    return serving(skills, planner_for if planner else None, endpoint)
