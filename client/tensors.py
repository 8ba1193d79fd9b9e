"""Arrays on the wire."""

import math
from collections.abc import Iterable

import numpy as np
from affordant.v1 import skills_pb2 as pb

from ..core.errors import AffordantError, unknown
from ..core.features import Channels, Observation

_DTYPES = ("float32", "float64", "uint8", "int32", "int64")


def _wire_type(name: str) -> np.dtype:
    if name not in _DTYPES:
        raise unknown("dtype", name, _DTYPES)
    return np.dtype(name).newbyteorder("<")


def encode(name: str, array: np.ndarray) -> pb.Tensor:
    data = array.astype(_wire_type(array.dtype.name), copy=False).tobytes()
    return pb.Tensor(name=name, dtype=array.dtype.name, shape=array.shape, data=data)


def decode(tensor: pb.Tensor) -> np.ndarray:
    dtype, data, shape = _wire_type(tensor.dtype), tensor.data, tuple(tensor.shape)
    if len(data) != math.prod(shape) * dtype.itemsize:
        raise AffordantError(f"{tensor.name} has {len(data)} bytes, which is not {tensor.dtype} of shape {shape}")
    return np.frombuffer(data, dtype).reshape(shape)


def encode_observation(observation: Observation) -> pb.Observation:
    return pb.Observation(features=[encode(name, np.asarray(value)) for name, value in observation.items()])


def decode_observation(message: pb.Observation) -> dict[str, np.ndarray]:
    return {tensor.name: decode(tensor) for tensor in message.features}


def encode_channels(channels: Channels) -> list[pb.Feature]:
    return [pb.Feature(name=name, channels=names) for name, names in channels.items()]


def decode_channels(features: Iterable[pb.Feature]) -> dict[str, list[str]]:
    return {feature.name: list(feature.channels) for feature in features}
