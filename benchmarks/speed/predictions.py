"""One chunk of actions from LeRobot's ACT and Diffusion at their default sizes, from a camera's bytes."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import product

import torch
from affordant.core.devices import has_fast_bfloat16
from affordant.skills import load_policy
from floors import prediction_work
from players.scenes import scene
from report import Row, Setting, close
from turns import Player, alternate

SIZES = ((96, 96), (480, 640))
NAMES = {"act": "ACT", "diffusion": "Diffusion"}
_TUNED_MALLOC = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": "4000000000"}
_TOLERANCES = {"float32": 1e-3, "bfloat16": 0.5}


def rows(setting: Setting) -> Iterator[Row]:
    if not setting.lerobot:
        yield Row("ACT and Diffusion", "LeRobot", note="NOT RUN: give --lerobot")
        return
    for family, size in product(NAMES, setting.sizes(*SIZES)):
        yield from _compare(setting, family, size)


def _compare(setting: Setting, family: str, size: tuple[int, int]) -> Iterator[Row]:
    folder, rounds = setting.scratch / "checkpoint", has_fast_bfloat16(torch.device("cpu"))
    common = {"family": family, "size": size, "folder": folder, "precision": "float32"}
    rounded = common | {"precision": "bfloat16"}
    peers = {"LeRobot": common, "LeRobot, malloc tuned": common | {"env": _TUNED_MALLOC}}
    ours = {"": common} | ({", bfloat16": rounded} if rounds else {})
    pairs = [("", peer) for peer in peers] + [(", bfloat16", "LeRobot")] * rounds
    if family == "diffusion":
        ours[", 1 step"] = common | {"steps": 1}
        pairs.append((", 1 step", "LeRobot"))
    elif rounds:
        peers["LeRobot, bfloat16"] = rounded
        pairs.append((", bfloat16", "LeRobot, bfloat16"))
    with ExitStack() as stack:
        players = {
            name: stack.enter_context(Player("lerobot_policy", setting.lerobot, **own)) for name, own in peers.items()
        }
        players |= {name: stack.enter_context(Player("our_policy", **own)) for name, own in ours.items()}
        records = alternate(players, range(12 if family == "act" else 6), warm_up=2 if family == "act" else 1)
    work = prediction_work(load_policy(folder).train().eval(), scene(family, size)[0])
    shutil.rmtree(folder)
    for variant, peer in pairs:
        own, theirs, precision = records[variant], records[peer], ours[variant]["precision"]
        row = f"{NAMES[family]}, {size[0]}×{size[1]}{variant}", peer, own.seconds, theirs.seconds
        if "steps" in ours[variant]:
            yield Row(*row, note="time only: these weights are not distilled")
        else:
            yield Row(*row, work.floor(precision), close(own.answers, theirs.answers, _TOLERANCES[precision]))
