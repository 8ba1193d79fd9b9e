"""Computing a network's input from an observation, as a feature spec describes it."""

from collections.abc import Sequence

import numpy as np

from ..core.errors import unknown
from ..core.features import ACTION, Channels, Observation, wrap
from .manifest import Term


class Featurizer:
    def __init__(self, terms: Sequence[Term], channels: Channels) -> None:
        self.sources = [feature for feature in channels if feature != ACTION]
        names = [name for feature in self.sources for name in channels[feature]]

        def columns(wanted: list[str]) -> list[int]:
            for name in set(wanted) - set(names):
                raise unknown("channel", name, names)
            return [names.index(name) for name in wanted]

        self._terms = [(term, columns(term.of), columns(term.minus)) for term in terms]
        self.size = sum(term.size * (2 if term.squash else 1) for term in terms)

    def __call__(self, observation: Observation) -> np.ndarray:
        """Leading dimensions, such as batch or time, are kept."""
        flat = np.concatenate([observation[feature] for feature in self.sources], axis=-1)
        parts = []
        for term, of, minus in self._terms:
            value = np.zeros((*flat.shape[:-1], term.size)) + (term.offset or 0.0)
            if of:
                value += flat[..., of]
            if minus:
                value -= flat[..., minus]
            parts.append(wrap(value, term.period) if term.period else value)
            if term.squash:
                parts.append(np.tanh(parts[-1] / term.squash))
        return np.concatenate(parts, axis=-1, dtype=np.float32)


class PolicyInputs:
    """A featurizer for each input of a policy."""

    def __init__(self, features: dict[str, list[Term]], channels: Channels) -> None:
        self._featurizers = {name: Featurizer(terms, channels) for name, terms in features.items()}
        self.sources = {source for featurizer in self._featurizers.values() for source in featurizer.sources}
        self.sizes = {name: featurizer.size for name, featurizer in self._featurizers.items()}

    def __call__(self, observation: Observation) -> dict[str, np.ndarray]:
        return {name: featurizer(observation) for name, featurizer in self._featurizers.items()}
