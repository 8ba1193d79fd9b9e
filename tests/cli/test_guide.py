"""Every `sh` command of docs/guide.md, in order, as its own process."""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from affordant.recordings import Dataset
from rigs import free_port


def test_the_guide_leads_from_a_checkpoint_to_a_verified_request(root, tmp_path, small_model):
    text = (root / "docs" / "guide.md").read_text().replace("50051", str(free_port()))
    lines = [line for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL) for line in block.splitlines()]
    (tmp_path / "examples").symlink_to(root / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    settings = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True, "stdin": subprocess.DEVNULL}
    shown = {}
    with ExitStack() as stack:
        for line in lines:
            command = shlex.split(line.removesuffix("&")) + ["--model", small_model] * ("affordant serve" in line)
            if line.endswith("&"):
                process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, **settings))
                stack.callback(process.send_signal, signal.SIGINT)
                assert process.stdout.readline(), line
            else:
                finished = subprocess.run(command, capture_output=True, timeout=300, **settings)
                assert finished.returncode == 0, (line, finished.stdout, finished.stderr)
                shown[line] = finished.stdout

    first, second = (shown[line] for line in lines if line.startswith("affordant run"))
    for part in ("The lid is shut.", "no value function", "Unverified  open the lid"):
        assert part in first
    assert "familiarity" in second and "succeeded" in second and "nverified" not in second
    opened, pressed = Dataset(tmp_path / "rollouts")
    assert [(each.task, each.success) for each in (opened, pressed)] == [
        ("open the lid", None),
        ("press the button", True),
    ]
    assert [each.vectors["observation.state"][-1, 2:].tolist() for each in (opened, pressed)] == [[1, 0], [1, 1]]
