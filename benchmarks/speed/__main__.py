"""Every path beside its peer, in turns, with the same weights, precision and threads. `make speed` runs it all."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

import torch
from report import HEADER, Setting, processor

PATHS = ("decisions", "predictions", "gpu", "robots", "learning", "sweeps", "launch")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", metavar="PATH", help=f"any of {', '.join(PATHS)}; all by default")
    parser.add_argument("--lerobot", type=Path, help="the Python of LeRobot's environment")
    parser.add_argument("--llama-cpp", type=Path, help="the Python of llama-cpp-python's environment")
    parser.add_argument("--small", action="store_true", help="leave out the large sizes")
    given = parser.parse_args()
    if strange := set(given.paths) - set(PATHS):
        parser.error(f"no path is called {min(strange)}; there are {', '.join(PATHS)}")
    print(f"{processor()}, {torch.get_num_threads()} threads, torch {torch.__version__}\n\n{HEADER}", flush=True)
    disagreements = 0
    for path in given.paths or PATHS:
        with tempfile.TemporaryDirectory() as scratch:
            setting = Setting(Path(scratch), given.lerobot, given.llama_cpp, given.small)
            for row in importlib.import_module(path).rows(setting):
                print(row, flush=True)
                disagreements += row.check is not None and not row.check.passed
    sys.exit(f"the outputs disagree in {disagreements} rows" if disagreements else 0)


main()
