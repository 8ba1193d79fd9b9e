"""LeRobot checkpoints that are too large to keep, as their JSON files and the names and shapes of their tensors.

Every number follows from its tensor's name, so LeRobot and the tests can each write the same checkpoint.
"""

import gzip
import json
import math
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

BATCH = 2


def _random(name):
    return np.random.RandomState(zlib.crc32(name.encode()))  # The one generator whose stream NumPy never changes.


def tensor(name, shape):
    random, kind = _random(name), name.rpartition(".")[2]
    if kind == "num_batches_tracked":
        return np.array(7)
    if kind in ("std", "running_var", "max") or (kind == "weight" and len(shape) == 1):
        return random.uniform(0.6, 1.4, shape).astype("f4")
    scale = 1 / math.sqrt(math.prod(shape[1:])) if kind.endswith("weight") else 0.1
    return (scale * random.standard_normal(shape) - (kind == "min")).astype("f4")


def read_case(name):
    path = Path(__file__).parents[1] / "skills" / "lerobot_cases" / f"{name}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))


def write_checkpoint(case, folder):
    for name, content in case["files"].items():
        (folder / name).write_text(json.dumps(content))
    for file, shapes in case["tensors"].items():
        save_file({name: tensor(name, shape) for name, shape in shapes.items()}, folder / file)


def inputs(config):
    """An observation, with pictures as cameras give them, and a diffusion policy's noise."""
    lead = (BATCH, config["n_obs_steps"]) if config["type"] == "diffusion" else (BATCH,)
    observation = {}
    for name, feature in config["input_features"].items():
        size, *area = feature["shape"]
        if area:  # Coarse blocks under fine noise, so that both a shifted crop and a wrong filter show.
            blocks = _random(name).randint(0, 200, (*lead, 5, 5, 3)).repeat(40, -2).repeat(40, -3)
            blocks = blocks[..., : area[0], : area[1], :]
            observation[name] = (blocks + _random(name).randint(0, 56, blocks.shape)).astype("u1")
        else:
            observation[name] = _random(name).standard_normal((*lead, size)).astype("f4")
    if config["type"] == "act":
        return observation, None
    shape = (BATCH, config["horizon"], *config["output_features"]["action"]["shape"])
    return observation, _random("noise").standard_normal(shape).astype("f4")
