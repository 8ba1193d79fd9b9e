"""On a GPU, at batch 1: CUDA graphs beside the same networks in eager PyTorch. Random weights need no hub."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import torch
from affordant.planner import LocalScorer
from affordant.skills.policies import ActConfig, DiffusionConfig, PolicyConfig, create_policy
from errands import PREFIX, SKILLS, questions
from floors import language_work, prediction_work
from players.scenes import CAMERA, JOINTS, STATE, scene
from random_model import write_random_model
from report import Row, Setting, close
from turns import alternate

_TURNS, _WARM_UP = 33, 3
_SMOLLM2_360M = {"hidden_size": 960, "intermediate_size": 2560, "num_hidden_layers": 32, "vocab_size": 49152}
_SMOLLM2_360M |= {"num_attention_heads": 15, "num_key_value_heads": 5}


def rows(setting: Setting, device: str = "cuda") -> Iterator[Row]:
    if device == "cuda" and not torch.cuda.is_available():
        yield Row("policies and scorer on a GPU", "eager PyTorch", note="NOT RUN: there is no CUDA device")
        return
    for family, size in product(("act", "diffusion"), setting.sizes((96, 96), (480, 640))):
        yield from _policy(lerobot_default(family, size), size, device)
    yield from _scorer(setting.scratch, device)


def lerobot_default(family: str, size: tuple[int, int]) -> PolicyConfig:
    robot = {"inputs": {STATE: JOINTS}, "cameras": ((CAMERA, *size),), "action_size": JOINTS}
    if family == "act":
        return ActConfig(
            **robot, dim_model=512, n_heads=8, dim_feedforward=3200, n_encoder_layers=4, chunk_size=100, latent_dim=32
        )
    network = {"down_dims": (512, 1024, 2048), "kernel_size": 5, "n_groups": 8, "diffusion_step_embed_dim": 128}
    return DiffusionConfig(**robot, **network, horizon=64, n_action_steps=32, num_inference_steps=10)


def _timed(work: Callable[[Any], Any], question: Any) -> tuple[float, Any]:
    """Each answer is on the host, so the device has finished."""
    began, answer = time.perf_counter(), work(question)
    return time.perf_counter() - began, answer


def _policy(config: PolicyConfig, size: tuple[int, int], device: str) -> Iterator[Row]:
    eager = create_policy(config).eval()
    work, scenes = (
        prediction_work(eager, scene(config.family, size)[0]),
        [scene(config.family, size, seed) for seed in range(_TURNS)],
    )
    eager.to(device)
    # Eager convolutions keep only 10 bits of each input, by torch's default, so even float32 differs a little.
    for precision, tolerance in (("float32", 0.05), ("bfloat16", 0.5)):
        ours = create_policy(config).eval()
        ours.load_state_dict(eager.state_dict())
        sides = (ours.to(device).accelerated(precision), eager)
        plays = {side: partial(_timed, lambda given, side=side: side.predict(*given)) for side in sides}
        own, theirs = alternate(plays, scenes, _WARM_UP).values()
        path, check = (
            f"{config.family}, {size[0]}×{size[1]}, GPU, {precision}",
            close(own.answers, theirs.answers, tolerance),
        )
        yield Row(path, "eager PyTorch, float32", own.seconds, theirs.seconds, work.floor(precision, device), check)


def _scorer(folder: Path, device: str) -> Iterator[Row]:
    """Random weights favour no skill, so the search would not be a real one. Three skills are scored, in one pass."""
    config = write_random_model(folder, PREFIX, **_SMOLLM2_360M)
    for precision, tolerance in (("float32", 1e-2), ("bfloat16", 1.0)):
        ours, eager = (LocalScorer(folder, device, precision) for _ in range(2))
        eager.model.replays = False
        asked = [PREFIX + each["request"] for each in questions(100, _TURNS)]
        plays = {side: partial(_timed, partial(side.score, options=SKILLS[:3])) for side in (ours, eager)}
        own, theirs = alternate(plays, asked, _WARM_UP).values()
        context, tree = ours.model.tokens.tree(asked[0], SKILLS[:3])
        scored, cached = sum(map(bool, tree.children)), len(ours.model.tokens.encode(PREFIX))
        floor = language_work(config, len(context) - cached + scored - 1, scored, cached).floor(precision, device)
        note = "" if ours.model.replays else "the scorer did without graphs"
        check = close(own.answers, theirs.answers, tolerance)
        yield Row(
            f"a scorer's pass, GPU, {precision}", "eager PyTorch", own.seconds, theirs.seconds, floor, check, note
        )
