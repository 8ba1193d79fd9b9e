"""Writes tests/recordings/lerobot_v21.tar.gz. Run it with LeRobot 0.3.3, the last to write format v2.1."""

import shutil
import sys
import tempfile

import numpy as np

LENGTHS, TASKS = (7, 5), ("pick up the cube", "wipe the table")


def frame(episode, step):
    picture = np.full((32, 48, 3), (30 * step, 200 - 100 * episode, 90), np.uint8)
    return {
        "observation.state": np.array([episode, step], "f4"),
        "action": np.array([step / 2, -1], "f4"),
        "observation.images.film": picture,
        "observation.images.still": picture,
    }


if __name__ == "__main__":
    from lerobot.datasets.lerobot_dataset import LeRobotDataset

    pictures = {"shape": (32, 48, 3), "names": ["height", "width", "channels"]}
    features = {
        "observation.state": {"dtype": "float32", "shape": (2,), "names": {"motors": ["pan", "tilt"]}},
        "action": {"dtype": "float32", "shape": (2,), "names": None},
        "observation.images.film": {"dtype": "video", **pictures},
        "observation.images.still": {"dtype": "image", **pictures},
    }
    with tempfile.TemporaryDirectory() as scratch:
        dataset = LeRobotDataset.create("local/v21", 30, features, root=f"{scratch}/data")
        for episode, (length, task) in enumerate(zip(LENGTHS, TASKS, strict=True)):
            for step in range(length):
                dataset.add_frame(frame(episode, step), task)
            dataset.save_episode()
        shutil.make_archive(sys.argv[1].removesuffix(".tar.gz"), "gztar", f"{scratch}/data")
