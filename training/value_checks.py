"""How good value functions and detectors are on the trials that they did not learn from, and the report of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ..core.pages import render_page
from ..core.statistics import Share, auroc, calibration_error, share
from ..skills.values.functions import DETECTED_ABOVE
from ..skills.values.judge import Judge
from .critics import platt_scaling
from .plots import reliability_plot
from .trials import Trial

LEAST_FOUND, MOST_FALSE_ALARMS = 0.7, 0.2
_FOLDS = 5


@dataclass(frozen=True)
class Finding:
    """Of one value function."""

    name: str
    affordance: str
    successes: int
    failures: int
    rows: np.ndarray
    """For each start held out, its score, whether it succeeded (for familiarity, whether it is the skill's own), and
    the critic's logit, which ranks starts without the noise of cross-calibration."""
    found: Share
    false_alarms: Share
    labelled: bool
    """Its detector learned from a label at each frame."""

    @property
    def trusted(self) -> bool:
        return self.labelled or (self.found.rate >= LEAST_FOUND and self.false_alarms.rate <= MOST_FALSE_ALARMS)

    @property
    def auroc(self) -> float:
        return auroc(self.rows[:, [2, 1]])

    def passing(self, outcome: bool) -> Share:
        """The starts with this outcome that score enough to run."""
        return share((self.rows[self.rows[:, 1] == outcome, 0] >= 0.5).tolist())


def cross_calibrated(logits: Tensor, outcomes: Tensor) -> Tensor:
    """Each probability by a line that was fitted without it, or the report would flatter the calibration."""
    folds, predicted = torch.randperm(len(logits)) % _FOLDS, torch.empty_like(logits)
    for fold in folds.unique():
        rest = folds != fold if len(logits) > 1 else folds == fold
        slope, intercept = platt_scaling(logits[rest], outcomes[rest])
        predicted[folds == fold] = (slope * logits[folds == fold] + intercept).sigmoid()
    return predicted


def check_detector(judge: Judge, trials: Sequence[Trial]) -> tuple[Share, Share]:
    """The successes whose end it finds, and the trials in which it fires falsely: anywhere in a failure, or in the
    first third of a success."""
    found, alarms = [], []
    for trial in trials:
        assert trial.skill is not None
        seen = judge.assess(trial.sensed, [trial.skill])
        fires = np.minimum(seen.achieved[:, trial.skill], seen.ready) > DETECTED_ABOVE
        found += [bool(fires[-1])] * bool(trial.succeeded)
        alarms.append(bool(fires[: max(len(fires) // 3, 1) if trial.succeeded else None].any()))
    return share(found), share(alarms)


def report_page(library: str, findings: Sequence[Finding]) -> str:
    pooled = None
    if probabilities := [each.rows for each in findings if each.affordance == "probability"]:
        rows = np.concatenate(probabilities)
        count = 10 if len(rows) >= 200 else 5
        places = np.minimum(rows[:, 0] * count, count - 1).astype(int)
        bins = [(rows[places == at, 0].mean(), share(rows[places == at, 1].tolist())) for at in np.unique(places)]
        pooled = {
            "count": len(rows),
            "auroc": auroc(rows[:, [2, 1]]),
            "error": calibration_error(rows),
            "brier": np.square(rows[:, 0] - rows[:, 1]).mean(),
            "constant_brier": rows[:, 1].var(),
            "plot": reliability_plot([(mean, won.rate, won.low, won.high, won.count) for mean, won in bins]),
        }
    terms = {"least_found": LEAST_FOUND, "most_false_alarms": MOST_FALSE_ALARMS}
    return render_page(
        Path(__file__).with_name("value_report.html"), library=library, findings=findings, pooled=pooled, **terms
    )
