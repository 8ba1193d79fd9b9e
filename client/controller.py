"""Connecting a robot to the skill server."""

import queue
import threading
from typing import Any, Protocol

import numpy as np
from affordant.v1 import skills_pb2 as pb
from affordant.v1.skills_pb2_grpc import SkillServiceStub

from ..core.errors import AffordantError
from ..core.features import Channels, Observation
from .connection import CALL_SECONDS, Connection
from .tensors import decode, encode_channels, encode_observation


class Hardware(Protocol):
    """A robot, real or simulated. Its methods are called from the controller's thread."""

    @property
    def channels(self) -> Channels: ...

    def observe(self) -> Observation: ...

    def apply(self, action: np.ndarray) -> None:
        """Carries out one action, and returns when its control period is over."""

    def describe(self) -> str:
        """The scene in words, or an empty text."""
        ...


class Controller(Connection):
    """Drives `hardware` in lockstep: it applies a chunk, reports what it saw, and holds still until the next."""

    def __init__(self, address: str, robot_id: str, hardware: Hardware, seed: int = 0) -> None:
        """Returns once the server has accepted the robot."""
        super().__init__(address)
        self.robot_id = robot_id
        self.failure: Exception | None = None
        """What ended the connection, unless `close` did."""
        self._hardware = hardware
        self._accepted, self._halted = threading.Event(), threading.Event()
        self._outbox: queue.SimpleQueue[pb.ControlRequest | None] = queue.SimpleQueue()
        hello = pb.Hello(robot_id=robot_id, features=encode_channels(hardware.channels), seed=seed)
        self._outbox.put(pb.ControlRequest(hello=hello))
        self._commands: Any = SkillServiceStub(self._channel).Control(iter(self._outbox.get, None))
        self._thread = threading.Thread(target=self._obey, name=f"controller {robot_id}", daemon=True)
        self._thread.start()
        if not self._accepted.wait(CALL_SECONDS) or self.failure:
            self.close()
            raise self.failure or AffordantError(f"the server at {address} did not answer")

    def halt(self) -> None:
        """No action starts after this, ever. It is safe in a signal handler, and waits for nothing."""
        self._halted.set()

    def close(self) -> None:
        self.halt()
        self._commands.cancel()
        self._thread.join()
        super().close()

    def _obey(self) -> None:
        try:
            with self._plain_errors():
                for command in self._commands:
                    if report := self._carry_out(command):
                        self._outbox.put(pb.ControlRequest(report=report))
                    self._accepted.set()
        except Exception as error:  # The hardware's own included: the server must learn that the robot is gone.
            if not self._halted.is_set():
                self.failure = error
        finally:
            self._commands.cancel()
            self._outbox.put(None)
            self._accepted.set()

    def _carry_out(self, command: pb.ControlResponse) -> pb.Report | None:
        if not command.HasField("actions"):
            return pb.Report(
                observations=[encode_observation(self._hardware.observe())], scene=self._hardware.describe()
            )
        report = pb.Report()
        for action in decode(command.actions):
            if self._halted.is_set():
                return None
            self._hardware.apply(action)
            report.observations.append(encode_observation(self._hardware.observe()))
        return report
