"""One motion, from the controller's side: what happens at each tick."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from affordant.v1 import control_pb2 as pb
from affordant.v1.features_pb2 import Feature

from ..core.errors import AffordantError
from ..core.features import Observation, check_observation
from .action_channels import decode_action_space
from .hardware import Hardware
from .playback import Playback
from .tape import Tape
from .tensors import decode

_MOST_LATE_CHUNKS = 3


class TooLate(AffordantError):
    """The server is too slow or too quiet to be followed."""


@dataclass(frozen=True)
class Timing:
    lockstep: bool
    patience: float
    stale_after: float
    blend_steps: int | None


def sense(hardware: Hardware, features: Sequence[Feature], tape: Tape | None) -> Observation:
    seen, shapes = hardware.observe(), {feature.name: tuple(feature.shape) for feature in features}
    observation = {name: np.asarray(seen[name]) for name in shapes if name in seen}
    check_observation(observation, shapes)
    if tape:
        tape.see(seen)
    return observation


class Motion:
    def __init__(
        self,
        begin: pb.Begin,
        hardware: Hardware,
        timing: Timing,
        report: Callable[[int, Sequence[Observation]], None],
        tape: Tape | None,
    ) -> None:
        """`report` answers a ticket with observations."""
        self._hardware, self._timing, self._report, self._features = hardware, timing, report, begin.features
        self._tape = tape
        start, space = sense(hardware, begin.features, tape), decode_action_space(begin.action, begin.features)
        self.playback = Playback(space, begin.step, space.at_rest(start), timing.blend_steps)
        self.starved, self.looked = 0, False
        self.ticket = 0
        """Of the chunk that is owed a report, if one is."""
        self._history, self._sensed_step = deque[Observation](maxlen=max(begin.history, 1)), -1
        self._remember(start)
        self._report_at, self._last, self._late_chunks = 0, False, 0
        self._asked = time.monotonic()

    @property
    def busy(self) -> bool:
        """Whether a tick has anything to do."""
        return bool(self.playback.remaining or self.ticket)

    def ask(self, ticket: int) -> None:
        """A report is what asks for the next chunk."""
        self.ticket, self._asked = 0, time.monotonic()
        self._report(ticket, self._history)

    def accept(self, ticket: int, chunk: pb.Chunk) -> None:
        self.ticket, age = ticket, time.monotonic() - self._asked
        if self._timing.lockstep or age <= self._timing.stale_after:
            self.playback.add(chunk.first_step, decode(chunk.actions))
            self._report_at, self._last, self._late_chunks = chunk.report_at, chunk.last, 0
            return
        # The world has moved on since its observation. Ask again at the next tick.
        self._report_at, self._late_chunks = 0, self._late_chunks + 1
        if self._late_chunks == _MOST_LATE_CHUNKS:
            raise TooLate(f"chunks took {age:.2f} s to come, and `stale_after` is {self._timing.stale_after:g} s")

    def look(self) -> None:
        """The first half of a tick. Sensors can be slow, so a halt gets its turn before the second."""
        due, self.looked = self.ticket and self.playback.step >= self._report_at, True
        if due or self._history.maxlen != 1 or self._tape:
            self._remember(sense(self._hardware, self._features, self._tape))
        if due:
            self.ask(self.ticket)

    def act(self) -> None:
        playback, self.looked = self.playback, False
        if playback.remaining:
            self._hardware.apply(action := playback.take())
            if self._tape:
                self._tape.act(action, playback.resting)
        elif playback.moved and not self._timing.lockstep:
            self.starved += not self._last
            self.hold()

    def hold(self) -> None:
        """A robot that was given nothing is still at rest, and a simulator in lockstep rests by itself."""
        if self.playback.moved and not self._timing.lockstep:
            self._hardware.apply(self.playback.hold())

    def _remember(self, observation: Observation) -> None:
        if self._history.maxlen != 1:  # It will outlive this tick, and cameras reuse their arrays.
            observation = {name: value.copy() for name, value in observation.items()}
        if self._sensed_step == self.playback.step:
            self._history.pop()
        self._history.append(observation)
        self._sensed_step = self.playback.step
