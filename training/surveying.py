"""Surveying a robot from its recordings, an episode at a time."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, STATE
from ..recordings import Dataset, Episode
from ..recordings.episode import LABELS
from ..recordings.moments import Moments
from ..skills.survey import Reach, Survey


def open_datasets(sources: Sequence[str], failed: Mapping[str, Collection[int]] | None = None) -> list[Dataset]:
    """They must be of one robot. `failed` gives, by source, episodes that count as failures."""
    for name in sorted((failed := failed or {}).keys() - set(sources)):
        raise unknown("dataset", name, sources)
    first, *others = datasets = [Dataset(source, failed.get(source, ())) for source in dict.fromkeys(sources)]
    for other in others:
        for what in ("rate", "channels", "cameras"):
            ours, theirs = (getattr(each, what) for each in (first, other))
            if what == "channels":
                ours, theirs = ({name: each[name] for name in each if name not in LABELS} for each in (ours, theirs))
            if ours != theirs:
                raise AffordantError(f"{first.folder} and {other.folder} differ in their {what}: {ours} and {theirs}")
    return datasets


class Surveyor:
    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        actions, states = dataset.channels[ACTION], dataset.channels.get(STATE, [])
        # Which channel of the state each action might be a target for: the one of its name, or else at its place.
        by_name = set(actions) <= set(states)
        self._paired = (
            [states.index(name) for name in actions]
            if by_name
            else list(range(len(states))) * (len(states) == len(actions))
        )
        self._actions: Moments | None = None
        self._gaps: Moments | None = None
        self._jumps, self._first_jumps = np.zeros(len(actions)), np.zeros(len(actions))
        self._steps: dict[str, int] = {}

    def add(self, episode: Episode) -> None:
        actions = episode.vectors[ACTION]
        self._actions = Moments.of(actions).merged(self._actions)
        self._jumps = np.maximum(self._jumps, np.abs(np.diff(actions, axis=0)).max(0, initial=0))
        if self._paired:
            gaps = actions - episode.vectors[STATE][:, self._paired]
            self._gaps = Moments.of(gaps).merged(self._gaps)
            self._first_jumps = np.maximum(self._first_jumps, np.abs(gaps[0]))
        if episode.success:
            self._steps[episode.task] = max(self._steps.get(episode.task, 0), len(episode))

    def survey(self, inputs: Sequence[str]) -> Survey:
        """With the state, which limits are measured by, and the vectors and cameras among `inputs`."""
        dataset, actions, gaps = self._dataset, self._actions, self._gaps
        if actions is None:
            raise AffordantError(f"the dataset {dataset.folder} has no episodes")
        reaches = []
        for index, (low, high) in enumerate(zip(actions.low, actions.high, strict=True)):
            # A target stays much nearer to its joint than to its own mean. One that never moved is near its joint.
            allowed = 0.5 * actions.variance[index] + 0.01 * np.median(actions.variance)
            follows = gaps and gaps.variance[index] + gaps.mean[index] ** 2 <= allowed
            name = dataset.channels[STATE][self._paired[index]] if follows else ""
            jump = max(self._jumps[index], self._first_jumps[index] if follows else 0)
            reaches.append(Reach(low=low, high=high, jump=jump, follows=name))
        return Survey(
            rate=dataset.rate,
            channels={name: names for name, names in dataset.channels.items() if name in (STATE, ACTION, *inputs)},
            cameras={name: size for name, size in dataset.cameras.items() if name in inputs},
            reaches=reaches,
            episode_steps=self._steps,
        )
