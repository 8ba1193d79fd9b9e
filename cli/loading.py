"""The planner and the server that a command's options describe."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import AffordantError
from ..core.files import runs_file
from .options import DEFAULT_MODEL, refuse
from .progress import messages, quiet_transformers, stage

if TYPE_CHECKING:
    from ..client import SkillClient
    from ..core.skill_info import SkillInfo
    from ..planner.planner import Planner
    from ..planner.scoring.protocol import Scorer
    from ..services.endpoint import Endpoint
    from ..services.runs import Runs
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
    runs: Path | None = None
    keep_runs: bool = True
    scene_model: str | None = None

    def __post_init__(self) -> None:
        refuse({"runs": not self.keep_runs and self.runs}, "is not with --no-keep-runs")

    def refuse_beside_server(self, library: Path | None) -> None:
        if library or self != PlannerOptions(DEFAULT_MODEL, brief=self.brief):
            own = "--model, --library, --prompt, --examples, --device, --precision, --runs and --no-keep-runs"
            raise AffordantError(f"with --server, give {own} to `affordant serve` instead")

    def open_runs(self) -> Runs | None:
        from ..services.runs import Runs

        return Runs(self.runs or runs_file()) if self.keep_runs else None

    def load(self, prompt: str, skills: Sequence[SkillInfo], world: SymbolicWorld[Any] | None = None) -> Planner:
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
    def _scorer(self) -> Scorer:
        """Kept, because a server makes a new planner when its skills change."""
        from ..planner.models import check_model, open_model

        check_model(self.model)
        stage(f"Loading {self.model}")
        scorer = open_model(self.model, self.device, self.precision, self.brief)
        if not getattr(scorer, "searches_tree", True):
            messages.print(f"{self.model} cannot use the prompt cache or the token tree: it will be exact, but slow.")
        return scorer


def local_server(
    planner: PlannerOptions | None,
    library: Path | None,
    device: str,
    endpoint: Endpoint | None = None,
    skill_server: SkillClient | None = None,
    world: str = "tabletop",
    policy_precision: str = "float32",
) -> AbstractContextManager[Server]:
    """With a `skill_server`, it has only the planner."""
    stage("Starting the server")
    from ..planner.models import open_chat
    from ..prompts import prompt_for_library
    from ..services.server import serving
    from ..skills.library import Library, shipped_library

    def planner_for(name: str, skills: Sequence[SkillInfo]) -> Planner:
        assert planner
        return planner.load(prompt_for_library(name, library), skills)

    skills = skill_server or (lambda: Library.load(library or shipped_library(world), device, policy_precision))
    if not planner:
        return serving(skills, None, endpoint)
    describe = open_chat(planner.scene_model).describe if planner.scene_model else None
    return serving(skills, planner_for, endpoint, planner.open_runs(), describe)
