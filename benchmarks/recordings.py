"""Writing and reading a dataset with two 480x640 cameras, against LeRobot on the same files.

Give --lerobot the Python of an environment with `lerobot[dataset]`.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import typer
from affordant.core.features import ACTION, STATE
from affordant.recordings import Dataset, Recorder
from affordant.skills.policies import ActConfig, create_policy
from affordant.training.frames import Demonstration, Frames
from PIL import Image

CAMERAS = dict.fromkeys(("observation.images.top", "observation.images.wrist"), (480, 640))
CHANNELS = {name: [f"joint{n}" for n in range(6)] for name in (STATE, ACTION)}
LENGTH, DRAWS = 150, 128
_PEER = """
import random, sys, time
from lerobot.datasets.lerobot_dataset import LeRobotDataset
data = LeRobotDataset("local/benchmark", root=sys.argv[1], video_backend=sys.argv[2])
data[0]
every = range(len(data))
for title, rows in (("in order", every), ("at random", random.choices(every, k=int(sys.argv[3])))):
    began = time.perf_counter()
    for row in rows:
        data[row]
    print(f"LeRobot, {sys.argv[2]}, {title}: {1000 * (time.perf_counter() - began) / len(rows):.1f} ms a frame")
"""


def timed(title: str, frames: int, work: Callable[[], object]) -> None:
    began = time.perf_counter()
    work()
    print(f"{title}: {1000 * (time.perf_counter() - began) / frames:.1f} ms a frame", flush=True)


def main(episodes: int = 4, lerobot: Path | None = None) -> None:
    blobs = np.random.default_rng(0).integers(0, 255, (30, 60, 3), np.uint8)
    landscape = np.asarray(Image.fromarray(blobs).resize((640 + LENGTH, 480), Image.Resampling.BICUBIC))
    sizes = dict.fromkeys(CAMERAS, (240, 320))
    with tempfile.TemporaryDirectory() as folder, Frames(sizes) as frames:

        def record() -> None:
            with Recorder(folder, 30, CHANNELS, CAMERAS) as recorder:
                for step in range(episodes * LENGTH):
                    view = landscape[:, step % LENGTH :][:, :640]
                    recorder.add({STATE: np.zeros(6), **dict.fromkeys(CAMERAS, view)}, np.zeros(6))
                    if (step + 1) % LENGTH == 0:
                        recorder.save("pan")

        def stage() -> None:
            for each in Dataset(folder):
                frames.add(Demonstration({}, each.vectors[ACTION], {name: each.pictures(name) for name in CAMERAS}))

        count = episodes * LENGTH
        timed("recording", count, record)
        timed(
            "in order",
            count,
            lambda: sum(1 for each in Dataset(folder) for name in CAMERAS for _ in each.pictures(name)),
        )
        timed("preparing to train, once", count, stage)
        policy = create_policy(
            ActConfig(inputs={}, cameras=tuple((name, *size) for name, size in sizes.items()), action_size=6)
        )
        timed(
            "at random, at 240x320",
            DRAWS,
            lambda: [frames.batch(policy, rows) for rows in torch.randint(count, (DRAWS // 32, 32))],
        )
        for backend in ("pyav", "torchcodec") if lerobot else ():
            subprocess.run([str(lerobot), "-c", _PEER, folder, backend, str(DRAWS)], check=False)


if __name__ == "__main__":
    typer.run(main)
