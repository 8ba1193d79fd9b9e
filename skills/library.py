"""A library: skills bound to their texts, policies and value functions, and the folder that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from ..core.devices import choose_device
from ..core.errors import AffordantError, unknown
from ..core.features import ACTION, Observation, stack
from ..core.files import check_replaceable, digest, read_document, replacing, write_versioned
from .checkpoints import load_policy, save_policy
from .effects import EffectModel
from .featurizer import Featurizer
from .manifest import FORMAT, Manifest
from .policies import Policy
from .skill import Actuator, Ending, Query, Skill, predict_chunks
from .values import READY, RECOVERED, ValueFunctions
from .weights import assign_weights, read_tensors, save_weights, weights_hash

SHIPPED = Path(__file__).parent / "shipped" / "tabletop"
MANIFEST = "library.yaml"
DETECTED_ABOVE = 0.5


@dataclass(frozen=True)
class Assessment:
    """Probabilities for a batch of observations. `can` and `achieved` have a column per skill, in library order."""

    can: np.ndarray
    achieved: np.ndarray
    recovered: np.ndarray
    ready: np.ndarray


@dataclass(frozen=True)
class Thought:
    progress: float
    """The probability that the skill is over."""
    chunk: np.ndarray | None
    """The policy's own, not yet checked against any limit. There is none for a skill that is over."""

    @property
    def over(self) -> bool:
        return self.progress > DETECTED_ABOVE


class Library:
    def __init__(
        self, manifest: Manifest, policies: dict[str, Policy], values: ValueFunctions, effects: EffectModel
    ) -> None:
        self.manifest = manifest
        self.names = [entry.texts[0] for entry in manifest.skills]
        self.actions = manifest.action_space()
        self._vectors = {name: (len(names),) for name, names in manifest.channels.items() if name != ACTION}
        self.shapes = self._vectors | {name: (*size, 3) for name, size in manifest.cameras.items()}
        self.checkpoint_hashes = {name: weights_hash(policy, policy.config) for name, policy in policies.items()}
        self.hash = digest((manifest, self.checkpoint_hashes, weights_hash(values), weights_hash(effects)))
        # Copies of one checkpoint become one network, so that their skills share its memory and its batches.
        networks = {self.checkpoint_hashes[name]: policy for name, policy in policies.items()}
        self._policies = {name: networks[self.checkpoint_hashes[name]] for name in policies}
        *self.skills, self.recovery = (
            Skill(motion, self._policies[motion.policy], manifest.channels, self.actions, manifest.cameras)
            for motion in (*manifest.skills, manifest.recovery)
        )
        self._values, self._effects = values, effects
        self._places = {name: index for index, name in enumerate(self.names)}
        self._columns = {skill: index for index, skill in enumerate(self.skills)}
        self._featurize = Featurizer(manifest.value_features, manifest.channels)
        self._outputs = [entry.value for entry in manifest.skills]
        self._device = values.calibration.device

    @classmethod
    def load(cls, folder: str | Path = SHIPPED, device: str = "auto") -> "Library":
        folder, place = Path(folder), choose_device(device)
        try:
            manifest = read_document(folder / MANIFEST, Manifest, FORMAT)
            used = {motion.policy for motion in (*manifest.skills, manifest.recovery)}
            policies = {name: load_policy(folder / "policies" / name, device) for name in sorted(used)}
            values = ValueFunctions(Featurizer(manifest.value_features, manifest.channels).size, len(manifest.skills))
            effects = EffectModel(len(manifest.skills))
            for network, path in ((values, folder / "values.safetensors"), (effects, folder / "effects.safetensors")):
                assign_weights(network, read_tensors(path), path)
            return cls(manifest, policies, values.to(place), effects.to(place))
        except AffordantError as error:
            raise AffordantError(f"cannot load the skill library: {error}") from error

    def save(self, folder: Path) -> None:
        check_library_folder(folder)
        with replacing(folder) as draft:
            (draft / "policies").mkdir(parents=True)
            write_versioned(draft / MANIFEST, FORMAT, self.manifest.model_dump(exclude_defaults=True))
            for name, policy in self._policies.items():
                save_policy(policy, draft / "policies" / name)
            save_weights(self._values, draft / "values.safetensors")
            save_weights(self._effects, draft / "effects.safetensors")

    def index(self, name: str) -> int:
        if name not in self._places:
            raise unknown("skill", name, self.names)
        return self._places[name]

    @torch.inference_mode()
    def assess(self, observations: Observation) -> Assessment:
        """Every skill's affordance and success detector, for a batch of observations, in one pass."""
        features = torch.from_numpy(self._featurize(observations)).to(self._device)
        can, detected = (part.cpu().numpy() for part in self._values(features))
        if not np.isfinite(can).all():
            raise AffordantError("the observation holds a number too large for the value functions")
        return Assessment(can[:, self._outputs], detected[:, self._outputs], detected[:, RECOVERED], detected[:, READY])

    @torch.inference_mode()
    def predict_effects(
        self, can: np.ndarray, achieved: np.ndarray, skills: list[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """`can` and `achieved` (batch, skills) after the skill of each row has succeeded."""
        state = np.empty((len(skills), 2, len(self.skills)), dtype=np.float32)
        state[:, 0, self._outputs], state[:, 1, self._outputs] = can, achieved
        outputs = torch.tensor([self._outputs[skill] for skill in skills], dtype=torch.long, device=self._device)
        after = (
            self._effects(torch.from_numpy(state).flatten(1).to(self._device), outputs)
            .cpu()
            .numpy()
            .reshape(state.shape)
        )
        return after[:, 0, self._outputs], after[:, 1, self._outputs]

    def assess_each(self, observations: Sequence[Observation]) -> list[Assessment]:
        """As `assess`, with no batch dimension in or out."""
        seen = self.assess(stack([{name: each[name] for name in self._vectors} for each in observations]))
        return list(map(Assessment, seen.can, seen.achieved, seen.recovered, seen.ready))

    def are_over(self, moments: Sequence[tuple[Skill, Observation]]) -> list[bool]:
        return [progress > DETECTED_ABOVE for progress in self._progress(moments)]

    def think(self, queries: Sequence[Query]) -> list[Thought]:
        """A turn of many running skills: one pass of the detectors, and one of each network that is needed."""
        progress = self._progress([(query.skill, query.history[-1]) for query in queries])
        rows = [row for row, query in enumerate(queries) if query.even_if_over or progress[row] <= DETECTED_ABOVE]
        chunks = dict(zip(rows, predict_chunks([queries[row] for row in rows]), strict=True))
        return [Thought(each, chunks.get(row)) for row, each in enumerate(progress)]

    def run(
        self,
        skill: int | None,
        start: Observation,
        act: Actuator,
        random: torch.Generator | None = None,
        step_limit: int | None = None,
    ) -> Ending:
        """Runs a skill, or recovery for `None`, until the learned detectors say that it is done."""
        chosen = self.recovery if skill is None else self.skills[skill]
        return chosen.run(start, act, lambda seen: self.are_over([(chosen, seen)])[0], random, step_limit)

    def warm_up(self) -> None:
        """First calls are slow, and a robot should not wait for them."""
        blank = {name: np.zeros(shape, dtype=np.uint8) for name, shape in self.shapes.items()}
        samples = {skill.policy: skill for skill in (*self.skills, self.recovery)}.values()
        self.think([Query(skill, [blank], even_if_over=True) for skill in samples])

    def _progress(self, moments: Sequence[tuple[Skill, Observation]]) -> list[float]:
        """For each skill, the detectors' probability that it is over at its observation."""
        assessments = self.assess_each([observation for _, observation in moments])
        return [
            float(seen.recovered if skill is self.recovery else min(seen.achieved[self._columns[skill]], seen.ready))
            for (skill, _), seen in zip(moments, assessments, strict=True)
        ]


def check_library_folder(folder: Path) -> None:
    check_replaceable(folder, "a skill library", MANIFEST, ("policies", "values.safetensors", "effects.safetensors"))
