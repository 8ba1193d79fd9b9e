"""Learning which skills fail together, from a robot's tries in several conditions."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..core.errors import AffordantError
from ..core.features import stack
from ..core.fitting import Schedule, fit
from ..skills.values.adaptation import Adaptation
from ..skills.values.judge import Judge
from .trials import Trial

FEWEST_TRIES = 10
_BASES, _MOST_EXAMPLES, _QUERIES = 8, 8, 16
_RIDGE = 0.25  # With the caution that is used in serving, all bases would line up to make up for it.


def learn_adaptation(judge: Judge, conditions: Sequence[Sequence[Trial]], steps: int) -> None:
    """Each step shows the bases a few of a condition's tries, and asks how others went."""
    tables = [_tries(judge, trials) for trials in conditions]
    states, skills, outcomes = map(torch.cat, zip(*tables, strict=True))
    counts = torch.tensor([len(each) for _, each, _ in tables])
    firsts, adaptation = counts.cumsum(0) - counts, Adaptation(len(judge.spec.skills), _BASES)

    most = int(counts.max())

    def loss(rows: Tensor) -> Tensor:
        lots = torch.rand(len(rows), most).masked_fill(torch.arange(most) >= counts[rows, None], 2)
        drawn = firsts[rows, None] + lots.argsort(1)[:, : min(int(counts.min()), _MOST_EXAMPLES + _QUERIES)]
        shown, asked = drawn.tensor_split([int(torch.randint(2, 1 + _MOST_EXAMPLES, ()))], dim=1)
        coefficients = adaptation.coefficients(states[shown], skills[shown], outcomes[shown], _RIDGE)
        can = adaptation(states[asked], coefficients[:, None]).take_along_dim(skills[asked, None], -1)[..., 0]
        return (can - outcomes[asked]).square().mean()

    fit(adaptation, loss, len(tables), Schedule(steps, 64, learning_rate=1e-2, weight_decay=0.01))
    judge.adaptation = adaptation
    judge.adopt(judge.spec.model_copy(update={"bases": _BASES}))


def _tries(judge: Judge, trials: Sequence[Trial]) -> tuple[Tensor, Tensor, Tensor]:
    ended = [(each, each.skill) for each in trials if each.skill in judge.view_of and each.succeeded is not None]
    if len(ended) < FEWEST_TRIES:
        raise AffordantError(f"each condition needs {FEWEST_TRIES} episodes with a known outcome; one has {len(ended)}")
    seen = judge.assess(stack([{name: rows[0] for name, rows in each.sensed.items()} for each, _ in ended]))
    skills = judge.slots([skill for _, skill in ended if skill is not None])
    return judge.state(seen.stacked), skills, torch.tensor([float(bool(each.succeeded)) for each, _ in ended])
