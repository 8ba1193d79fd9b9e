"""Options that several commands share, and the planner and server that they describe."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .progress import messages, quiet_transformers, stage

if TYPE_CHECKING:
    from ..core.skill_info import SkillInfo
    from ..planner.planner import Planner
    from ..worlds.symbolic import SymbolicWorld

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

Model = Annotated[str, typer.Option(help="A causal language model: a Hugging Face name, or a folder.")]
World = Annotated[str, typer.Option(help="tabletop, kitchen, household, or the YAML file of a PDDL world.")]
Examples = Annotated[list[Path] | None, typer.Option(help="Requests with their plans, to join the prompt's pool.")]
LibraryFolder = Annotated[
    Path | None, typer.Option("--library", help="A skill library.", show_default="the shipped one")
]
PromptName = Annotated[
    str | None,
    typer.Option("--prompt", help="A shipped prompt, or a YAML file.", show_default="the world's or library's"),
]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N. auto takes CUDA where there is one.")]


def load_planner(
    model: str,
    prompt: str,
    examples: Sequence[Path] | None,
    device: str,
    skills: "Sequence[SkillInfo]",
    world: "SymbolicWorld[Any] | None" = None,
) -> "Planner":
    """`world`, if there is one, puts the examples' scenes in words."""
    from ..planner import LocalScorer
    from ..planner.examples import read_examples
    from ..planner.planner import Planner
    from ..planner.prompt_file import load_prompt

    quiet_transformers()
    spec = load_prompt(prompt)
    if world:
        pool = read_examples([*world.examples, *(examples or ())], skills, world.scene_of)
    else:
        pool = read_examples(examples or (), skills)
    stage(f"Loading {model}")
    scorer = LocalScorer(model, device)
    if not scorer.searches_tree:
        messages.print(f"{model} cannot use the prompt cache or the token tree: it will be exact, but slow.")
    stage("Reading the prompt and its examples")
    return Planner(scorer, spec, skills, examples=pool)


def local_server(
    model: str,
    library: Path | None,
    prompt: str | None,
    examples: Sequence[Path] | None,
    device: str,
    host: str = "127.0.0.1",
    port: int = 0,
) -> AbstractContextManager[str]:
    stage("Loading the skill library")
    from ..services.server import serving
    from ..skills.library import SHIPPED, Library

    skills = Library.load(library or SHIPPED, device)
    return serving(skills, partial(load_planner, model, prompt or skills.manifest.name, examples, device), host, port)
