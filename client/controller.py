"""Connecting a robot to the skill server, and keeping it connected."""

import atexit
import logging
import queue
import threading
from typing import Any

import grpc
from affordant.v1 import control_pb2 as pb
from affordant.v1.features_pb2 import ActionChannel, Feature

from ..core.errors import AffordantError
from ..core.features import ACTION
from .action_channels import encode_kind
from .connection import CALL_SECONDS, Connection
from .credentials import Credentials
from .driver import Connected, Disconnected, Driver, HaltedHere
from .hardware import Hardware
from .motion import Timing
from .pictures import check_jpeg_quality
from .refusal import Refusal
from .tape import EpisodeSink, Tape

_RETRY_SECONDS = 0.25
_FINAL = {grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.UNAUTHENTICATED}  # Trying again would change nothing.

_log = logging.getLogger(__name__)


class Controller(Connection):
    """Drives `hardware` at its rate, in threads of its own. If it is cut off, it holds still and reconnects."""

    def __init__(
        self,
        address: str,
        robot_id: str,
        hardware: Hardware,
        seed: int = 0,
        *,
        credentials: Credentials | None = None,
        lockstep: bool = False,
        patience: float = 1.0,
        stale_after: float = 1.0,
        blend_steps: int | None = None,
        jpeg_quality: int | None = None,
        recorder: EpisodeSink | None = None,
    ) -> None:
        """Returns once the server has accepted the robot.

        `lockstep` is for a simulator: it runs as fast as it can, and waits for each chunk. Otherwise a motion ends
        after `patience` seconds of silence, and a chunk that took more than `stale_after` seconds is dropped.
        One chunk fades into the next over three steps in the channels that have a jump limit, or over `blend_steps`
        in all. Pictures go raw, unless there is a `jpeg_quality`.
        Each skill that runs becomes an episode of `recorder`.
        """
        check_jpeg_quality(jpeg_quality)
        if not (patience > 0 and stale_after > 0 and (blend_steps or 0) >= 0):
            raise AffordantError("`patience` and `stale_after` must be above zero, and `blend_steps` not below it")
        hello = _hello(robot_id, hardware, seed, lockstep, patience)
        hello.records = recorder is not None
        super().__init__(address, credentials)
        self.robot_id = robot_id
        self.connected = False
        self.failure: Exception | None = None
        """What ended it for good, unless `close` did."""
        timing = Timing(lockstep, patience, stale_after, blend_steps)
        self._driver = Driver(hardware, hello, timing, jpeg_quality, Tape(recorder) if recorder else None)
        self._settled, self._over = threading.Event(), threading.Event()
        self._commands: Any = None
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._drive, self._listen)]
        atexit.register(self.close)  # A program that just ends must not leave a velocity running.
        for thread in self._threads:
            thread.start()
        if not self._settled.wait(CALL_SECONDS) or self.failure:
            self.close()
            raise self.failure or AffordantError(f"the server at {address} did not answer")

    @property
    def stopped(self) -> bool:
        """Whether the robot is under the server's latched stop."""
        return self._driver.stopped

    def halt(self) -> None:
        """Holds the robot still, and no motion begins again. It is safe in a signal handler, and waits for nothing."""
        self._driver.halted = True
        self._driver.inbox.put(HaltedHere())

    def wait(self) -> None:
        """Returns once the controller is closed, and raises its `failure` if it has one."""
        self._over.wait()
        if self.failure:
            raise self.failure

    def close(self) -> None:
        self.halt()
        self._finish(None)
        for thread in self._threads:
            thread.join()
        atexit.unregister(self.close)
        super().close()

    def _drive(self) -> None:
        try:
            self._driver.run()
        except Exception as error:  # The hardware's own included: the server must learn that the robot is gone.
            if self._over.is_set():
                self.failure = self.failure or error
                _log.error("the controller of %s did not close cleanly: %s", self.robot_id, error)
            self._finish(error)

    def _listen(self) -> None:
        while not self._over.is_set():
            try:
                self._converse()
            except Refusal as refusal:
                if refusal.code in _FINAL or not self._settled.is_set():
                    self._finish(refusal)
            self._over.wait(_RETRY_SECONDS)

    def _converse(self) -> None:
        inbox, outbox = self._driver.inbox, queue.SimpleQueue[bytes | None]()
        control = self._channel.stream_stream("/affordant.v1.SkillService/Control", None, pb.ControlResponse.FromString)
        self._commands = control(iter(outbox.get, None))
        if self._over.is_set():
            self._commands.cancel()
        inbox.put(Connected(outbox.put))
        try:
            with self._plain_errors():
                for command in self._commands:
                    inbox.put(command)
                    if command.HasField("welcome"):
                        self.connected = True
                        self._settled.set()
        finally:
            inbox.put(Disconnected())
            outbox.put(None)
            if self.connected and not self._over.is_set():
                _log.info("%s is cut off from %s, and holds still", self.robot_id, self.address)
            self.connected = False

    def _finish(self, failure: Exception | None) -> None:
        if not self._over.is_set():
            self.failure = failure
            self._over.set()
            if failure and self._settled.is_set():
                _log.error("the controller of %s has ended: %s", self.robot_id, failure)
        self._driver.inbox.put(None)
        if self._commands is not None:
            self._commands.cancel()
        self._settled.set()


def _hello(robot_id: str, hardware: Hardware, seed: int, lockstep: bool, patience: float) -> pb.Hello:
    names, kinds = hardware.channels.get(ACTION, ()), hardware.action_kind
    kinds = [kinds] * len(names) if isinstance(kinds, str) else kinds
    if len(kinds) != len(names):
        raise AffordantError(f"`action_kind` has {len(kinds)} kinds, but `channels` names {len(names)} for {ACTION}")
    return pb.Hello(
        robot_id=robot_id,
        features=[Feature(name=name, channels=each) for name, each in hardware.channels.items() if name != ACTION],
        action=[ActionChannel(name=name, kind=encode_kind(kind)) for name, kind in zip(names, kinds, strict=True)],
        rate=hardware.rate,
        seed=seed,
        lockstep=lockstep,
        patience_seconds=patience,
    )
