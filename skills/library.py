"""A library: skills bound to their texts, policies and value functions, and the folder that holds it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from ..core.devices import choose_device
from ..core.errors import AffordantError, unknown
from ..core.features import Observation, stack
from ..core.files import check_replaceable, read_document, replacing, write_versioned
from .checkpoints import load_policy, save_policy
from .effects import EffectModel
from .featurizer import Featurizer
from .manifest import FORMAT, Manifest
from .policies import Policy
from .skill import Actuator, Ending, Skill
from .values import READY, RECOVERED, ValueFunctions
from .weights import assign_weights, read_tensors, save_weights

SHIPPED = Path(__file__).parent / "shipped" / "tabletop"
MANIFEST = "library.yaml"


@dataclass(frozen=True)
class Assessment:
    """Probabilities for a batch of observations. `can` and `achieved` have a column per skill, in library order."""

    can: np.ndarray
    achieved: np.ndarray
    recovered: np.ndarray
    ready: np.ndarray


class Library:
    def __init__(
        self, manifest: Manifest, policies: dict[str, Policy], values: ValueFunctions, effects: EffectModel
    ) -> None:
        self.manifest = manifest
        self.names = [entry.texts[0] for entry in manifest.skills]
        self.skills = [Skill(entry, policies[entry.policy], manifest.channels) for entry in manifest.skills]
        self.recovery = Skill(manifest.recovery, policies[manifest.recovery.policy], manifest.channels)
        self._policies, self._values, self._effects = policies, values, effects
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
        if name not in self.names:
            raise unknown("skill", name, self.names)
        return self.names.index(name)

    @torch.inference_mode()
    def assess(self, observations: Observation) -> Assessment:
        """Every skill's affordance and success detector, for a batch of observations, in one pass."""
        features = torch.from_numpy(self._featurize(observations)).to(self._device)
        can, detected = (part.cpu().numpy() for part in self._values(features))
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

    def run(
        self,
        skill: int | None,
        start: Observation,
        act: Actuator,
        random: torch.Generator | None = None,
        step_limit: int | None = None,
    ) -> Ending:
        """Runs a skill, or recovery for `None`, until the learned detectors say that it is done."""

        def finished(observation: Observation) -> bool:
            seen = self.assess(stack([observation]))
            return (seen.recovered[0] if skill is None else min(seen.achieved[0, skill], seen.ready[0])) > 0.5

        return (self.recovery if skill is None else self.skills[skill]).run(start, act, finished, random, step_limit)

    def warm_up(self) -> None:
        """First calls are slow, and a robot should not wait for them."""
        blank = {name: np.zeros(len(channels), dtype=np.float32) for name, channels in self.manifest.channels.items()}
        self.assess(stack([blank]))
        for skill in {skill.policy: skill for skill in (*self.skills, self.recovery)}.values():
            skill.predict([blank] * skill.policy.config.n_obs_steps)


def check_library_folder(folder: Path) -> None:
    check_replaceable(folder, "a skill library", MANIFEST, ("policies", "values.safetensors", "effects.safetensors"))
