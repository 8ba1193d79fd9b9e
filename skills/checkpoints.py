"""A policy on disk: a folder with `policy.yaml` and `model.safetensors`."""

import json
from dataclasses import asdict
from pathlib import Path

from ..core.devices import choose_device
from ..core.documents import read_versioned, write_versioned
from ..core.errors import AffordantError, one_line, unknown
from ..core.hub import local_folder
from .lerobot import load_lerobot_policy
from .policies import FAMILIES, Policy, create_policy
from .weights import assign_weights, read_tensors, save_weights

FORMAT = 1


def save_policy(policy: Policy, folder: Path) -> None:
    settings = json.loads(json.dumps(asdict(policy.config)))  # Safe YAML has no tuples.
    folder.mkdir(parents=True, exist_ok=True)
    write_versioned(folder / "policy.yaml", FORMAT, {"family": policy.config.family, **settings})
    save_weights(policy, folder / "model.safetensors")


def checkpoint_folder(source: str | Path) -> Path:
    """From a folder, a step or run of LeRobot's training, or a Hub id."""
    folder = local_folder(
        source, "model", ("config.json", "policy_*", "train_config.json", "*.yaml", "model.safetensors")
    )
    for inner in (folder, folder / "pretrained_model", folder / "checkpoints" / "last" / "pretrained_model"):
        if (inner / "config.json").exists() or (inner / "policy.yaml").exists():
            return inner
    raise AffordantError(f"{source} holds no policy: it has neither policy.yaml nor LeRobot's config.json")


def load_policy(path: str | Path, device: str = "cpu", precision: str = "float32") -> Policy:
    """The policy in a folder that we or LeRobot wrote, or under a Hub id, ready to predict at speed."""
    folder = checkpoint_folder(path)
    try:
        policy = load_lerobot_policy(folder) if (folder / "config.json").exists() else _load_own_policy(folder)
    except (TypeError, ValueError, KeyError, IndexError, AttributeError, AssertionError, RuntimeError) as error:
        raise AffordantError(f"the settings in {folder} describe no valid policy: {one_line(error)}") from error
    return policy.to(choose_device(device)).accelerated(precision)


def _load_own_policy(folder: Path) -> Policy:
    settings = read_versioned(folder / "policy.yaml", FORMAT)
    if (family := settings.pop("family")) not in FAMILIES:
        raise unknown("policy family", family, FAMILIES)
    policy = create_policy(FAMILIES[family][0](**settings))
    assign_weights(policy, read_tensors(folder / "model.safetensors"), folder / "model.safetensors")
    return policy
