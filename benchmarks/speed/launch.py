"""From the command's start to the robot's first motion, on a second launch; and to the end of `--help`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from affordant.core.devices import has_fast_bfloat16
from report import Check, Row, Setting

_COMMAND = Path(sys.executable).with_name("affordant")
_REQUEST = "put the cube in the drawer and lock it"
_FIRST_STEP = "unlock the drawer"
_LAUNCHES = 2


def rows(setting: Setting) -> Iterator[Row]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    helps = [_until_exit(_COMMAND, "--help") for _ in range(9)]
    yield Row(
        "`affordant --help`",
        "",
        helps,
        floor=min(_until_exit(sys.executable, "-c", "import typer.rich_utils") for _ in range(5)),
    )
    imports = min(
        _until_exit(sys.executable, "-c", "import transformers.models.llama.modeling_llama") for _ in range(2)
    )
    variants = [["--model", "HuggingFaceTB/SmolLM2-360M-Instruct"], []]
    variants += [["--precision", "bfloat16"]] * has_fast_bfloat16(torch.device("cpu"))
    for options in setting.sizes(*variants):
        _, *launches = [_until_motion(options) for _ in range(1 + _LAUNCHES)]
        seconds, lines = zip(*launches, strict=True)
        check = Check(all(_FIRST_STEP in line for line in lines), f"starts with {_FIRST_STEP!r}")
        yield Row(f"`{' '.join(['affordant run', *options])}`", "", seconds, floor=imports, check=check)


def _until_exit(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - began


def _until_motion(options: list[str]) -> tuple[float, str]:
    began, command = time.perf_counter(), [_COMMAND, "run", _REQUEST, *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=os.environ | {"PYTHONUNBUFFERED": "1"}
    ) as run:
        line = next((line for line in run.stdout if "▶" in line), "")
        seconds = time.perf_counter() - began
        run.kill()
    return seconds, line
