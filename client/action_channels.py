"""An action space on the wire."""

from collections.abc import Iterable, Mapping
from typing import get_args

from affordant.v1 import features_pb2 as pb

from ..core.actions import ActionChannel, ActionKind, ActionSpace
from ..core.errors import unknown

_KINDS: dict[str, ActionKind] = {f"ACTION_KIND_{kind.upper()}": kind for kind in get_args(ActionKind)}


def encode_kind(kind: str) -> str:
    if kind not in _KINDS.values():
        raise unknown("kind of action", kind, _KINDS.values())
    return f"ACTION_KIND_{kind.upper()}"


def decode_kind(channel: pb.ActionChannel) -> ActionKind:
    for name, kind in _KINDS.items():
        if channel.kind == pb.ActionKind.Value(name):
            return kind
    raise unknown(f"kind for the action's {channel.name}:", str(channel.kind), _KINDS)


def encode_action_space(space: ActionSpace, units: Mapping[str, str]) -> list[pb.ActionChannel]:
    return [
        pb.ActionChannel(
            name=name,
            kind=encode_kind(channel.kind),
            unit=units.get(name),
            low=channel.low,
            high=channel.high,
            jump=channel.jump,
            measured_by=channel.measured_by,
        )
        for name, channel in space.channels.items()
    ]


def decode_action_space(action: Iterable[pb.ActionChannel], features: Iterable[pb.Feature]) -> ActionSpace:
    channels = {
        each.name: ActionChannel(decode_kind(each), each.low, each.high, each.jump or None, each.measured_by)
        for each in action
    }
    return ActionSpace(channels, {feature.name: feature.channels for feature in features})
