"""Loading LeRobot's ACT and Diffusion checkpoints into our networks."""

from pathlib import Path

from ...core.documents import read_json
from ..policies import Policy, create_policy
from ..weights import assign_weights, read_tensors
from .scaling import STATISTICS_IN_MODEL, scaling
from .settings import policy_config
from .weight_names import renamed


def load_lerobot_policy(folder: Path) -> Policy:
    settings = read_json(folder / "config.json")
    policy = create_policy(policy_config(settings, folder))
    theirs = read_tensors(folder / "model.safetensors")
    ours = renamed({name: theirs[name] for name in theirs if not name.startswith(STATISTICS_IN_MODEL)}, policy.config)
    for index, feature in enumerate(policy.normalizers.names):
        centre, spread = scaling(folder, settings, feature)
        ours |= {f"normalizers.{index}.centre": centre, f"normalizers.{index}.spread": spread}
    assign_weights(policy, ours, folder / "model.safetensors")
    return policy
