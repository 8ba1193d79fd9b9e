"""`affordant tune`."""

from collections import deque
from pathlib import Path
from statistics import fmean
from typing import Annotated, Literal

import typer

from .options import DEFAULT_MODEL, Device, Model, PromptName, World
from .progress import messages, progress, quiet_transformers


def tune(
    out: Annotated[Path, typer.Option(help="A folder for the adapter. Give it to --model afterwards.")],
    examples: Annotated[
        list[Path] | None,
        typer.Argument(help="Requests with plans, or an evaluation's cases.jsonl.", show_default="the prompt's own"),
    ] = None,
    world: World = "tabletop",
    model: Model = DEFAULT_MODEL,
    prompt: PromptName = None,
    steps: Annotated[int, typer.Option(min=1, help="Each is about 512 tokens of examples.")] = 300,
    rank: Annotated[int, typer.Option(min=1, max=256)] = 16,
    learning_rate: Annotated[float, typer.Option(min=1e-7, max=0.1)] = 1e-3,
    precision: Annotated[Literal["float32", "bfloat16"], typer.Option(help="Of the frozen weights.")] = "float32",
    device: Device = "auto",
    seed: Annotated[int, typer.Option(min=0, max=2**63)] = 0,
) -> None:
    """Train a LoRA adapter on examples of a robot's plans."""
    from ..planner.examples import read_examples
    from ..planner.prompt_file import load_prompt
    from ..training import tuning
    from ..worlds.registry import load_world

    quiet_transformers()
    rules = load_world(world)
    spec = load_prompt(prompt or rules.prompt)
    pool = read_examples(examples or rules.examples, rules.skills, rules.scene_of) or [
        *spec.examples,
        *spec.pool,
        *spec.filed,
    ]
    losses: deque[float] = deque(maxlen=20)
    with progress(f"Tuning on {len(pool)} examples", steps) as advance:

        def on_loss(loss: float) -> None:
            losses.append(loss)
            advance(f"loss {fmean(losses):.3f}")

        tuning.tune(model, spec, pool, out, steps, rank, learning_rate, device, precision, seed, on_loss)
    messages.print(f"Wrote {out}; the loss ended at {fmean(losses):.3f}. Use it with --model {out}", soft_wrap=True)
