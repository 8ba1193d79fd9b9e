"""The settings that `affordant train` starts from, given what a dataset holds."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, ENVIRONMENT, STATE
from ..core.validation import validated
from ..recordings import Dataset
from ..recordings.episode import LABELS
from ..skills.policies import FAMILIES, PolicyConfig
from ..skills.policies.inputs import fitted

MOST_TASKS = 1000
_CHUNK_SECONDS = 1.6
# A search or a loop pays for each step, and the others did worse with longer chunks.
_SHORT_CHUNKS = {"ibc": 2, "iq": 2, "mdn": 8, "bc": 8, "beso": 8}
_FROM_THE_DATASET = {"inputs", "cameras", "texts", "action_size"}


def chosen_inputs(dataset: Dataset, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The vectors and cameras among `names`. Without any: the state, the environment's state, and every camera."""
    vectors = [name for name in dataset.channels if name not in (ACTION, *LABELS)]
    for name in sorted(set(names) - {*vectors, *dataset.cameras}):
        raise unknown("input", name, [*vectors, *dataset.cameras])
    wanted = names or (STATE, ENVIRONMENT, *dataset.cameras)
    chosen = [name for name in vectors if name in wanted], [name for name in dataset.cameras if name in wanted]
    if not any(chosen):
        raise AffordantError(f"the dataset has no camera and no {STATE}; name a vector with --input")
    return chosen


def seen_size(dataset: Dataset, cameras: Sequence[str], longest: int) -> tuple[int, int] | None:
    return fitted(dataset.cameras[cameras[0]], longest) if cameras else None


def check_settings(family: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A user's settings, each as its field's type."""
    if family not in FAMILIES:
        raise unknown("policy family", family, FAMILIES)
    types: dict[str, Any] = {field.name: field.type for field in fields(FAMILIES[family][0])}
    for name in sorted(settings.keys() - (known := types.keys() - _FROM_THE_DATASET - {"resize_shape", "timesteps"})):
        raise unknown(f"setting of {family}:", name, sorted(known))
    return {name: validated(types[name], value, name) for name, value in settings.items()}


def policy_config(
    family: str,
    dataset: Dataset,
    inputs: tuple[Sequence[str], Sequence[str]],
    size: tuple[int, int] | None,
    texts: Sequence[str],
    follows_state: bool,
    settings: Mapping[str, Any],
) -> PolicyConfig:
    """`follows_state` says that each action is a target for the channel of the state at its place."""
    if len(texts) > MOST_TASKS:
        raise AffordantError(f"the recordings have {len(texts)} tasks; one policy takes at most {MOST_TASKS}")
    vectors, cameras = inputs
    length = (
        settings.get("horizon")
        or settings.get("chunk_size")
        or _SHORT_CHUNKS.get(family)
        or 8 * min(max(round(_CHUNK_SECONDS * dataset.rate / 8), 1), 8)
    )
    shared = {
        "inputs": {name: len(dataset.channels[name]) for name in vectors},
        "cameras": tuple((name, *dataset.cameras[name]) for name in cameras),
        "resize_shape": size,
        "texts": tuple(texts) if len(texts) > 1 else (),
        "action_size": len(dataset.channels[ACTION]),
        "relative_actions": follows_state and STATE in vectors,
        "n_action_steps": max(length // 2, min(length, 2)),
    }
    crop = {"crop_shape": size and tuple(round(0.94 * side) for side in size)}
    own = {
        "act": {
            "chunk_size": length,
            "dim_model": 128,
            "dim_feedforward": 256,
            "encoder_dims": (256, 256),
            "pre_norm": True,
        },
        "diffusion": {
            "horizon": length,
            "denoiser": "mlp",
            "mlp_dropout": 0.1,
            "prediction_type": "sample",
            "num_inference_steps": 10,
            **crop,
        },
        "beso": {
            "chunk_size": length,
            "goal_feature": ENVIRONMENT if ENVIRONMENT in vectors else STATE * (STATE in vectors),
            **crop,
        },
    }
    return FAMILIES[family][0](**{**shared, **own.get(family, {"chunk_size": length, **crop}), **settings})
