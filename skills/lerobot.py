"""Loading LeRobot's state-based ACT and Diffusion checkpoints into our networks."""

import json
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, ENVIRONMENT, STATE
from .policies import FAMILIES, Policy, create_policy
from .weights import assign_weights, read_tensors

# LeRobot's weight names to ours, applied in order.
_RENAMES = {
    "act": (
        (r"^model\.", ""),
        (r"^vae_encoder\.", "style.transformer."),
        (r"^vae_encoder_cls_embed", "style.summary"),
        (r"^vae_encoder_robot_state_input_proj", "style.embed_state"),
        (r"^vae_encoder_action_input_proj", "style.embed_action"),
        (r"^vae_encoder_latent_output_proj", "style.head"),
        (r"^vae_encoder_pos_enc", "style.positions"),
        (r"^encoder_latent_input_proj", "embed_latent"),
        (r"^encoder_robot_state_input_proj", "embed_inputs.0.0"),
        (r"^encoder_env_state_input_proj", "embed_inputs.{last_input}.0"),
        (r"^encoder_1d_feature_pos_embed", "positions"),
        (r"^decoder_pos_embed", "queries"),
        (r"^action_head", "head"),
        (r"self_attn", "self_attention"),
        (r"multihead_attn", "cross_attention"),
        (r"linear1", "feed_forward.0"),
        (r"linear2", "feed_forward.3"),
        (r"norm1", "norms.0"),
        (r"norm2", "norms.1"),
        (r"norm3", "norms.2"),
    ),
    "diffusion": (
        (r"^diffusion\.", ""),
        (r"diffusion_step_encoder\.1", "embed_step.0"),
        (r"diffusion_step_encoder\.3", "embed_step.2"),
        (r"down_modules\.(\d+)\.2", r"shrink.\1"),
        (r"up_modules\.(\d+)\.2", r"grow.\1"),
        (r"(down|up)_modules\.(\d+)", r"\1.\2.blocks"),
        (r"mid_modules", "middle.blocks"),
        (r"final_conv", "head"),
        (r"\.block\.", "."),
        (r"conv1", "first"),
        (r"conv2", "second"),
        (r"cond_encoder\.1", "film"),
        (r"residual_conv", "shortcut"),
    ),
}
_STEPS_WITHOUT_EFFECT = ("to_batch_processor", "device_processor")


def load_lerobot_policy(folder: Path) -> Policy:
    settings = _read_json(folder / "config.json")
    if (family := settings.get("type")) not in _RENAMES:
        raise unknown("LeRobot policy type", family, _RENAMES)
    features = settings["input_features"]
    for name in features.keys() - {STATE, ENVIRONMENT}:
        raise AffordantError(f"{folder} reads {name}; only {STATE} and {ENVIRONMENT} are supported")
    if settings.get("use_peft"):
        raise AffordantError(f"{folder} sets use_peft, which is not supported")

    config_type = FAMILIES[family][0]
    config = config_type(
        inputs={name: feature["shape"][0] for name, feature in features.items()},
        action_size=settings["output_features"][ACTION]["shape"][0],
        **{field.name: settings[field.name] for field in fields(config_type) if field.name in settings},
    )
    policy = create_policy(config)

    tensors = {}
    for name, tensor in read_tensors(folder / "model.safetensors").items():
        for theirs, ours in _RENAMES[family]:
            name = re.sub(theirs, ours.format(last_input=len(config.inputs) - 1), name)
        tensors[name] = tensor
    for index, name in enumerate(policy.normalizers.names):
        tensors[f"normalizers.{index}.centre"], tensors[f"normalizers.{index}.spread"] = _scaling(folder, name)
    assign_weights(policy, tensors, folder / "model.safetensors")
    return policy


def _scaling(folder: Path, feature: str) -> tuple[Tensor, Tensor]:
    """The centre and spread that LeRobot's processors apply to a feature."""
    path = folder / ("policy_postprocessor.json" if feature == ACTION else "policy_preprocessor.json")
    step = _normalizing_step(path)
    described = step["config"]["features"][feature]
    mode = step["config"]["norm_map"].get(described["type"], "IDENTITY")
    if mode == "IDENTITY":
        return torch.zeros(described["shape"]), torch.ones(described["shape"])
    statistics = read_tensors(folder / step["state_file"])

    def statistic(name: str) -> Tensor:
        if f"{feature}.{name}" not in statistics:
            raise AffordantError(f"{folder / step['state_file']} lacks the {name} of {feature}")
        return statistics[f"{feature}.{name}"]

    epsilon = step["config"]["eps"]
    if mode == "MEAN_STD":
        return statistic("mean"), statistic("std") + epsilon
    if mode == "MIN_MAX":
        extent = statistic("max") - statistic("min")
        spread = torch.where(extent == 0, epsilon, extent) / 2
        return statistic("min") + spread, spread
    raise unknown("normalisation", mode, ("IDENTITY", "MEAN_STD", "MIN_MAX"))


def _normalizing_step(path: Path) -> dict[str, Any]:
    found = None
    for step in _read_json(path)["steps"]:
        name = step.get("registry_name") or step.get("class")
        if name in ("normalizer_processor", "unnormalizer_processor"):
            found = step
        elif name not in _STEPS_WITHOUT_EFFECT and step["config"] != {"rename_map": {}}:
            raise AffordantError(f"{path} has the step {name}, which is not supported")
    if found is None:
        raise AffordantError(f"{path} has no normalisation step")
    return found


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise AffordantError(f"cannot read {path}: {error}") from error
