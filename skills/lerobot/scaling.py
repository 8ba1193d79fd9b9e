"""LeRobot's normalisation, from its processors' files or, in older checkpoints, from the model's."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...core.errors import AffordantError, unknown
from ...core.features import ACTION
from ...core.files import read_json
from ..weights import read_tensors

STATISTICS_IN_MODEL = ("normalize_inputs.", "normalize_targets.", "unnormalize_outputs.")

_EPSILON_IN_MODEL = 1e-8
_STEPS_WITHOUT_EFFECT = ("to_batch_processor", "device_processor")


def scaling(folder: Path, settings: dict[str, Any], weights: dict[str, Tensor], feature: str) -> tuple[Tensor, Tensor]:
    """A feature's centre and spread: for each component of a vector, or each colour of a picture."""
    described = settings["output_features" if feature == ACTION else "input_features"][feature]
    processor = folder / ("policy_postprocessor.json" if feature == ACTION else "policy_preprocessor.json")
    if not processor.exists() and any(name.startswith(STATISTICS_IN_MODEL) for name in weights):
        modes, epsilon, source = settings["normalization_mapping"], _EPSILON_IN_MODEL, folder / "model.safetensors"
        owner = "unnormalize_outputs" if feature == ACTION else "normalize_inputs"
        statistics, prefix = weights, f"{owner}.buffer_{feature.replace('.', '_')}"
    else:
        step = _normalizing_step(processor)
        modes, epsilon, source = step["config"]["norm_map"], step["config"]["eps"], folder / step.get("state_file", "")
        statistics, prefix = read_tensors(source) if "state_file" in step else {}, feature
        if feature not in step["config"]["features"]:
            raise AffordantError(f"{processor} does not describe {feature}")

    def statistic(name: str) -> Tensor:
        if f"{prefix}.{name}" not in statistics:
            raise AffordantError(f"{source} lacks the {name} of {feature}")
        return statistics[f"{prefix}.{name}"].flatten()

    if (mode := modes.get(described["type"], "IDENTITY")) == "IDENTITY":
        return torch.zeros(described["shape"][0]), torch.ones(described["shape"][0])
    return _centre_and_spread(mode, statistic, epsilon)


def _centre_and_spread(mode: str, statistic: Callable[[str], Tensor], epsilon: float) -> tuple[Tensor, Tensor]:
    if mode == "MEAN_STD":
        return statistic("mean"), statistic("std") + epsilon
    if mode == "MIN_MAX":
        extent = statistic("max") - statistic("min")
        spread = torch.where(extent == 0, epsilon, extent) / 2
        return statistic("min") + spread, spread
    raise unknown("normalisation", mode, ("IDENTITY", "MEAN_STD", "MIN_MAX"))


def _normalizing_step(path: Path) -> dict[str, Any]:
    found = None
    for step in read_json(path)["steps"]:
        name = step.get("registry_name") or step.get("class")
        if name in ("normalizer_processor", "unnormalizer_processor"):
            found = step
        elif name not in _STEPS_WITHOUT_EFFECT and step["config"] != {"rename_map": {}}:
            raise AffordantError(f"{path} has the step {name}, which is not supported")
    if found is None:
        raise AffordantError(f"{path} has no normalisation step")
    if found["config"].get("normalize_observation_keys") is not None:
        raise AffordantError(f"{path} sets normalize_observation_keys, which is not supported")
    return found
