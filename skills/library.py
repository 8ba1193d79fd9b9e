"""A library: skills bound to their texts, policies and value functions, and the folder that holds it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from ..core.devices import choose_device
from ..core.documents import read_document, write_versioned
from ..core.errors import AffordantError, located, unknown
from ..core.features import Observation, observed_shapes, stack
from ..core.files import check_replaceable, digest, replacing
from .checkpoints import load_policy, save_policy
from .manifest import FORMAT, MANIFEST, Manifest
from .policies import Policy
from .skill import Actuator, Ending, Query, Skill, predict_chunks
from .values.functions import DETECTED_ABOVE
from .values.judge import Assessment, Judge, skill_infos
from .weights import weights_hash

SHIPPED = Path(__file__).parent / "shipped" / "tabletop"
_MOST_SMALL_WEIGHTS = 4_000_000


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
    def __init__(self, manifest: Manifest, policies: dict[str, Policy], judge: Judge | None = None) -> None:
        if not manifest.skills:
            raise AffordantError("it has no skills yet; `affordant skills add` adds one")
        self.manifest, self.judge = manifest, judge
        self.entries = [skill.entry for skill in manifest.expanded()]
        self.infos = skill_infos(manifest, judge.spec if judge else None)
        self.names = [entry.name for entry in self.entries]
        self.actions = manifest.action_space()
        self.shapes = observed_shapes(manifest.channels, manifest.cameras)
        self.checkpoint_hashes = {name: weights_hash(policy, policy.config) for name, policy in policies.items()}
        self.hash = digest((manifest, self.checkpoint_hashes, judge and weights_hash(judge, judge.spec)))
        # Copies of one checkpoint become one network, so that their skills share its memory and its batches.
        networks = {self.checkpoint_hashes[name]: policy for name, policy in policies.items()}
        self._policies = {name: networks[self.checkpoint_hashes[name]] for name in policies}
        robot = (manifest.channels, self.actions, manifest.cameras)
        self.skills = [Skill(entry, self._policies[entry.policy], *robot) for entry in self.entries]
        recovery = manifest.recovery if judge and judge.spec.recovery else None
        self.recovery = Skill(recovery, self._policies[recovery.policy], *robot) if recovery else None
        """There is none without the detector that ends it."""
        weights = max(sum(weight.numel() for weight in policy.parameters()) for policy in networks.values())
        self.is_small = not manifest.cameras and weights <= _MOST_SMALL_WEIGHTS
        self._places = {name: index for index, name in enumerate(self.names)}
        self._columns = {skill: index for index, skill in enumerate(self.skills)}
        judged = judge.view_of if judge else {}
        self._self_judged = [at for at, entry in enumerate(self.entries) if entry.own_value and at not in judged]
        for at in (at for at in self._self_judged if not self.skills[at].policy.has_affordance):
            raise AffordantError(f"{self.names[at]!r} has `own_value: true`, but its policy has no affordance")
        self._judged_from = {name for at in self._self_judged for name in self.skills[at].inputs.sources}
        self._judged_from |= {*judge.inputs.sources} if judge else {next(iter(self.shapes))}
        self.basis_count = judge.spec.bases if judge and manifest.remember_seconds else 0
        """Of a correction to `can`. Without any, it does not adapt."""

    @classmethod
    def load(cls, folder: str | Path = SHIPPED, device: str = "auto", precision: str = "float32") -> Library:
        folder, place = Path(folder), choose_device(device)
        with located("cannot load the skill library"):
            manifest = read_manifest(folder)
            used = sorted({motion.policy for motion in manifest.motions})
            policies = {name: load_policy(folder / "policies" / name, device, precision) for name in used}
            judge = Judge.load(folder, manifest)
            return cls(manifest, policies, judge and judge.to(place))

    def save(self, folder: Path) -> None:
        check_library_folder(folder)
        with replacing(folder) as draft:
            for name, policy in self._policies.items():
                save_policy(policy, draft / "policies" / name)
            if self.judge:
                self.judge.save(draft / "values" / str(self.manifest.values))
            write_versioned(draft / MANIFEST, FORMAT, self.manifest.model_dump(mode="json", exclude_defaults=True))

    def index(self, name: str) -> int:
        if name not in self._places:
            raise unknown("skill", name, self.names)
        return self._places[name]

    def motion(self, skill: int | None) -> Skill:
        """A skill, or recovery for `None`."""
        if (chosen := self.recovery if skill is None else self.skills[skill]) is None:
            raise AffordantError("this library has no recovery")
        return chosen

    def has_detector(self, skill: Skill) -> bool:
        return skill is self.recovery or self.infos[self._columns[skill]].detector

    def assess(self, observations: Observation, only: Sequence[int] | None = None) -> Assessment:
        """Every skill's affordance and success detector, or those of `only`, for a batch of observations."""
        if self.judge is None:
            seen = Assessment.unjudged(len(next(iter(observations.values()))), len(self.skills))
        else:
            seen = self.judge.assess(self.judge.inputs.sense(observations), only)
        for skill in self._self_judged if only is None else ():
            seen.can[:, skill] = self.skills[skill].affordance(observations)
        return seen

    def predict_effects(
        self, can: np.ndarray, achieved: np.ndarray, skills: list[int]
    ) -> tuple[np.ndarray, np.ndarray]:
        """`can` and `achieved` (batch, skills) after the skill of each row has succeeded."""
        before = np.stack([can, achieved], axis=1)
        after = self.judge.predict_effects(before, skills) if self.judge else before
        return after[:, 0], after[:, 1]

    def assess_each(self, observations: Sequence[Observation], only: Sequence[int] | None = None) -> list[Assessment]:
        """As `assess`, with no batch dimension in or out."""
        seen = self.assess(stack([{name: each[name] for name in self._judged_from} for each in observations]), only)
        return list(map(Assessment, seen.can, seen.achieved, seen.recovered, seen.ready, strict=True))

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
        chosen = self.motion(skill)
        return chosen.run(start, act, lambda seen: self.are_over([(chosen, seen)])[0], random, step_limit)

    def blank_observation(self) -> Observation:
        return {name: np.zeros(shape, dtype=np.uint8) for name, shape in self.shapes.items()}

    def warm_up(self) -> None:
        """First calls are slow, and a robot should not wait for them."""
        blank = self.blank_observation()
        samples = {skill.policy: skill for skill in (*self.skills, self.recovery) if skill}.values()
        self.think([Query(skill, [blank], even_if_over=True) for skill in samples])
        self.assess_each([blank])

    def _progress(self, moments: Sequence[tuple[Skill, Observation]]) -> list[float]:
        """For each skill, the detectors' probability that it is over at its observation."""
        progress = [0.0] * len(moments)
        if rows := [row for row, (skill, _) in enumerate(moments) if self.has_detector(skill)]:
            columns = [self._columns.get(moments[row][0]) for row in rows]
            asked = [column for column in columns if column is not None]
            assessments = self.assess_each([moments[row][1] for row in rows], asked)
            for row, column, seen in zip(rows, columns, assessments, strict=True):
                progress[row] = float(seen.recovered if column is None else min(seen.achieved[column], seen.ready))
        return progress


def shipped_library(world: str) -> Path:
    return SHIPPED.with_name(world)


def read_manifest(folder: Path) -> Manifest:
    return read_document(folder / MANIFEST, Manifest, FORMAT)


def check_library_folder(folder: Path) -> None:
    check_replaceable(folder, "a skill library", MANIFEST, ("policies", "values"))
