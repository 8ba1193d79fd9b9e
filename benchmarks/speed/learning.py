"""A step of training on 8 samples, from the same recordings, with LeRobot's default networks."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from affordant.core.devices import has_fast_bfloat16
from affordant.recordings import Recorder
from affordant.skills import load_policy
from floors import Work, operations_in
from PIL import Image
from players.scenes import CAMERA, JOINTS, STATE, our_loss_and_slope
from predictions import NAMES, SIZES
from report import Check, Row, Setting
from turns import Player, alternate

_BATCH, _EPISODES, _LENGTH = 8, 2, 100
_PASSES_OVER_WEIGHTS = 10  # Forward, backward, and AdamW's reading and writing of the weights and their two moments.


def rows(setting: Setting) -> Iterator[Row]:
    if not setting.lerobot:
        yield Row("training", "LeRobot", note="NOT RUN: give --lerobot")
        return
    for size in setting.sizes(*SIZES):
        dataset = _record(setting.scratch / f"dataset{size[0]}", size)
        for family in NAMES:
            yield from _compare(setting, dataset, family, size)


def _compare(setting: Setting, dataset: Path, family: str, size: tuple[int, int]) -> Iterator[Row]:
    checkpoint = setting.scratch / "work" / "checkpoint"
    fixed = {"family": family, "size": size, "folder": checkpoint, "precision": "float32"}
    with Player("lerobot_policy", setting.lerobot, **fixed) as peer:
        _, expected = peer("loss")
    policy, found = load_policy(checkpoint).train(), []
    operations = operations_in(lambda policy=policy: found.extend(our_loss_and_slope(policy, size))) * _BATCH / 2
    work = Work(operations, _PASSES_OVER_WEIGHTS * sum(weight.numel() for weight in policy.parameters()))
    del policy
    gap = float(np.abs(np.divide(found, expected) - 1).max())
    check = Check(gap < 1e-4, f"float32 loss and gradient norm within {gap:.0e}")

    rounds = family == "act" and has_fast_bfloat16(torch.device("cpu"))
    for precision in ("float32", "bfloat16")[: 1 + rounds]:
        common = {"dataset": dataset, "family": family, "precision": precision, "batch": _BATCH}
        changes = {"dropout": 0.1} if family == "act" else {}  # LeRobot's default, which the check does without.
        with (
            Player(
                "our_training", checkpoint=checkpoint, changes=changes, out=checkpoint.with_name(precision), **common
            ) as ours,
            Player(
                "lerobot_training", setting.lerobot, out=checkpoint.with_name(f"their {precision}"), **common
            ) as peer,
        ):
            own, theirs = alternate({"ours": ours, "peer": peer}, [1] * (5 if size == SIZES[0] else 3)).values()
        path = f"training {NAMES[family]}, {size[0]}×{size[1]}{', bfloat16' * (precision != 'float32')}"
        yield Row(path, "lerobot-train", own.seconds, theirs.seconds, work.floor(precision), check)
    shutil.rmtree(checkpoint.parent)


def _record(folder: Path, size: tuple[int, int]) -> Path:
    random, (height, width) = np.random.default_rng(0), size
    blobs = Image.fromarray(random.integers(0, 255, (30, 60, 3), np.uint8))
    landscape = np.asarray(blobs.resize((width + _LENGTH, height), Image.Resampling.BICUBIC))
    channels = {name: [f"joint{number}" for number in range(JOINTS)] for name in (STATE, "action")}
    with Recorder(folder, 30, channels, {CAMERA: size}) as recorder:
        for _ in range(_EPISODES):
            for step, joints in enumerate(random.normal(0, 0.02, (_LENGTH, JOINTS)).cumsum(0)):
                recorder.add({STATE: joints, CAMERA: landscape[:, step : step + width]}, joints)
            recorder.save("pan")
    return folder
