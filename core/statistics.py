"""95% intervals and tests, for outcomes that come in clusters."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

_Z = 1.96
_DRAWS = 20_000


@dataclass(frozen=True)
class Share:
    hits: int
    count: int
    low: float
    high: float

    @property
    def rate(self) -> float:
        return self.hits / self.count if self.count else math.nan

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})" if self.count else "-"


@dataclass(frozen=True)
class Difference:
    mean: float
    low: float
    high: float
    p_value: float
    gained: int
    lost: int
    pairs: int

    def __str__(self) -> str:
        return f"{100 * self.mean:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f}), p = {self.p_value:.2g}"


def share(outcomes: Sequence[bool], clusters: Sequence[Hashable] | None = None) -> Share:
    """Wilson's interval, with the number of outcomes shrunk by how much those of one cluster agree."""
    if not (count := len(outcomes)):
        return Share(0, 0, 0.0, 1.0)
    sums, sizes = _totals(outcomes, range(count) if clusters is None else clusters)
    rate = sums.sum() / count
    if 0 < rate < 1 and len(sizes) > 1:
        effective = rate * (1 - rate) * count**2 / max(((sums - rate * sizes) ** 2).sum(), 1e-12)
    else:  # Nothing shows how far they agree, so they are taken to agree fully.
        effective = count**2 / (sizes**2).sum()
    effective = min(effective, count)
    centre = (rate * effective + _Z**2 / 2) / (effective + _Z**2)
    half = _Z * math.sqrt(rate * (1 - rate) * effective + _Z**2 / 4) / (effective + _Z**2)
    return Share(int(sums.sum()), count, max(0.0, float(centre - half)), min(1.0, float(centre + half)))


def paired(before: Sequence[bool], after: Sequence[bool], clusters: Sequence[Hashable]) -> Difference:
    """The change in the rate, with a cluster-robust interval, and a test that flips whole clusters' signs."""
    changes = np.array(after, dtype=int) - np.array(before, dtype=int)
    sums, sizes = _totals(changes.tolist(), clusters)
    mean = float(changes.mean())
    # Half a cluster that gains and half one that loses are added, or the interval would vanish with the changes.
    squares = ((sums - mean * sizes) ** 2).sum() + sizes.mean() ** 2
    half = _Z * math.sqrt(squares) / len(changes)
    magnitudes, counts = np.unique(np.abs(sums[sums != 0]), return_counts=True)
    flipped = (2 * np.random.default_rng(0).binomial(counts, 0.5, (_DRAWS, len(counts))) - counts) @ magnitudes
    p_value = (1 + (np.abs(flipped) >= abs(sums.sum())).sum()) / (1 + _DRAWS)
    gained, lost = int((changes > 0).sum()), int((changes < 0).sum())
    return Difference(mean, max(mean - half, -1), min(mean + half, 1), float(p_value), gained, lost, len(changes))


def _totals(values: Sequence[float], clusters: Sequence[Hashable]) -> tuple[np.ndarray, np.ndarray]:
    grouped = defaultdict(list)
    for value, cluster in zip(values, clusters, strict=True):
        grouped[cluster].append(value)
    return np.array([sum(each) for each in grouped.values()]), np.array([len(each) for each in grouped.values()])


def auroc(rows: np.ndarray) -> float:
    """Each row is a score and an outcome of 0 or 1. It is NaN unless both outcomes occur."""
    wins, losses = rows[rows[:, 1] == 1, 0], np.sort(rows[rows[:, 1] == 0, 0])
    if not (len(wins) and len(losses)):
        return math.nan
    return (np.searchsorted(losses, wins, "left") + np.searchsorted(losses, wins, "right")).mean() / 2 / len(losses)


def calibration_error(rows: np.ndarray) -> float:
    """Expected calibration error over ten equal bins, for rows of a probability and an outcome."""
    bins = np.minimum(rows[:, 0] * 10, 9).astype(int)
    return np.abs(np.bincount(bins, rows[:, 0] - rows[:, 1])).sum() / len(rows)
