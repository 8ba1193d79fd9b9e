"""Options that several commands share."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ..core.errors import AffordantError
from ..core.precision import Precision

if TYPE_CHECKING:
    from ..client import Credentials

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SimulatedName = Literal["tabletop", "cubes"]
"""The registry has these too, but takes too long to import for `--help`."""
OWN_LIBRARY = Path("library")

Model = Annotated[
    str, typer.Option(help="A Hugging Face name or a folder; NAME@URL on a server; or LangChain's PROVIDER:NAME.")
]
World = Annotated[
    str, typer.Option(help="tabletop, cubes, kitchen, household, a PDDL world's YAML file, or a library's folder.")
]
Examples = Annotated[list[Path] | None, typer.Option(help="Requests with their plans, to join the prompt's pool.")]
LibraryFolder = Annotated[
    Path | None, typer.Option("--library", help="A skill library.", show_default="the shipped one")
]
OwnLibrary = Annotated[Path, typer.Option("--library", help="The skill library to change.")]
ActionKindOption = Annotated[
    Literal["absolute", "delta", "velocity"] | None,
    typer.Option(help="What the robot takes an action for.", show_default="absolute: a target for each joint"),
]
PromptName = Annotated[
    str | None,
    typer.Option("--prompt", help="A shipped prompt, or a YAML file.", show_default="the world's or library's"),
]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N. auto takes CUDA where there is one.")]
ModelPrecision = Annotated[
    Precision, typer.Option(help="Of the language model. Only float32 is exact; the others are faster.")
]
Datasets = Annotated[list[str], typer.Argument(help="LeRobot datasets of one robot: folders, or Hub ids.")]
Failed = Annotated[
    list[str] | None,
    typer.Option(metavar="DATASET=3,7,12", help="Episodes that failed, though the dataset does not say so."),
]
Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input", help="A vector or camera to read; repeat for more.", show_default="the state and every camera"
    ),
]
Host = Annotated[
    str, typer.Option(help="An IP address. Any but loopback needs TLS, and a token or client certificates.")
]
RunsFile = Annotated[
    Path | None, typer.Option("--runs", help="The file of past runs.", show_default="in ~/.local/share/affordant")
]
KeepRuns = Annotated[bool, typer.Option(help="Keep each task, and take the good ones as examples.")]
RayAddress = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Ray cluster to spread the work over.")]
ClientFolder = Annotated[
    Path | None, typer.Option("--credentials", help="A client's folder, for a server that uses TLS.")
]


def refuse(options: Mapping[str, object], reason: str) -> None:
    for name, value in options.items():
        if value:
            raise AffordantError(f"--{name.replace('_', '-')} {reason}")


def pairs(option: str, given: Sequence[str] | None) -> dict[str, str]:
    """Of an option that is repeated as NAME=VALUE."""
    for text in (text for text in given or () if "=" not in text):
        raise AffordantError(f"--{option} takes NAME=VALUE, not {text!r}")
    return {name.strip(): value.strip() for name, _, value in (text.partition("=") for text in given or ())}


def failed_episodes(given: Sequence[str] | None) -> dict[str, list[int]]:
    failed: dict[str, list[int]] = {}
    for text in given or ():
        if not (found := re.fullmatch(r"(.+)=(\d{1,9}(?: *, *\d{1,9})*)", text)):
            raise AffordantError(f"--failed takes a dataset and episode numbers, such as rollouts=3,7,12, not {text!r}")
        failed.setdefault(found[1], []).extend(map(int, found[2].split(",")))
    return failed


def client_credentials(folder: Path | None) -> Credentials | None:
    from ..client import Credentials

    return Credentials.load(folder) if folder else None
