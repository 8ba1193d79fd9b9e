"""LeRobot's normalisation, from its processors' files or, in older checkpoints, from the model's."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...core.documents import read_json
from ...core.errors import AffordantError, unknown
from ...core.features import ACTION
from ..weights import read_tensors

STATISTICS_IN_MODEL = ("normalize_inputs.", "normalize_targets.", "unnormalize_outputs.")

_EPSILON_IN_MODEL = 1e-8
_STEPS_WITHOUT_EFFECT = ("to_batch_processor", "device_processor")


def scaling(folder: Path, settings: dict[str, Any], feature: str) -> tuple[Tensor, Tensor]:
    """A feature's centre and spread: for each component of a vector, or each colour of a picture."""
    described = settings["output_features" if feature == ACTION else "input_features"][feature]
    config, statistics, source = _normalization(folder, settings, feature)

    def statistic(name: str) -> Tensor:
        if name not in statistics:
            raise AffordantError(f"{source} lacks the {name} of {feature}")
        return statistics[name]

    if (mode := config["norm_map"].get(described["type"], "IDENTITY")) == "IDENTITY":
        return torch.zeros(described["shape"][0]), torch.ones(described["shape"][0])
    return _centre_and_spread(mode, statistic, config["eps"])


def extent(folder: Path, feature: str) -> list[tuple[float, float]] | None:
    """The least and greatest recorded value of each component, or else its mean ± 3 deviations."""
    if not (folder / "config.json").exists():
        return None
    _, statistics, _ = _normalization(folder, read_json(folder / "config.json"), feature)
    if {"min", "max"} <= statistics.keys():
        low, high = statistics["min"], statistics["max"]
    elif {"mean", "std"} <= statistics.keys():
        low, high = (statistics["mean"] + deviations * statistics["std"] for deviations in (-3, 3))
    else:
        return None
    return list(zip(low.tolist(), high.tolist(), strict=True))


def _normalization(
    folder: Path, settings: dict[str, Any], feature: str
) -> tuple[dict[str, Any], dict[str, Tensor], Path]:
    """Its `norm_map` and `eps`, the feature's statistics, and the file that those are in."""
    processor = folder / ("policy_postprocessor.json" if feature == ACTION else "policy_preprocessor.json")
    source = folder / "model.safetensors"
    if not processor.exists() and (stored := read_tensors(source, STATISTICS_IN_MODEL)):
        config = {"norm_map": settings["normalization_mapping"], "eps": _EPSILON_IN_MODEL}
        owner = "unnormalize_outputs" if feature == ACTION else "normalize_inputs"
        prefix = f"{owner}.buffer_{feature.replace('.', '_')}"
    else:
        step = _normalizing_step(processor)
        config, source, prefix = step["config"], folder / step.get("state_file", ""), feature
        stored = read_tensors(source) if "state_file" in step else {}
        if feature not in config["features"]:
            raise AffordantError(f"{processor} does not describe {feature}")
    own = {name.rpartition(".")[2]: stored[name].flatten() for name in stored if name.rpartition(".")[0] == prefix}
    return config, own, source


def _centre_and_spread(mode: str, statistic: Callable[[str], Tensor], epsilon: float) -> tuple[Tensor, Tensor]:
    if mode == "MEAN_STD":
        return statistic("mean"), statistic("std") + epsilon
    if mode == "MIN_MAX":
        width = statistic("max") - statistic("min")
        spread = torch.where(width == 0, epsilon, width) / 2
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
