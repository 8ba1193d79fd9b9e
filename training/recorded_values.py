"""A library's value functions, from its owner's recordings."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from ..core.errors import AffordantError, located, unknown
from ..core.features import ACTION
from ..core.skill_info import SkillFinder
from ..core.text import folded
from ..core.validation import validated
from ..recordings import Dataset, Episode
from ..recordings.episode import ACHIEVED
from ..skills.library import read_manifest
from ..skills.manifest import Manifest, SkillEntry
from ..skills.robot_terms import with_senses
from ..skills.values.eyes import Eyes
from ..skills.values.functions import READY, RECOVERED
from ..skills.values.judge import REPORT, read_spec, skill_infos
from ..skills.versions import Version, changing
from .adaptation_learning import learn_adaptation
from .critics import Targets
from .pretrained import COLOUR_MEAN, COLOUR_SPREAD, default_backbone, load_backbones
from .recipes import chosen_inputs
from .trials import Trial
from .value_checks import Finding, report_page
from .value_learning import ValueBudget, ValueLearner

_FRAMES_A_SECOND = 10
_MOST_FRAMES, _MOST_PICTURES = 300_000, 40_000
_COMPONENT_SAMPLES = 2000
_PICTURES_PER_PASS = 16
_LIGHT, _TINT, _NOISE = 0.1, 0.02, 4.0
_ARM_LABELS = {"(recovered)": RECOVERED, "(ready)": READY}


class RecordedValues:
    """`read`, then `learn`."""

    def __init__(
        self,
        folder: Path,
        datasets: Sequence[Dataset],
        inputs: Sequence[str],
        skill_of: Mapping[str, str],
        conditions: int = 0,
    ) -> None:
        """`skill_of` gives the skill for a task that is recorded under another text. The last `conditions` of the
        datasets each show the robot in one condition, and teach only how its affordances adapt."""
        self._folder, self._datasets, first = folder, datasets, datasets[0]
        self._before = manifest = read_manifest(folder)
        if not manifest.skills:
            raise AffordantError(f"{folder} has no skills yet; `affordant skills add` adds one")
        has_terms = manifest.value_features or any(entry.value_features for entry in manifest.skills)
        self._vectors, self._cameras = ([], []) if has_terms and not inputs else chosen_inputs(first, inputs)
        self._read = [name for name in manifest.channels if name != ACTION] if has_terms else []
        self._read = list(dict.fromkeys(self._read + self._vectors))
        for name in (name for name in self._read if name not in first.channels):
            raise AffordantError(f"{first.folder} lacks {name}, which the library's `value_features` read")
        channels = {name: first.channels[name] for name in self._read}
        cameras = {name: first.cameras[name] for name in self._cameras}
        with located(f"{first.folder} does not fit"):
            self._manifest = validated(Manifest, with_senses(manifest, first.rate, channels, cameras))
        self._skills = [skill.entry for skill in manifest.expanded()]
        self._places = _places(self._skills, [task for each in datasets for task in each.tasks.values()], skill_of)
        frames = sum(dataset.frames for dataset in datasets)
        most = _MOST_PICTURES if self._cameras else _MOST_FRAMES
        self._stride = max(round(first.rate / _FRAMES_A_SECOND), math.ceil(frames / most), 1)
        self._eyes: Eyes | None = None
        self._trials: list[Trial] = []
        self._conditions: dict[Dataset, list[Trial]] = {each: [] for each in datasets[len(datasets) - conditions :]}
        self.strangers = Counter[str]()
        """The episodes of each task that is no skill. They are left out."""

    def read(self, device: torch.device, seed: int, on_episode: Callable[[], None]) -> None:
        """Keeps ten frames a second, or fewer of a large dataset, and of each picture only a short vector."""
        torch.manual_seed(seed)
        eyes = self._eyes = self._fitted_eyes(device) if self._cameras else None
        for dataset, episode in self._episodes():
            if (skill := self._places.get(folded(episode.task))) is None:
                self.strangers[episode.task] += 1
            else:
                kept = sorted({*range(0, len(episode), self._stride), len(episode) - 1})
                sensed = {name: episode.vectors[name][kept] for name in self._read}
                if eyes:
                    for name in self._cameras:
                        sensed[name] = np.concatenate([eyes(name, some) for some in _batches(episode, name, kept)])
                achieved = self._labels(dataset, episode)[kept] if ACHIEVED in episode.vectors else None
                self._conditions.get(dataset, self._trials).append(Trial(skill, sensed, episode.success, achieved))
            on_episode()

    def learn(
        self, targets: Targets, budget: ValueBudget, seed: int, on_step: Callable[[], None], forget: bool = False
    ) -> tuple[Version, list[Finding], Path]:
        """The new version, what was found, and the report's file. Only with `forget` may the library lose something."""
        learner = ValueLearner(self._manifest, self._trials, self._vectors, self._eyes and self._eyes.cpu(), seed)
        if not forget:
            self._check_nothing_is_lost(learner)
        findings = learner.learn(targets, budget, on_step)
        if self._conditions:
            learn_adaptation(learner.judge, list(self._conditions.values()), budget.critic.steps)

        def write(folder: Path) -> None:
            learner.judge.save(folder)
            (folder / REPORT).write_text(report_page(self._manifest.name, findings), encoding="utf-8")

        with changing(self._folder) as history:
            if read_manifest(self._folder) != self._before:
                raise AffordantError(f"{self._folder} was changed meanwhile; run this again")
            name = history.put("values", "values", write)
            note = f"learn value functions from {len(self._trials)} episodes"
            version = history.commit(learner.manifest.model_dump() | {"values": name}, note)
        return version, findings, self._folder / "values" / name / REPORT

    def _check_nothing_is_lost(self, learner: ValueLearner) -> None:
        """A skill that lost its value function would run where it used to be held back."""
        earlier = read_spec(self._folder, self._before)
        pairs = zip(skill_infos(self._before, earlier), skill_infos(learner.manifest, learner.judge.spec), strict=True)
        lost = [repr(old.name) for old, new in pairs if old.affordance != "none" == new.affordance]
        lost += ["recovery"] * bool(earlier and earlier.recovery and not learner.judge.spec.recovery)
        lost += ["adaptation"] * bool(earlier and earlier.bases and not self._conditions)
        for name in lost:
            raise AffordantError(
                f"these recordings cannot replace what was learned of {name}; add its own, or give --forget"
            )

    def _episodes(self) -> Iterator[tuple[Dataset, Episode]]:
        return ((dataset, episode) for dataset in self._datasets for episode in dataset)

    def _labels(self, dataset: Dataset, episode: Episode) -> np.ndarray:
        labels, places = np.full((len(episode), len(self._skills) + 2), np.nan, np.float32), self._places | _ARM_LABELS
        for name, column in zip(dataset.channels[ACHIEVED], episode.vectors[ACHIEVED].T, strict=True):
            if folded(name) in places:
                labels[:, places[folded(name)]] = column > 0.5
        return labels

    def _fitted_eyes(self, device: torch.device) -> Eyes:
        eyes = Eyes(self._cameras)
        load_backbones(eyes, default_backbone())
        eyes.colours.load_state_dict({"centre": COLOUR_MEAN, "spread": COLOUR_SPREAD})
        eyes.to(device)
        episodes = sum(map(len, self._datasets))
        skipped, each = math.ceil(episodes * 8 / _COMPONENT_SAMPLES), max(8, _COMPONENT_SAMPLES // episodes)
        for name in self._cameras:
            cells = []
            for _, episode in islice(self._episodes(), 0, None, skipped):
                kept = np.unique(np.linspace(0, len(episode) - 1, each).round().astype(int)).tolist()
                cells += [eyes.cells(name, some) for some in _batches(episode, name, kept)]
            eyes.fit(name, torch.cat(cells))
        return eyes


def _places(skills: Sequence[SkillEntry], tasks: Sequence[str], skill_of: Mapping[str, str]) -> dict[str, int]:
    """From each folded text to its skill's place."""
    finder = SkillFinder(entry.texts for entry in skills)
    places, recorded = dict(finder.places), set(map(folded, tasks))
    for task, name in skill_of.items():
        if folded(task) not in recorded:
            raise unknown("task", task, tasks)
        places[folded(task)] = finder.place(name)
    if not places.keys() & recorded:
        raise AffordantError(
            f"none of the recorded tasks {tasks[:3]} is a skill's text; pair them with --as TASK=SKILL"
        )
    return places


def _batches(episode: Episode, camera: str, kept: Sequence[int]) -> Iterator[np.ndarray]:
    """Each episode gets a light of its own, and each picture some noise, so that a little of either is not strange."""
    wanted, light = set(kept), 1 + _LIGHT * (2 * torch.rand(1) - 1) + _TINT * (2 * torch.rand(3) - 1)
    pictures = (picture for frame, picture in enumerate(episode.pictures(camera)) if frame in wanted)
    while some := list(islice(pictures, _PICTURES_PER_PASS)):
        lit = torch.from_numpy(np.stack(some)) * light
        noise = _NOISE * torch.rand(len(some), 1, 1, 1) * torch.randn(lit.shape[1:])
        yield (lit + noise).clamp(0, 255).byte().numpy()
