"""Computing a network's input from an observation, as a feature spec describes it."""

from collections.abc import Iterable, Sequence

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

        def chosen(term: Term) -> list[int] | list[list[int]]:
            return [columns([thing + part for part in term.of]) for thing in term.nearest] or columns(term.of)

        self._terms = [(term, chosen(term), columns(term.minus)) for term in terms]
        self.size = sum((1 if term.distance else term.size) * (2 if term.squash else 1) for term in terms)

    def __call__(self, observation: Observation) -> np.ndarray:
        """Leading dimensions, such as batch or time, are kept."""
        flat = np.concatenate([observation[feature] for feature in self.sources], axis=-1)
        parts = []
        for term, of, minus in self._terms:
            value = np.zeros((*flat.shape[:-1], term.size)) + (term.offset or 0.0)
            if term.nearest:
                gaps = flat[..., of] - flat[..., minus][..., None, :] + value[..., None, :]
                value = np.take_along_axis(gaps, np.square(gaps).sum(-1).argmin(-1)[..., None, None], -2)[..., 0, :]
            else:
                if of:
                    value += flat[..., of]
                if minus:
                    value -= flat[..., minus]
            value = wrap(value, term.period) if term.period else value
            parts.append(np.linalg.norm(value, axis=-1, keepdims=True) if term.distance else value)
            if term.squash:
                parts.append(np.tanh(parts[-1] / term.squash))
        return np.concatenate(parts, axis=-1, dtype=np.float32)


class PolicyInputs:
    """A featurizer for each input of a policy that has terms. Those among `whole` are passed on as observed."""

    def __init__(self, features: dict[str, list[Term]], channels: Channels, whole: Iterable[str] = ()) -> None:
        self._featurizers = {name: Featurizer(terms, channels) for name, terms in features.items()}
        self._whole = [name for name in whole if name in channels and name not in features]
        self.sources = {*self._whole, *(source for each in self._featurizers.values() for source in each.sources)}
        self.sizes = {name: len(channels[name]) for name in self._whole}
        self.sizes |= {name: featurizer.size for name, featurizer in self._featurizers.items()}

    def __call__(self, observation: Observation) -> dict[str, np.ndarray]:
        computed = {name: featurizer(observation) for name, featurizer in self._featurizers.items()}
        return computed | {name: observation[name] for name in self._whole}
