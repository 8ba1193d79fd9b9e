"""Fitting what a survey says of a robot into a library's channels, cameras, rate and limits."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.actions import ActionChannel, ActionKind
from ..core.errors import AffordantError
from ..core.features import ACTION, STATE, Channels, same_channels
from ..core.files import digest
from .manifest import Manifest
from .survey import Survey

USUAL_RATE = 30.0  # LeRobot's.


def with_senses(
    manifest: Manifest, rate: float | None, channels: Channels, cameras: Mapping[str, tuple[int, int]]
) -> dict[str, Any]:
    """The manifest's content, with any of these features that it lacks. Those that it has must agree."""
    if manifest.channels and rate and not math.isclose(rate, manifest.rate, rel_tol=0.01):
        raise AffordantError(f"it is for {rate:g} Hz, but the library runs at {manifest.rate:g} Hz")
    for name in channels.keys() & manifest.channels.keys():
        if not same_channels(name, channels[name], manifest.channels[name]):
            raise AffordantError(
                f"its {name} is {list(channels[name])}, but the library's is {manifest.channels[name]}"
            )
    for name in cameras.keys() & manifest.cameras.keys():
        if cameras[name] != manifest.cameras[name]:
            raise AffordantError(f"its {name} is {cameras[name]}, but the library's is {manifest.cameras[name]}")
    return manifest.model_dump() | {
        "rate": manifest.rate if manifest.channels else rate or manifest.rate,
        "channels": manifest.channels
        | {name: list(channels[name]) for name in channels if name not in manifest.channels},
        "cameras": manifest.cameras | dict(cameras),
    }


def with_robot(manifest: Manifest, survey: Survey, rate: float | None, kind: ActionKind | None) -> dict[str, Any]:
    """As `with_senses`, and with limits that hold the survey's actions, unless someone has set them by hand."""
    if rate and survey.rate and not math.isclose(rate, survey.rate, rel_tol=0.01):
        raise AffordantError(f"it was recorded at {survey.rate:g} Hz, not {rate:g}")
    content = with_senses(manifest, rate or survey.rate, survey.channels, survey.cameras)
    kinds: set[ActionKind] = {channel.kind for channel in manifest.actions.values()}
    if kind and kinds - {kind}:
        raise AffordantError(f"the library's actions are {' and '.join(sorted(kinds))}, not {kind}")
    if manifest.actions and (manifest.derived_actions != _hash(manifest.actions) or not survey.reaches):
        return content
    if not survey.reaches:
        raise AffordantError("it has no statistics of its actions; start the library with `affordant init --dataset`")
    # Recordings show whether actions are targets. A bare checkpoint is taken at LeRobot's custom, which is safe, as a
    # controller that takes another kind is refused.
    if not (kind or kinds or not survey.episode_steps or any(reach.follows for reach in survey.reaches)):
        raise AffordantError("its actions are no targets for its state; say what they are with --action-kind")
    ours = dict(zip(survey.channels.get(STATE, ()), content["channels"].get(STATE, ()), strict=False))
    settled: ActionKind = kind or (kinds.pop() if kinds else "absolute")
    actions = {}
    for name, found in zip(content["channels"][ACTION], survey.limits(settled), strict=True):
        found = replace(found, measured_by=ours.get(found.measured_by, ""))
        actions[name] = _widened(manifest.actions[name], found) if manifest.actions else found
    return content | {"actions": actions, "derived_actions": _hash(actions)}


def _widened(first: ActionChannel, second: ActionChannel) -> ActionChannel:
    low, high = min(first.low, second.low), max(first.high, second.high)
    measured = [channel for channel in (first, second) if channel.measured_by]
    jump = max((channel.jump or 0 for channel in measured), default=high - low) if first.kind == "absolute" else None
    measured_by = measured[0].measured_by if measured else ""
    return ActionChannel(first.kind, low, high, jump, measured_by, max(first.overshoot or 0, second.overshoot or 0))


def _hash(actions: Mapping[str, ActionChannel]) -> str:
    numbers = {name: (each.low, each.high, each.jump or 0, each.overshoot or 0) for name, each in actions.items()}
    return digest(
        [(name, each.kind, each.measured_by, *map(float, numbers[name])) for name, each in sorted(actions.items())]
    )
