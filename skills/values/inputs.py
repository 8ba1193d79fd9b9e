"""What the value functions read. Skills that read the same terms share a *view* of the observation."""

from collections.abc import Sequence

import numpy as np

from ...core.errors import AffordantError, unknown
from ...core.features import ACTION, Observation
from ..featurizer import Featurizer
from ..manifest import Manifest, SkillEntry
from .eyes import Eyes


class ValueInputs:
    def __init__(
        self, manifest: Manifest, skills: Sequence[SkillEntry], vectors: Sequence[str], eyes: Eyes | None
    ) -> None:
        """`vectors` are read whole, beside any terms."""
        self.eyes, self.vectors, self.cameras = eyes, list(vectors), eyes.cameras if eyes else []
        observed = [name for name in (*manifest.channels, *manifest.cameras) if name != ACTION]
        for name in (name for name in (*self.vectors, *self.cameras) if name not in observed):
            raise unknown("input of the value functions:", name, observed)
        terms = [skill.value_features or manifest.value_features for skill in skills]
        distinct = {repr(each): each for each in terms}
        places = {key: place for place, key in enumerate(distinct)}
        self.view_of = [places[repr(each)] for each in terms]
        self._views = [Featurizer(each, manifest.channels) if each else None for each in distinct.values()]
        self._observed = {*self.vectors, *(name for view in self._views if view for name in view.sources)}
        if len(sizes := {view.size if view else 0 for view in self._views}) > 1:
            raise AffordantError(f"every skill's `value_features` must give as many numbers, not {sorted(sizes)}")
        self.size = sum(sizes) + sum(len(manifest.channels[name]) for name in self.vectors) + (eyes.size if eyes else 0)

    @property
    def sources(self) -> list[str]:
        return [*self._observed, *self.cameras]

    def sense(self, observations: Observation) -> dict[str, np.ndarray]:
        """A batch, with each picture turned into a vector."""
        sights = {name: self.eyes(name, observations[name]) for name in self.cameras if self.eyes}
        return {name: observations[name] for name in self._observed} | sights

    def features(self, sensed: Observation, view: int) -> np.ndarray:
        terms = [featurize(sensed)] if (featurize := self._views[view]) else []
        return np.concatenate(
            [*terms, *(sensed[name] for name in (*self.vectors, *self.cameras))], -1, dtype=np.float32
        )
