"""The statistics that LeRobot keeps of each feature, gathered a batch at a time."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Moments:
    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    variance: np.ndarray
    count: int

    @classmethod
    def of(cls, rows: np.ndarray) -> "Moments":
        values = rows.astype(float)
        return cls(values.min(0), values.max(0), values.mean(0), values.var(0), len(values))

    @classmethod
    def of_picture(cls, picture: np.ndarray) -> "Moments":
        """Of each colour from 0 to 1, with the shape (3, 1, 1). It counts as one frame."""
        stride = max(max(picture.shape) // 64, 1)
        each = cls.of(picture[::stride, ::stride].reshape(-1, 3, 1, 1) / 255)
        return cls(each.low, each.high, each.mean, each.variance, 1)

    @classmethod
    def from_json(cls, stored: dict[str, list]) -> "Moments":
        low, high, mean, deviation = (np.array(stored[name]) for name in ("min", "max", "mean", "std"))
        return cls(low, high, mean, deviation**2, stored["count"][0])

    def to_json(self) -> dict[str, list]:
        parts = {"min": self.low, "max": self.high, "mean": self.mean, "std": np.sqrt(self.variance)}
        return {name: part.tolist() for name, part in parts.items()} | {"count": [self.count]}

    def merged(self, other: "Moments | None") -> "Moments":
        if other is None:
            return self
        share, gap = other.count / (self.count + other.count), other.mean - self.mean
        variance = (1 - share) * self.variance + share * other.variance + share * (1 - share) * gap**2
        low, high = np.minimum(self.low, other.low), np.maximum(self.high, other.high)
        return Moments(low, high, self.mean + share * gap, variance, self.count + other.count)
