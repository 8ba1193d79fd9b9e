"""LeRobot's `config.json` as our settings. Each key is used, known to leave predictions alone, or refused."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from ...core.errors import AffordantError, unknown
from ...core.features import ACTION, ENVIRONMENT, STATE
from ..policies import FAMILIES, PolicyConfig

_TYPES = ("act", "diffusion")
_READ_HERE = {"type", "input_features", "output_features", "normalization_mapping", "crop_ratio"}
_WITHOUT_EFFECT = {
    *("device", "use_amp", "compile_model", "compile_mode", "gradient_checkpointing", "trust_remote_code"),
    *("push_to_hub", "repo_id", "private", "tags", "license", "pretrained_path", "pretrained_revision"),
    *("pretrained_backbone_weights", "crop_is_random", "drop_n_last_frames", "do_mask_loss_for_padding"),
}
_FOR_TRAINING = ("optimizer_", "scheduler_")
_SUPPORTED_VALUES = {"use_peft": [False], "replace_final_stride_with_dilation": [False], "dtype": [None, "float32"]}


def policy_config(settings: dict[str, Any], folder: Path) -> PolicyConfig:
    if (family := settings.get("type")) not in _TYPES:
        raise unknown("LeRobot policy type", str(family), _TYPES)
    config_type = FAMILIES[family][0]
    shared = {field.name: settings[field.name] for field in fields(config_type) if field.name in settings}
    for key in sorted(settings.keys() - shared.keys() - _READ_HERE - _WITHOUT_EFFECT):
        if not key.startswith(_FOR_TRAINING) and settings[key] not in _SUPPORTED_VALUES.get(key, []):
            raise AffordantError(f"{folder} sets {key} to {settings[key]!r}, which is not supported")
    if resized := settings.get("resize_shape"):  # LeRobot then derives the crop, whatever `crop_shape` says.
        shared["crop_shape"] = [int(length * settings.get("crop_ratio", 1)) for length in resized]

    inputs, cameras = {}, []
    for name, feature in settings["input_features"].items():
        match name, feature.get("type"), feature.get("shape"):
            case _, "VISUAL", [3, height, width]:
                cameras.append((name, height, width))
            case _, kind, [size] if (name, kind) in ((STATE, "STATE"), (ENVIRONMENT, "ENV")):
                inputs[name] = size
            case _:
                supported = f"{STATE}, {ENVIRONMENT} and RGB cameras of shape [3, height, width]"
                raise AffordantError(f"{folder} reads {name} as {feature}; only {supported} are supported")
    (action_size,) = settings["output_features"][ACTION]["shape"]
    return config_type(inputs=inputs, cameras=tuple(cameras), action_size=action_size, **shared)
