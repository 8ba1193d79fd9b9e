"""Arrays on the wire."""

import math

import numpy as np
from affordant.v1 import features_pb2 as pb

from ..core.errors import AffordantError, unknown
from ..core.features import Observation, Shapes, check_observation
from .pictures import from_jpeg, is_picture, to_jpeg
from .splicing import Pieces, spliced

_DTYPES = {name: np.dtype(name).newbyteorder("<") for name in ("float32", "float64", "uint8", "int32", "int64")}
_MOST_DIMENSIONS = 8
_MOST_FEATURES = 256


def _wire_type(name: str) -> np.dtype:
    if name not in _DTYPES:
        raise unknown("dtype", name, _DTYPES)
    return _DTYPES[name]


def encode(name: str, array: np.ndarray, jpeg_quality: int | None = None) -> pb.Tensor:
    """With `jpeg_quality`, a picture is compressed."""
    return pb.Tensor.FromString(b"".join(_tensor_pieces(name, array, jpeg_quality)))


def _tensor_pieces(name: str, array: np.ndarray, jpeg_quality: int | None) -> Pieces:
    header = pb.Tensor(name=name, dtype=(kind := array.dtype.name), shape=array.shape)
    if jpeg_quality and is_picture(array):
        header.encoding = pb.ENCODING_JPEG
        return spliced(header, "data", [[to_jpeg(array, jpeg_quality)]])
    elements = np.ascontiguousarray(array, _wire_type(kind)).reshape(-1)
    return spliced(header, "data", [[elements.view(np.uint8).data]])


def decode(tensor: pb.Tensor) -> np.ndarray:
    if len(tensor.shape) > _MOST_DIMENSIONS:
        raise AffordantError(f"{tensor.name} has {len(tensor.shape)} dimensions; the limit is {_MOST_DIMENSIONS}")
    dtype, data, shape = _wire_type(tensor.dtype), tensor.data, tuple(tensor.shape)
    if tensor.encoding == pb.ENCODING_JPEG and tensor.dtype == "uint8":
        return from_jpeg(tensor.name, data, shape)
    if tensor.encoding != pb.ENCODING_UNSPECIFIED:
        raise AffordantError(f"{tensor.name} must be raw, or a JPEG of uint8")
    if len(data) != math.prod(shape) * dtype.itemsize:
        raise AffordantError(f"{tensor.name} has {len(data)} bytes, which is not {tensor.dtype} of shape {shape}")
    return np.frombuffer(data, dtype).reshape(shape)


def encode_observation(observation: Observation, jpeg_quality: int | None = None) -> pb.Observation:
    return pb.Observation.FromString(b"".join(observation_pieces(observation, jpeg_quality)))


def observation_pieces(observation: Observation, jpeg_quality: int | None) -> Pieces:
    """They share the arrays' memory, so they are joined at once."""
    tensors = [_tensor_pieces(name, np.asarray(value), jpeg_quality) for name, value in observation.items()]
    return spliced(pb.Observation(), "features", tensors)


def decode_observation(message: pb.Observation, shapes: Shapes) -> dict[str, np.ndarray]:
    """The features in `shapes`, checked. Others are passed over."""
    if len(message.features) > _MOST_FEATURES:
        raise AffordantError(f"the observation has {len(message.features)} features; the limit is {_MOST_FEATURES}")
    observation = {}
    for tensor in message.features:
        if (name := tensor.name) in observation:
            raise AffordantError(f"the observation has {name} twice")
        if name in shapes:
            if (shape := tuple(tensor.shape[: _MOST_DIMENSIONS + 1])) != shapes[name]:
                raise AffordantError(f"{name} has shape {shape}; the library needs {shapes[name]}")
            observation[name] = decode(tensor)
    check_observation(observation, shapes)
    return observation
