"""Recording the skills that a controller runs. Frames are encoded in a thread of their own, so the beat is kept."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import Protocol

import numpy as np

from ..core.features import Observation, Shapes

_MOST_WAITING = 300


class EpisodeSink(Protocol):
    """Such as `affordant.recordings.Recorder`."""

    @property
    def shapes(self) -> Shapes: ...

    def add(self, observation: Observation, action: np.ndarray) -> None: ...

    def save(self, task: str, success: bool | None) -> object: ...


class Tape:
    def __init__(self, sink: EpisodeSink) -> None:
        self._sink, self._jobs = sink, queue.Queue[Callable[[], object] | None](_MOST_WAITING)
        self._execution = self._skill = ""
        self._seen: Observation = {}
        self._hold: np.ndarray | None = None
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def begin(self, execution: str, skill: str) -> None:
        """A skill that goes on after a halt stays one episode. Recovery, which has no name, is not recorded."""
        if execution != self._execution:
            self.end(None)
            self._execution, self._skill = execution, skill

    def see(self, observation: Observation) -> None:
        if self._skill:  # Copied, as cameras reuse their arrays.
            self._seen = {name: np.array(observation[name]) for name in self._sink.shapes if name in observation}

    def act(self, action: np.ndarray, hold: np.ndarray) -> None:
        if self._skill:
            self._hold = hold
            self._put(partial(self._sink.add, self._seen, action.copy()))

    def end(self, success: bool | None) -> None:
        """The last frame is the robot at rest, which is what a success detector has to know."""
        skill, hold = self._skill, self._hold
        self._execution, self._skill, self._hold = "", "", None
        if hold is not None:
            self._put(partial(self._sink.add, self._seen, hold))
            self._put(partial(self._sink.save, skill, success))

    def close(self) -> None:
        try:
            self.end(None)
        finally:
            self._jobs.put(None)
            self._thread.join()
        self._check()

    def _put(self, job: Callable[[], object]) -> None:
        self._check()
        self._jobs.put(job)

    def _check(self) -> None:
        """A robot does not go on moving while its recording is being lost."""
        if self._failure:
            raise self._failure

    def _write(self) -> None:
        for job in iter(self._jobs.get, None):
            try:
                if not self._failure:
                    job()
            except Exception as error:
                self._failure = error
