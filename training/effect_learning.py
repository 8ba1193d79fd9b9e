"""Learning what each skill does to the others' affordances, from the two ends of its successes."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy

from ..core.fitting import Schedule, fit
from ..skills.manifest import Expansion, Manifest
from ..skills.values.effects import UNKNOWN, EffectModel

_RELABELLINGS = 2000
_HIDDEN_SHARE = 0.02


def relabellings(manifest: Manifest, skills: Sequence[Expansion], random: np.random.Generator) -> Tensor:
    """Rows that each give a new place for every skill, by swapping objects that fit the same arguments.

    Skills that share their value functions treat such objects alike, so what one did is as true with others.
    """
    if not all(skill.arguments and skill.entry.value_features for skill in skills):
        return torch.arange(len(skills))[None]
    alike = defaultdict(list)
    for thing in dict.fromkeys(thing for things in manifest.objects.values() for thing in things):
        alike[tuple(thing in things for things in manifest.objects.values())].append(thing)
    places, rows = {skill[1:]: place for place, skill in enumerate(skills)}, []
    for _ in range(_RELABELLINGS):
        swap = {
            old: group[new]
            for group in alike.values()
            for old, new in zip(group, random.permutation(len(group)), strict=True)
        }
        rows.append([places[skill.template, tuple(map(swap.__getitem__, skill.arguments))] for skill in skills])
    return torch.tensor(rows)


def train_effects(
    effects: EffectModel, ends: Tensor, skills: Tensor, orders: Tensor, schedule: Schedule, on_step: Callable[[], None]
) -> list[list[int]]:
    """`ends` is (successes, before and after, `can` and `achieved`, skills), and `orders` are relabellings.
    Returns, for each skill, the skills that it nearly always undid."""

    def relabelled(rows: Tensor) -> tuple[Tensor, Tensor]:
        order = orders[torch.randint(len(orders), (len(rows),))]
        moved = torch.empty_like(ends[rows]).scatter_(3, order[:, None, None].expand(-1, 2, 2, -1), ends[rows])
        return moved, order.gather(1, skills[rows, None])[:, 0]

    def loss(rows: Tensor) -> Tensor:
        states, tried = relabelled(rows)
        # A skill that has been removed from the library is unknown in just this way.
        hidden = (torch.rand(len(rows), 1, ends.shape[-1]) < _HIDDEN_SHARE).expand(-1, 2, -1)
        predicted = effects(states[:, 0].masked_fill(hidden, UNKNOWN).flatten(1), tried).clamp(1e-5, 1 - 1e-5)
        return binary_cross_entropy(predicted, states[:, 1].flatten(1), (~hidden).flatten(1).float())

    fit(effects, loss, len(skills), schedule, on_step)

    states, tried = relabelled(torch.arange(len(skills)).repeat(min(len(orders), 10)))
    held, holds = (states[:, :, 1] > 0.5).unbind(1)
    undone = []
    for skill in range(ends.shape[-1]):
        chances, losses = held[tried == skill].sum(0), (held & ~holds)[tried == skill].sum(0)
        undone.append([other for other in torch.nonzero(losses > 0.9 * chances)[:, 0].tolist() if other != skill])
    return undone
