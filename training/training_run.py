"""Training a policy on LeRobot datasets: seeded, resumable, and on as many processes as were launched."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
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
from ..recordings import Dataset, Episode
from ..recordings.episode import INTERVENTION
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
    """A hash of the policy that is distilled, or the name of the function that DAgger asks, if either."""
    environment: str = ""
    """A Gymnasium environment to practise in, for so many rounds of so many episodes."""
    rounds: int = 4
    episodes: int = 20


class TrainingRun(ExitStack):
    """`read`, then `prepare`, then `train`. A way of learning that differs overrides `_learner`, `_before_step`,
    `_is_milestone`, `_draw` or `_finish`."""

    takes_failures = False
    """Whether it learns from episodes that failed, without copying them."""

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
        course = self._course
        surveyor, counts, wanted = (
            Surveyor(self._datasets[0]),
            Counter[tuple[str, bool]](),
            set(map(folded, course.tasks)),
        )
        phase, self._checksum = np.random.default_rng(course.seed).uniform(), ""
        for episode in (episode for dataset in self._datasets for episode in dataset):
            for part, expert in self._lessons(episode) if not wanted or folded(episode.task) in wanted else ():
                if expert:
                    surveyor.add(part)
                earlier = counts[folded(part.task), expert]
                counts[folded(part.task), expert] += 1
                due = [int(phase + count * course.validation) for count in (earlier - 1, earlier)]
                held = earlier and due[0] < due[1]
                (self.held_out if held else self.training).add(self._demonstration(part, expert))
                self._checksum = digest((self._checksum, part.task, expert, part.vectors[ACTION].tobytes()))
            on_episode()
        if not any(expert for _, expert in counts):
            raise AffordantError("no episode is marked as a success; --with-failures copies them all the same")
        self._survey: Survey = surveyor.survey([*self._inputs[0], *self._inputs[1]])

    def _lessons(self, episode: Episode) -> Iterator[tuple[Episode, bool]]:
        """What is learned from, and whether it is copied. Where a person corrected a policy, only that is."""
        if INTERVENTION in episode.vectors:
            yield from ((part, True) for part in episode.corrections())
        elif episode.success or self._course.with_failures:
            yield episode, True
        elif self.takes_failures and episode.success is not None:
            yield episode, False

    def _demonstration(self, episode: Episode, expert: bool) -> Demonstration:
        vectors = {name: episode.vectors[name] for name in self._inputs[0]}
        pictures = {name: episode.pictures(name) for name in self._inputs[1]}
        return Demonstration(vectors, episode.vectors[ACTION], pictures, episode.task, expert)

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
        self._descent = Descent(self._network, self._schedule, gentle)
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
            self._before_step()
            network.train()
            loss = self._loss(network, self.training, descent.steps, self._course.jitter)
            try:
                descent.step(loss)
            except RuntimeError as error:
                raise AffordantError(
                    f"training broke down, perhaps from too high a learning rate: {one_line(error)}"
                ) from error
            losses.append(loss.item())
            if finished := descent.steps == schedule.steps:
                with descent.averaged():
                    self._finish()
            due = finished or self._is_milestone() or time.monotonic() - saved >= _SAVE_SECONDS
            if self.leads and (due or descent.steps % max(schedule.steps // _POINTS, _LEAST_STEPS_APART) == 0):
                self._validate(fmean(losses))
                losses.clear()
            if self.leads and due:
                self.folder.save(self.policy, self._survey, descent, finished)
                saved = time.monotonic()
            on_step()
        accelerator.wait_for_everyone()

    def _before_step(self) -> None:
        pass

    def _is_milestone(self) -> bool:
        """Whether the run must be saved before the next step."""
        return False

    def _finish(self) -> None:
        """With the final weights in place, before they are saved."""

    def _loss(self, network: torch.nn.Module, frames: Frames, draw: int, jitter: float = 0) -> torch.Tensor:
        entropy = [self._course.seed, draw, self._accelerator.process_index]
        torch.manual_seed(int(np.random.SeedSequence(entropy).generate_state(1)[0]))
        batch = frames.batch(self.policy, self._draw(frames, self._schedule.batch_size))
        with torch.autocast(self._accelerator.device.type, torch.bfloat16, self._mixed):
            return network(*send_to_device(batch, self._accelerator.device), jitter)

    def _draw(self, frames: Frames, count: int) -> torch.Tensor:
        return torch.randint(len(frames), (count,))

    def _validate(self, training_loss: float) -> None:
        """On the same batches each time, with the averaged weights."""
        self._network.eval()
        with self._descent.averaged(), torch.no_grad():
            draws = range(_VALIDATION_BATCHES if len(self.held_out) else 0)
            losses = [self._loss(self._network, self.held_out, draw).item() for draw in draws]
        self.folder.history.append([self._descent.steps, training_loss, fmean(losses or [math.nan])])
