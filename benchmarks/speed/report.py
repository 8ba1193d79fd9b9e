"""What every path is given, and the rows that it gives back."""

import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

HEADER = "| path | peer | ours, ms | peer, ms | times as fast | floor, ms | outputs |\n|---|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Setting:
    scratch: Path
    lerobot: Path | None
    llama_cpp: Path | None
    small: bool

    def sizes[Size](self, *sizes: Size) -> Sequence[Size]:
        return sizes[: 1 if self.small else None]


class Check(NamedTuple):
    passed: bool
    finding: str


def close(ours: object, theirs: object, tolerance: float) -> Check:
    gap = float(np.abs(np.subtract(ours, theirs)).max())
    return Check(gap <= tolerance, f"within {gap:.0e}")


@dataclass(frozen=True)
class Row:
    path: str
    peer: str
    ours: Sequence[float] = ()
    theirs: Sequence[float] = ()
    """Seconds, turn by turn. The ratio is taken within each turn, since a shared machine's speed drifts."""
    floor: float | None = None
    check: Check | None = None
    note: str = ""

    def __str__(self) -> str:
        ratios = [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=False)]
        spread = f" ({min(ratios):.1f}-{max(ratios):.1f})" if len(ratios) > 1 else ""
        verdict = self.check and ("" if self.check.passed else "DISAGREE: ") + self.check.finding
        cells = (
            *(self.path, self.peer),
            *(_milliseconds(median(each)) if each else "" for each in (self.ours, self.theirs)),
            f"{median(ratios):.2f}{spread}" if ratios else "",
            _milliseconds(self.floor) if self.floor else "",
            "; ".join(filter(None, (verdict, self.note))),
        )
        return f"| {' | '.join(cells)} |"


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}" if seconds >= 0.02 else f"{1000 * seconds:.2g}"


def processor() -> str:
    described = Path("/proc/cpuinfo")
    found = described.exists() and re.search(r"model name\s*: (.*)", described.read_text())
    return found[1] if found else platform.processor()
