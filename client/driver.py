"""The one thread that touches the hardware. It obeys commands first, and keeps the beat between them."""

import queue
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from affordant.v1 import control_pb2 as pb
from affordant.v1.features_pb2 import Feature

from ..core.actions import UnsafeAction
from ..core.features import Observation
from .hardware import Hardware
from .motion import Motion, Timing, TooLate, sense
from .splicing import spliced
from .tape import Tape
from .tensors import observation_pieces

MOST_PAST_EXECUTIONS = 100

Send = Callable[[bytes], None]
"""Takes a serialised ControlRequest."""


@dataclass(frozen=True)
class Connected:
    send: Send


class Disconnected:
    pass


class HaltedHere:
    pass


class Driver:
    def __init__(
        self, hardware: Hardware, hello: pb.Hello, timing: Timing, jpeg_quality: int | None, tape: Tape | None
    ) -> None:
        self.inbox: queue.SimpleQueue[pb.ControlResponse | Connected | Disconnected | HaltedHere | None]
        self.inbox = queue.SimpleQueue()
        """Everything that it acts on, in order. `None` ends it."""
        self.halted = False
        """Once set, from any thread, no motion begins or goes on."""
        self.stopped = False
        """Under the server's latched stop."""
        self._hardware, self._hello, self._timing, self._jpeg_quality = hardware, hello, timing, jpeg_quality
        self._tape = tape
        self._write: Send = lambda _: None
        self._features: Sequence[Feature] = ()
        self._executions = deque[str](maxlen=MOST_PAST_EXECUTIONS)
        self._motion: Motion | None = None
        self._ended = pb.Report()  # How the last motion stood at its end.
        self._due = self._heard = self._spoke = 0.0

    def run(self) -> None:
        try:
            while self._turn():
                pass
        finally:
            try:
                self._end()  # Even if the hardware has just failed: a velocity must not be left running.
            finally:
                if self._tape:
                    self._tape.close()

    def _turn(self) -> bool:
        try:
            try:
                message = self.inbox.get(timeout=self._idle_seconds())
            except queue.Empty:
                self._keep_time()
                return True
            if message is not None:
                self._handle(message)
            return message is not None
        except (UnsafeAction, TooLate) as error:
            self._give_up(pb.FAULT_UNSAFE_ACTION if isinstance(error, UnsafeAction) else pb.FAULT_TIMING, str(error))
            return True

    def _idle_seconds(self) -> float | None:
        if self._motion is None:
            return None
        if self._timing.lockstep:
            return 0 if self._motion.busy else None
        if self._motion.looked:
            return 0
        return max(min(self._due, self._spoke + self._timing.patience / 4) - time.monotonic(), 0)

    def _keep_time(self) -> None:
        if (motion := self._motion) is None or self.halted:
            return
        now, patience, period = time.monotonic(), self._timing.patience, 1 / self._hello.rate
        if self._timing.lockstep:
            return motion.act() if motion.looked else motion.look()
        if now - self._heard > patience:
            raise TooLate(f"nothing came from the server for {patience:g} s")
        self._check_own_silence(spoke := self._spoke)
        if motion.looked:
            motion.act()
        elif now >= self._due:
            self._due = max(self._due + period, now + period / 2)  # A late tick is not made up for by a burst.
            motion.look()
        self._check_own_silence(spoke)
        # From this thread, so that hardware that hangs loses its heartbeat.
        if now - self._spoke >= patience / 4:
            self._send(pb.ControlRequest(heartbeat=pb.Heartbeat()).SerializeToString())

    def _check_own_silence(self, since: float) -> None:
        """By then the server has given up. Its halt may never come, and its older messages would pass for new."""
        if time.monotonic() - since > self._timing.patience:
            raise TooLate(f"its own controller or hardware stalled for more than {self._timing.patience:g} s")

    def _handle(self, message: pb.ControlResponse | Connected | Disconnected | HaltedHere) -> None:
        match message:
            case Connected():
                # A server that has restarted knows nothing of these.
                hello = pb.Hello(stopped=self.stopped, past_executions=self._executions)
                hello.MergeFrom(self._hello)
                self._write = message.send
                self._send(pb.ControlRequest(hello=hello).SerializeToString())
            case Disconnected():
                self._end()
            case HaltedHere():
                self._give_up(pb.FAULT_STOPPED, "its own controller halted it")
            case _:
                self._heard = time.monotonic()
                self._obey(message)

    def _obey(self, message: pb.ControlResponse) -> None:
        match message.WhichOneof("command"):
            case "halt":
                self._end()
                self.stopped |= message.halt.latch
                self._report_now(message.ticket)
            case "ended":
                if self._tape:
                    self._tape.end(message.ended.succeeded if message.ended.HasField("succeeded") else None)
                self._report_now(message.ticket)
            case "release":
                self.stopped = False
            case "observe":
                self._features = list(message.observe.features)
                self._report_now(message.ticket, self._hardware.describe())
            case "begin":
                self._begin(message.ticket, message.begin)
            case "chunk" if self._motion:
                self._motion.accept(message.ticket, message.chunk)
            case "chunk":
                self._report_now(message.ticket)  # Tells the server of the fault that ended the motion.

    def _begin(self, ticket: int, begin: pb.Begin) -> None:
        self._end()
        self._features, self._ended = list(begin.features), pb.Report(step=begin.step)
        if self.halted or self.stopped:
            self._ended.fault, self._ended.message = pb.FAULT_STOPPED, "its own controller holds it stopped"
            return self._report_now(ticket)
        if begin.execution_id not in self._executions:
            self._executions.append(begin.execution_id)
        if self._tape:
            self._tape.begin(begin.execution_id, begin.skill)
        self._motion = Motion(begin, self._hardware, self._timing, self._report, self._tape)
        self._due = time.monotonic()
        self._motion.ask(ticket)

    def _give_up(self, fault: pb.Fault, reason: str) -> None:
        if motion := self._motion:
            self._end()
            self._ended.fault, self._ended.message = fault, reason
            self._report_now(motion.ticket)

    def _end(self) -> None:
        if motion := self._motion:
            self._ended, self._motion = self._standing(), None
            motion.hold()

    def _standing(self) -> pb.Report:
        if self._motion is None:
            return self._ended
        playback = self._motion.playback
        previous = playback.previous.tolist() if playback.moved else ()
        return pb.Report(step=playback.step, previous_action=previous, starved=self._motion.starved)

    def _report_now(self, ticket: int, scene: str = "") -> None:
        if ticket:
            self._report(ticket, [sense(self._hardware, self._features, self._tape)], scene)

    def _report(self, ticket: int, observations: Sequence[Observation], scene: str = "") -> None:
        report = pb.Report(ticket=ticket, scene=scene)
        report.MergeFrom(self._standing())
        pieces = spliced(
            report, "observations", [observation_pieces(each, self._jpeg_quality) for each in observations]
        )
        self._send(b"".join(spliced(pb.ControlRequest(), "report", [pieces])))

    def _send(self, request: bytes) -> None:
        self._spoke = time.monotonic()
        self._write(request)
