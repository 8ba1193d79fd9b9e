"""Reading what a robot or caller says that it saw and did."""

import asyncio
from collections.abc import Sequence

import numpy as np
from affordant.v1 import features_pb2 as pb

from ..client.tensors import decode_observation
from ..core.errors import AffordantError
from ..core.features import Observation
from ..skills.library import Library
from .calls import check_count


async def read_observations(messages: Sequence[pb.Observation], library: Library, most: int) -> list[Observation]:
    check_count("observations", len(messages), 1, most)

    def decode() -> list[Observation]:
        return [decode_observation(message, library.shapes) for message in messages]

    compressed = library.manifest.cameras and any(each.encoding for message in messages for each in message.features)
    return await asyncio.to_thread(decode) if compressed else decode()


def read_previous_action(given: Sequence[float], library: Library, observation: Observation) -> np.ndarray:
    if not given:
        return library.actions.at_rest(observation)
    size = len(library.actions.channels)
    if len(given) != size or not np.isfinite(previous := np.array(given, dtype=np.float32)).all():
        raise AffordantError(f"previous_action must be {size} finite numbers")
    return previous
