"""A library's value functions, bound to its skills, and the folder that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from pydantic import Field
from torch import nn

from ...core.documents import read_document, write_versioned
from ...core.errors import AffordantError
from ...core.features import Observation
from ...core.skill_info import SkillInfo
from ...core.text import folded
from ..manifest import Expansion, Manifest, Strict
from ..weights import assign_weights, read_tensors, save_weights
from .adaptation import Adaptation, Outcome
from .effects import UNKNOWN, EffectModel
from .eyes import Eyes
from .functions import READY, RECOVERED, ValueFunctions
from .inputs import ValueInputs

FORMAT = 1
SPEC, WEIGHTS, REPORT = "values.yaml", "model.safetensors", "report.html"


class Learned(Strict):
    """Of one skill."""

    skill: str
    output: int = Field(ge=0, lt=10_000)
    affordance: Literal["probability", "familiarity"] = "probability"
    detector: bool = True
    """Whether its success detector can be trusted."""
    lasts: bool = True
    """Whether that detector also holds true while other skills run."""
    undoes: list[str] = []


class ValueSpec(Strict):
    vectors: list[str] = []
    cameras: list[str] = []
    recovery: bool = False
    """Whether the detectors `RECOVERED` and `READY` were learned."""
    bases: int = Field(default=0, ge=0, le=256)
    """Of the adaptation, if that was learned."""
    skills: list[Learned] = Field(min_length=1, max_length=10_000)
    """In the effect model's order."""

    def bound(self, manifest: Manifest, skills: Sequence[Expansion]) -> dict[int, int]:
        """From a skill's place in the library to its place here."""
        places = {folded(each.skill): place for place, each in enumerate(self.skills)}
        bound = {
            index: places[text]
            for index, skill in enumerate(skills)
            for text in map(folded, reversed(skill.entry.texts))
            if skill.entry.value and text in places
        }
        covered = {skills[index].template for index in bound}
        for entry in (entry for at, entry in enumerate(manifest.skills) if entry.value and at not in covered):
            raise AffordantError(f"{entry.name!r} has `value: true`, but no value function was learned for its texts")
        return bound


def read_spec(library: Path, manifest: Manifest) -> ValueSpec | None:
    if not any(entry.value for entry in manifest.skills):
        return None
    return read_document(library / "values" / str(manifest.values) / SPEC, ValueSpec, FORMAT)


def skill_infos(manifest: Manifest, spec: ValueSpec | None) -> list[SkillInfo]:
    skills = list(manifest.expanded())
    learned = {index: spec.skills[place] for index, place in spec.bound(manifest, skills).items()} if spec else {}
    places = {each.skill: index for index, each in learned.items()}
    infos = []
    for index, (entry, *_) in enumerate(skills):
        given = (tuple(entry.texts), entry.enabling, entry.side_effect or "")
        if own := learned.get(index):
            undoes = frozenset(places[name] for name in own.undoes if name in places)
            infos.append(SkillInfo(*given, undoes, own.lasts and own.detector, own.affordance, own.detector))
        else:
            kind = "probability" if entry.own_value else "none"
            infos.append(SkillInfo(*given, lasts=False, affordance=kind, detector=False))
    return infos


@dataclass(frozen=True)
class Assessment:
    """For a batch of observations. `can` and `achieved` have a column per skill, in library order."""

    can: np.ndarray
    achieved: np.ndarray
    recovered: np.ndarray
    ready: np.ndarray

    @property
    def stacked(self) -> np.ndarray:
        """`can` and `achieved`, (..., 2, skills)."""
        return np.stack([self.can, self.achieved], axis=-2)

    @classmethod
    def unjudged(cls, rows: int, skills: int) -> Assessment:
        """Without a value function a skill is never held back, and never seen to be achieved."""
        ones = np.ones((rows, skills), np.float32)
        return cls(ones, 0 * ones, np.zeros(rows, np.float32), np.ones(rows, np.float32))


class Judge(nn.Module):
    def __init__(self, manifest: Manifest, spec: ValueSpec, eyes: Eyes | None = None) -> None:
        super().__init__()
        skills = list(manifest.expanded())
        self.spec, self._count, bound = spec, len(skills), spec.bound(manifest, skills)
        self.eyes = eyes or (Eyes(spec.cameras) if spec.cameras else None)
        self.inputs = ValueInputs(manifest, [skills[index].entry for index in bound], spec.vectors, self.eyes)
        self.values = ValueFunctions(self.inputs.size, 1 + max(each.output for each in spec.skills))
        self.effects = EffectModel(len(spec.skills))
        self.adaptation = Adaptation(len(spec.skills), spec.bases) if spec.bases else None
        self.columns, self._slots, self._slot_of = list(bound), list(bound.values()), bound
        """The library's places of the skills that it judges."""
        self.view_of = dict(zip(bound, self.inputs.view_of, strict=True))
        self.output_of = {index: spec.skills[place].output for index, place in bound.items()}
        self.adopt(spec)

    def adopt(self, spec: ValueSpec) -> None:
        """Takes a spec that differs only in what was found out about each skill."""
        self.spec = spec
        for each in spec.skills:
            self.values.trusted[each.output] = each.detector

    @classmethod
    def load(cls, library: Path, manifest: Manifest) -> Judge | None:
        if (spec := read_spec(library, manifest)) is None:
            return None
        judge, path = cls(manifest, spec), library / "values" / str(manifest.values) / WEIGHTS
        assign_weights(judge, read_tensors(path), path)
        return judge

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_versioned(folder / SPEC, FORMAT, self.spec.model_dump(exclude_defaults=True))
        save_weights(self, folder / WEIGHTS)

    @torch.inference_mode()
    def assess(self, sensed: Observation, only: Sequence[int] | None = None) -> Assessment:
        """Of what `inputs.sense` gave. Skills other than `only` are left unjudged; recovery is always judged."""
        columns = self.columns if only is None else list(only) or self.columns[:1]
        views = {view: place for place, view in enumerate(dict.fromkeys(map(self.view_of.__getitem__, columns)))}
        features = np.stack([self.inputs.features(sensed, view) for view in views], axis=1)
        answers = self.values(torch.from_numpy(features).flatten(0, 1).to(self.values.trusted.device))
        can, detected = (part.unflatten(0, features.shape[:2]).cpu().numpy() for part in answers)
        if not np.isfinite(can).all():
            raise AffordantError("the observation holds a number too large for the value functions")
        seen = Assessment.unjudged(len(features), self._count)
        own = slice(None), [views[self.view_of[each]] for each in columns], [self.output_of[each] for each in columns]
        seen.can[:, columns], seen.achieved[:, columns] = can[own], detected[own]
        if self.spec.recovery:
            seen.recovered[:], seen.ready[:] = detected[..., RECOVERED].mean(1), detected[..., READY].mean(1)
        return seen

    @torch.inference_mode()
    def predict_effects(self, before: np.ndarray, skills: Sequence[int]) -> np.ndarray:
        """`can` and `achieved` (batch, 2, skills) after each row's skill. One that is not judged changes nothing."""
        rows, after = [row for row, skill in enumerate(skills) if skill in self._slot_of], before.copy()
        state = self.state(before[rows])
        predicted = self.effects(state.flatten(1), self.slots([skills[row] for row in rows])).view_as(state)
        after[np.ix_(rows, (0, 1), self.columns)] = predicted.cpu().numpy()[..., self._slots]
        return after

    @torch.inference_mode()
    def correction(self, outcomes: Sequence[Outcome]) -> list[float]:
        """The coefficients that explain a robot's latest tries. A lone failure is put down to bad luck."""
        judged = [each for each in outcomes if each.skill in self._slot_of]
        if self.adaptation is None or sum(not each.succeeded for each in judged) < 2:
            return []
        states, slots = (
            self.state(np.array([each.state for each in judged])),
            self.slots([each.skill for each in judged]),
        )
        return self.adaptation.coefficients(
            states, slots, states.new_tensor([each.succeeded for each in judged])
        ).tolist()

    @torch.inference_mode()
    def corrected(self, usual: np.ndarray, corrections: np.ndarray) -> np.ndarray:
        """`can` (batch, skills), from `can` and `achieved` (batch, 2, skills) and each row's coefficients."""
        assert self.adaptation
        can, state = usual[:, 0].copy(), self.state(usual)
        can[:, self.columns] = self.adaptation(state, state.new_tensor(corrections)).cpu().numpy()[:, self._slots]
        return can.clip(0, 1)

    def state(self, affordances: np.ndarray) -> torch.Tensor:
        """(batch, 2, skills), from the library's order to the networks'."""
        state = np.full((len(affordances), 2, len(self.spec.skills)), UNKNOWN, np.float32)
        state[..., self._slots] = affordances[..., self.columns]
        return torch.from_numpy(state).to(self.values.trusted.device)

    def slots(self, skills: Sequence[int]) -> torch.Tensor:
        slots = [self._slot_of[skill] for skill in skills]
        return torch.tensor(slots, dtype=torch.long, device=self.values.trusted.device)
