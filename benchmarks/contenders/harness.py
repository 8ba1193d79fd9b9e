"""What every contender of round_trip.py shares. It needs only NumPy, as the peers run in another environment."""

import json
import sys
import time
from collections.abc import Callable

import numpy as np

TRIPS = 100
CHUNK = np.full((8, 5), 0.25, dtype=np.float32)

ROLE, PORT, SIZE, QUALITY = sys.argv[1], int(sys.argv[2]), tuple(map(int, sys.argv[3].split("x"))), int(sys.argv[4])
CAMERAS = ("observation.images.top", "observation.images.wrist") if SIZE[0] else ()


def _picture(seed: int) -> np.ndarray:
    """Gradients under a sensor's noise: at quality 90 it compresses about tenfold, as a camera's frame does."""
    rows, columns = np.mgrid[: SIZE[0], : SIZE[1]]
    smooth = 128 + 100 * np.stack([np.sin(rows / 40), np.sin(columns / 30), np.sin((rows + columns) / 50)], axis=-1)
    return (smooth + np.random.default_rng(seed).normal(0, 5, smooth.shape)).clip(0, 255).astype(np.uint8)


OBSERVATION = {
    "observation.state": np.ones(6, dtype=np.float32),
    "observation.environment_state": np.ones(12, dtype=np.float32),
    **{name: _picture(seed) for seed, name in enumerate(CAMERAS)},
}


def ready() -> None:
    print("ready", flush=True)


def take_turns(one_round: Callable[[], list[float]]) -> None:
    ready()
    for _ in sys.stdin:
        print(json.dumps(one_round()), flush=True)


def time_calls(infer: Callable[[], np.ndarray]) -> None:
    def timed() -> float:
        start, chunk = time.perf_counter(), infer()
        seconds = time.perf_counter() - start
        assert np.array_equal(chunk, CHUNK)
        return seconds

    take_turns(lambda: [timed() for _ in range(TRIPS)])
