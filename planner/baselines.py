"""Simpler methods to compare with. They run whatever they choose, so they are for simulations only."""

import random
from collections.abc import Callable, Iterator

from .decision import SHOWN_CANDIDATES, choose
from .events import Candidate, Decided, Event, TaskEnded
from .language import Reading
from .robot import Robot
from .say import DONE, History, Say, Step, option_name
from .settings import Settings
from .task import Task
from .text_encoder import TextEncoder


class BaselineTask(Task):
    def __init__(
        self,
        robot: Robot,
        read: Callable[[str], Reading],
        settings: Settings,
        encoder: Callable[[], TextEncoder],
        seed: int,
        scene: str = "",
    ) -> None:
        super().__init__(robot, read, settings, scene)
        self._encoder, self._random = encoder, random.Random(seed)
        self._history: History = ()

    def _run(self, reading: Reading) -> Iterator[Event]:
        motion = self._motion
        while True:
            yield from motion.get_ready()
            can = dict(enumerate(motion.state.can.tolist())) | {DONE: 1.0}
            weights = can if self._settings.method in ("saycan", "affordances") else dict.fromkeys(can, 1.0)
            say = self._say(reading, weights)
            choice = choose(say, weights)
            shown = sorted(say, key=lambda option: -say[option] * weights[option])[:SHOWN_CANDIDATES]
            candidates = [
                Candidate(option_name(self._skills, each), say[each], can[each], weights[each], ()) for each in shown
            ]
            yield Decided(tuple(candidates), option_name(self._skills, choice))
            if choice == DONE:
                return
            if len(motion.tried) >= self._settings.most_attempts:
                raise TaskEnded("failed", f"I gave up after trying {len(motion.tried)} skills.")
            self._intents.append(choice)
            failed = not (yield from motion.run(choice)) and self._settings.feedback
            self._history += (Step(choice, failed, motion.view.scene if failed else ""),)

    def _say(self, reading: Reading, weights: dict[int, float]) -> Say:
        match self._settings.method:
            case "affordances":  # Every option is as likely, and ties go to the first.
                return dict.fromkeys(self._random.sample(list(weights), len(weights)), 1 / len(weights))
            case "generate":
                return {self._nearest_option(reading, reading.free_step(self._history)): 1.0}
            case "nearest":
                steps = [text for example in reading.advice.nearest[:1] for text in example.steps]
                remaining = steps[len(self._history) :]
                return {self._nearest_option(reading, remaining[0]) if remaining else DONE: 1.0}
            case _:
                return reading.plain_say(self._history, [weights[skill] for skill in range(len(self._skills))])

    def _nearest_option(self, reading: Reading, text: str) -> int:
        """Free text, mapped to the option that is nearest in meaning (Huang et al. 2022)."""
        options = {each: index for index, skill in enumerate(self._skills) for each in skill.texts}
        options |= dict.fromkeys((reading.spec.done.strip(), ""), DONE)
        if text in options:
            return options[text]
        encoder = self._encoder()
        likeness = encoder.encode_through_disk(list(options)).meaning @ encoder.encode([text]).meaning[0]
        return list(options.values())[int(likeness.argmax())]
