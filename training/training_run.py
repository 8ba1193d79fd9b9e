"""Training a policy on LeRobot datasets: seeded, resumable, and on as many processes as were launched."""

import math
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device

from ..core.devices import choose_device, has_fast_bfloat16
from ..core.errors import AffordantError, one_line, unknown
from ..core.features import ACTION, STATE
from ..core.files import digest
from ..core.fitting import Descent, Schedule
from ..core.text import folded
from ..recordings import Dataset
from ..skills.policies import Policy
from ..skills.survey import Survey
from . import recipes
from .frames import Demonstration, Frames
from .imitation import untrained_policy
from .pretrained import backbones, default_backbone, load_backbones
from .run_folder import RunFolder
from .surveying import Surveyor

_POINTS, _LEAST_STEPS_APART = 40, 50
_VALIDATION_BATCHES = 8
_SAVE_SECONDS = 60


@dataclass(frozen=True)
class Course:
    """Everything that decides the result, the recordings aside."""

    family: str = "diffusion"
    inputs: Sequence[str] = ()
    tasks: Sequence[str] = ()
    with_failures: bool = False
    steps: int = 20_000
    batch_size: int | None = None
    learning_rate: float | None = None
    jitter: float = 0.02
    validation: float = 0.1
    picture_size: int = 320
    backbone: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    teacher: str = ""
    """A hash of the policy that is distilled, if one is."""


class TrainingRun(ExitStack):
    """`read`, then `prepare`, then `train`."""

    def __init__(
        self,
        datasets: Sequence[Dataset],
        course: Course,
        out: Path,
        device: str,
        precision: str,
        sizes: Mapping[str, tuple[int, int]] | None = None,
    ) -> None:
        """`sizes` are those at which the cameras are seen, if they are settled already."""
        super().__init__()
        self._datasets, self._course = datasets, course
        self._settings = recipes.check_settings(course.family, course.settings)
        self._inputs = recipes.chosen_inputs(datasets[0], course.inputs)
        known = [task for dataset in datasets for task in dataset.tasks.values()]
        for task in (task for task in course.tasks if folded(task) not in map(folded, known)):
            raise unknown("task", task, known)
        self.folder = RunFolder(out)
        place = choose_device(device)
        torch.set_flush_denormal(True)  # Vanishing gradients slow the CPU down.
        self.callback(torch.set_flush_denormal, False)
        self._mixed = has_fast_bfloat16(place) if precision == "auto" else precision == "bfloat16"
        self._accelerator = Accelerator(cpu=place.type == "cpu")
        if place.index is not None and place.type == "cuda" and self._accelerator.num_processes == 1:
            torch.cuda.set_device(place)
        self.callback(self._accelerator.end_training)
        self.leads = self._accelerator.is_main_process
        if self.leads:
            self.enter_context(self.folder.locked())
        self._size = recipes.seen_size(datasets[0], self._inputs[1], course.picture_size)
        sizes = sizes or dict.fromkeys(self._inputs[1], self._size or (0, 0))
        self.training, self.held_out = (self.enter_context(Frames(sizes, out)) for _ in range(2))

    def read(self, on_episode: Callable[[], None]) -> None:
        """Each task's episodes are split by themselves, and its first is never held out."""
        course, (vectors, cameras) = self._course, self._inputs
        surveyor, counts, wanted = Surveyor(self._datasets[0]), Counter[str](), set(map(folded, course.tasks))
        phase, self._checksum = np.random.default_rng(course.seed).uniform(), ""
        for episode in (episode for dataset in self._datasets for episode in dataset):
            if (episode.success or course.with_failures) and (not wanted or folded(episode.task) in wanted):
                surveyor.add(episode)
                earlier = counts[folded(episode.task)]
                counts[folded(episode.task)] += 1
                due = [int(phase + count * course.validation) for count in (earlier - 1, earlier)]
                held = earlier and due[0] < due[1]
                inputs, actions = {name: episode.vectors[name] for name in vectors}, episode.vectors[ACTION]
                pictures = {name: episode.pictures(name) for name in cameras}
                (self.held_out if held else self.training).add(Demonstration(inputs, actions, pictures, episode.task))
                self._checksum = digest((self._checksum, episode.task, actions.tobytes()))
            on_episode()
        if not counts:
            raise AffordantError("no episode is marked as a success; --with-failures copies them all the same")
        self._survey: Survey = surveyor.survey([*vectors, *cameras])

    def prepare(self) -> int:
        """Returns the steps that an earlier run into the same folder has made."""
        course, sees = self._course, bool(self._inputs[1])
        torch.manual_seed(course.seed)
        self._network = self._learner().to(self._accelerator.device)
        rate = course.learning_rate or (1e-3 if sees or course.family == "act" else 2e-3)
        self._schedule = Schedule(course.steps, course.batch_size or (32 if sees else 256), rate)
        gentle = [
            weight for each in backbones(self.policy) for weight in each.parameters() if course.backbone != "none"
        ]
        self._descent = Descent(self.policy, self._schedule, gentle)
        self.folder.resume(vars(course), digest((course, self.policy.config, self._checksum)), self._descent)
        self._accelerator.wait_for_everyone()  # So that nobody reads what the leader is about to write.
        return self._descent.steps

    def _learner(self) -> torch.nn.Module:
        """Sets `policy`, and returns what computes its loss."""
        course, survey = self._course, self._survey
        texts = sorted({folded(task): task for task in self.training.tasks}.values())
        follows = [reach.follows for reach in survey.reaches] == survey.channels.get(STATE)
        try:
            config = recipes.policy_config(
                course.family, self._datasets[0], self._inputs, self._size, texts, follows, self._settings
            )
            self.policy: Policy = untrained_policy(config, self.training)
        except (ValueError, AssertionError, RuntimeError, ZeroDivisionError) as error:
            raise AffordantError(f"those settings describe no valid policy: {one_line(error)}") from error
        if config.cameras and course.backbone != "none":
            load_backbones(self.policy, course.backbone or default_backbone(config.vision_backbone))
        return self.policy

    def train(self, on_step: Callable[[], None]) -> None:
        """Each step has a seed of its own, so a run that is resumed ends as one that never stopped."""
        accelerator, descent, schedule = self._accelerator, self._descent, self._schedule
        network, losses, saved = accelerator.prepare_model(self._network), [], time.monotonic()
        while descent.steps < schedule.steps:
            network.train()
            loss = self._loss(network, self.training, descent.steps, self._course.jitter)
            try:
                descent.step(loss)
            except RuntimeError as error:
                raise AffordantError(
                    f"training broke down, perhaps from too high a learning rate: {one_line(error)}"
                ) from error
            losses.append(loss.item())
            due = descent.steps == schedule.steps or time.monotonic() - saved >= _SAVE_SECONDS
            if self.leads and (due or descent.steps % max(schedule.steps // _POINTS, _LEAST_STEPS_APART) == 0):
                self._validate(fmean(losses))
                losses.clear()
            if self.leads and due:
                self.folder.save(self.policy, self._survey, descent, finished=descent.steps == schedule.steps)
                saved = time.monotonic()
            on_step()
        accelerator.wait_for_everyone()

    def _loss(self, network: torch.nn.Module, frames: Frames, draw: int, jitter: float = 0) -> torch.Tensor:
        entropy = [self._course.seed, draw, self._accelerator.process_index]
        torch.manual_seed(int(np.random.SeedSequence(entropy).generate_state(1)[0]))
        batch = frames.batch(self.policy, torch.randint(len(frames), (self._schedule.batch_size,)))
        with torch.autocast(self._accelerator.device.type, torch.bfloat16, self._mixed):
            return network(*send_to_device(batch, self._accelerator.device), jitter)

    def _validate(self, training_loss: float) -> None:
        """On the same batches each time, with the averaged weights."""
        self._network.eval()
        with self._descent.averaged(), torch.no_grad():
            draws = range(_VALIDATION_BATCHES if len(self.held_out) else 0)
            losses = [self._loss(self._network, self.held_out, draw).item() for draw in draws]
        self.folder.history.append([self._descent.steps, training_loss, fmean(losses or [math.nan])])
