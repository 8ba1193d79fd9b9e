"""Options that several commands share, and the server that they describe."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

Model = Annotated[str, typer.Option(help="A causal language model: a Hugging Face name, or a folder.")]
LibraryFolder = Annotated[
    Path | None, typer.Option("--library", help="A skill library.", show_default="the shipped one")
]
PromptName = Annotated[
    str | None, typer.Option("--prompt", help="A shipped prompt, or a YAML file.", show_default="the library's name")
]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N. auto takes CUDA where there is one.")]

messages = Console(stderr=True, markup=False, highlight=False, emoji=False)


@contextmanager
def local_server(
    model: str, library: Path | None, prompt: str | None, device: str, host: str = "127.0.0.1", port: int = 0
) -> Iterator[str]:
    _progress("Loading the skill library")
    import huggingface_hub.utils
    import transformers

    from ..planner import LocalScorer
    from ..planner.planner import Planner
    from ..planner.prompt_file import load_prompt
    from ..services.server import serving
    from ..skills.library import SHIPPED, Library

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if messages.is_terminal:
        huggingface_hub.utils.enable_progress_bars()  # The first launch downloads gigabytes.
    skills = Library.load(library or SHIPPED, device)
    spec = load_prompt(prompt or skills.manifest.name)

    def load_planner(names: Sequence[str]) -> Planner:
        _progress(f"Loading {model}")
        scorer = LocalScorer(model, device)
        if not scorer.searches_tree:
            messages.print(f"{model} cannot use the prompt cache or the token tree: it will be exact, but slow.")
        _progress("Reading the prompt")
        return Planner(scorer, spec, names)

    with serving(skills, load_planner, host, port) as address:
        yield address


def _progress(stage: str) -> None:
    if messages.is_terminal:
        messages.print(stage, style="dim")
