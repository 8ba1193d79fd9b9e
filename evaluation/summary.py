"""Lines of results, summed up by configuration and family."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.statistics import Difference, Share, paired, share
from .results import Row

FAULTS = ("language", "affordance", "control")


@dataclass(frozen=True)
class Figures:
    """Trials that broke for want of infrastructure count in none of these."""

    success: Share
    false_done: Share
    """Of those that ended `done`."""
    false_decline: Share
    """Of those that should have."""
    asked: Share
    step_ratio: float | None
    """Skills tried over the shortest plan's, in all the successes whose shortest plan is known."""
    seconds: tuple[float, ...] | None
    """The median and the 95th percentile, of the trials that were timed."""
    faults: dict[str, int]


@dataclass(frozen=True)
class Summary:
    label: str
    rows: list[Row]
    overall: Figures
    families: dict[str, Figures]
    broken: int
    among_examples: int
    difference: Difference | None
    """In success, from the first configuration, over the cases and seeds that both have."""


def summarise(rows: Iterable[Row]) -> list[Summary]:
    groups = list(_grouped(rows, "configuration_hash").values())
    labels = Counter(group[0]["configuration"] for group in groups)
    summaries = []
    for group in groups:
        label, sound = group[0]["configuration"], _sound(group)
        summaries.append(
            Summary(
                label if labels[label] == 1 else f"{label} #{group[0]['configuration_hash'][:6]}",
                group,
                _figures(sound),
                {family: _figures(own) for family, own in _grouped(sound, "family").items()},
                len(group) - len(sound),
                sum(row["among_examples"] for row in group),
                None if group is groups[0] else _difference(_sound(groups[0]), sound),
            )
        )
    return summaries


def _figures(rows: Sequence[Row]) -> Figures:
    def rate(test: Callable[[Row], bool], among: Sequence[Row]) -> Share:
        return share([test(row) for row in among], [row["trajectory"] for row in among])

    possible = [row for row in rows if row["expect"] == ["done"]]
    measured = [row for row in rows if row["success"] and row["shortest"]]
    times = [row["seconds"] for row in rows if row["seconds"] is not None]
    return Figures(
        rate(lambda row: row["success"], rows),
        rate(lambda row: not row["success"], [row for row in rows if row["outcome"] == "done"]),
        rate(lambda row: row["outcome"] == "declined", possible),
        rate(lambda row: bool(row["answers"]) or row["outcome"] == "needs_answer", possible),
        sum(len(row["steps"]) for row in measured) / sum(row["shortest"] for row in measured) if measured else None,
        tuple(np.percentile(times, (50, 95)).tolist()) if times else None,
        {fault: sum(row["fault"] == fault for row in rows) for fault in FAULTS},
    )


def _difference(before: Sequence[Row], after: Sequence[Row]) -> Difference | None:
    earlier = {(row["id"], row["case_hash"], row["seed"]): row["success"] for row in before}
    pairs = [(earlier[key], row) for row in after if (key := (row["id"], row["case_hash"], row["seed"])) in earlier]
    if not pairs:
        return None
    return paired(
        [was for was, _ in pairs], [row["success"] for _, row in pairs], [row["trajectory"] for _, row in pairs]
    )


def _sound(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["fault"] != "infrastructure"]


def _grouped(rows: Iterable[Row], key: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups
