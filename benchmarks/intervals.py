"""95% intervals."""

import math
from collections.abc import Callable, Sequence

import numpy as np


def share(outcomes: Sequence[bool]) -> str:
    """A proportion with its Wilson interval."""
    count, hits, z = len(outcomes), sum(outcomes), 1.96
    if not count:
        return "none"
    centre = (hits + z**2 / 2) / (count + z**2)
    half = z * math.sqrt(hits * (count - hits) / count + z**2 / 4) / (count + z**2)
    return f"{hits}/{count} = {hits / count:.1%} ({max(0, centre - half):.1%} to {centre + half:.1%})"


def bootstrap(statistic: Callable[[np.ndarray], float], clusters: Sequence[np.ndarray]) -> str:
    """A statistic of the rows, with an interval from resampling whole clusters."""
    draws = np.random.default_rng(0).integers(len(clusters), size=(500, len(clusters)))
    low, high = np.percentile([statistic(np.concatenate([clusters[i] for i in draw])) for draw in draws], (2.5, 97.5))
    return f"{statistic(np.concatenate(clusters)):.3f} ({low:.3f} to {high:.3f})"
