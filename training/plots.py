"""Plots as SVG text. No user's text goes into one, as Matplotlib would read `$` as mathematics."""

import io
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure


def loss_plot(history: Sequence[Sequence[float]]) -> str:
    """Each row is a step, the training loss and the validation loss, which may be NaN."""
    figure, (steps, training, validation) = Figure((6.4, 4), layout="constrained"), np.array(history).T
    axes = figure.subplots()
    axes.plot(steps, training, marker=".", label="training")
    if np.isfinite(validation).any():
        axes.plot(steps, validation, marker=".", label="validation")
    axes.set(xlabel="step", ylabel="loss", yscale="log" if training.min() > 0 else "linear")
    axes.legend()
    return _svg(figure)


def reliability_plot(bins: Sequence[Sequence[float]]) -> str:
    """Each row is a bin's mean prediction, its rate of success, that rate's interval, and its count."""
    figure, (predicted, rate, low, high, counts) = Figure((4.4, 4.2), layout="constrained"), np.array(bins).T
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linestyle="--")
    axes.errorbar(predicted, rate, np.maximum([rate - low, high - rate], 0), fmt="o-", capsize=3)
    for x, y, count in zip(predicted, rate, counts, strict=True):
        axes.annotate(f"{count:.0f}", (x, y), (5, -11), textcoords="offset points", fontsize=8)
    axes.set(
        xlabel="predicted probability of success", ylabel="share that succeeded", xlim=(-0.03, 1.08), ylim=(-0.06, 1.03)
    )
    return _svg(figure)


def _svg(figure: Figure) -> str:
    figure.savefig(text := io.StringIO(), format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return text.getvalue()[text.getvalue().index("<svg") :]
