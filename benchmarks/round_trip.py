"""The cost of serving, beside openpi's and LeRobot's: an observation out and a chunk back, with the policy left out.

Every server answers with the same constant chunk. Each server and client is a process of its own, on loopback, and the
clients take turns. The peers need an environment of their own, with Python 3.13:

    pip install "lerobot[remote]==0.7.1" websockets && pip install --no-deps openpi-client==0.1.2
    python benchmarks/round_trip.py --peers PATH/TO/ITS/python
"""

import json
import socket
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import typer

CONTENDERS = Path(__file__).parent / "contenders"
OURS = ("predict", "control")


def start(stack: ExitStack, *command: object) -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    process = stack.enter_context(subprocess.Popen(list(map(str, command)), text=True, **pipes))
    stack.callback(process.kill)
    if process.stdout.readline() != "ready\n":
        raise SystemExit(f"{command} did not start")
    return process


def compare(peers: Path | None, size: str, quality: int, rounds: int) -> dict[str, list[float]]:
    contenders = {f"affordant {call}": (sys.executable, f"ours_{call}") for call in OURS}
    if peers:
        contenders |= {"LeRobot": (peers, "lerobot_peer")} | ({} if quality else {"openpi": (peers, "openpi_peer")})
    with ExitStack() as stack:
        clients, seconds = {}, defaultdict(list)
        for name, (python, module) in contenders.items():
            with socket.create_server(("127.0.0.1", 0)) as holder:
                port = holder.getsockname()[1]
            start(stack, python, CONTENDERS / f"{module}.py", "server", port, size, quality)
            clients[name] = start(stack, python, CONTENDERS / f"{module}.py", "client", port, size, quality)
        for turn in range(rounds + 1):
            for name, client in clients.items():
                print(file=client.stdin, flush=True)
                timed = json.loads(client.stdout.readline())
                seconds[name] += timed if turn else []  # The first round warms up.
    return seconds


def main(peers: Path | None = None, rounds: int = 10, cases: str = "0x0 224x224 480x640 480x640:90 1080x1920") -> None:
    """Each case is the height and width of two cameras, and after a colon a JPEG quality. 0x0 is state only."""
    for case in cases.split():
        size, _, quality = case.partition(":")
        for name, seconds in compare(peers, size, int(quality or 0), rounds).items():
            median, tail = 1000 * np.percentile(seconds, (50, 99))
            print(f"{case:<12}{name:<20}median {median:6.2f} ms   99th percentile {tail:6.2f} ms", flush=True)


if __name__ == "__main__":
    typer.run(main)
