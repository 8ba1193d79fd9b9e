"""The server's end of one robot's control stream."""

import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future

import grpc
import numpy as np
import torch
from affordant.v1 import skills_pb2 as pb

from ..client.tensors import decode_channels, decode_observation, encode
from ..core.errors import AffordantError
from ..core.features import ACTION, Channels, Observation
from .status import Refusal

REPORT_SECONDS = 30


class RobotLink:
    def __init__(self, hello: pb.Hello, channels: Channels) -> None:
        offered = decode_channels(hello.features)
        if not hello.robot_id:
            raise AffordantError("the stream must start with a hello that names the robot")
        for name, needed in channels.items():
            if offered.get(name) != list(needed):
                raise AffordantError(
                    f"the library needs {name} to be {list(needed)}, but the robot has {offered.get(name)}"
                )
        self.robot_id = hello.robot_id
        self.random = torch.Generator().manual_seed(hello.seed)
        self._shapes = {name: (len(names),) for name, names in channels.items() if name != ACTION}
        self._commands: queue.SimpleQueue[tuple[pb.ControlResponse, Future[pb.Report]] | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._state = threading.Lock()
        self._commands.put((pb.ControlResponse(), Future()))  # Tells the robot that it was accepted.

    def relay(self, requests: Iterator[pb.ControlRequest]) -> Iterator[pb.ControlResponse]:
        """Sends each command and collects its report, until either side closes."""
        waiting: list[Future[pb.Report]] = []
        try:
            for command, answer in iter(self._commands.get, None):
                waiting = [answer]
                if self._closed.is_set():
                    return
                yield command
                if (request := next(requests, None)) is None:
                    return
                waiting.pop().set_result(request.report)
        except grpc.RpcError:
            return  # The robot cancelled its stream.
        finally:
            self.close()
            while not self._commands.empty():
                if unsent := self._commands.get():
                    waiting.append(unsent[1])
            for answer in waiting:
                answer.set_exception(self._lost("disconnected"))

    def close(self) -> None:
        with self._state:
            self._closed.set()
            self._commands.put(None)

    def observe(self) -> tuple[Observation, str]:
        report = self._exchange(pb.ControlResponse())
        return self._observations(report, 1)[0], report.scene

    def act(self, actions: np.ndarray) -> list[Observation]:
        return self._observations(self._exchange(pb.ControlResponse(actions=encode(ACTION, actions))), len(actions))

    def _exchange(self, command: pb.ControlResponse) -> pb.Report:
        answer: Future[pb.Report] = Future()
        with self._state:
            if self._closed.is_set():
                raise self._lost("disconnected")
            self._commands.put((command, answer))
        try:
            return answer.result(REPORT_SECONDS)
        except TimeoutError:
            self.close()  # Else commands still queued would move the robot whenever it woke.
            raise self._lost(f"sent no report for {REPORT_SECONDS} s") from None

    def _observations(self, report: pb.Report, count: int) -> list[Observation]:
        if len(report.observations) != count:
            raise self._lost(f"reported {len(report.observations)} observations instead of {count}")
        observations = [decode_observation(message) for message in report.observations]
        for observation in observations:
            for name, shape in self._shapes.items():
                if (
                    name not in observation
                    or observation[name].shape != shape
                    or not np.isfinite(observation[name]).all()
                ):
                    raise self._lost(f"did not report {name} as {shape[0]} finite numbers")
        return [{name: observation[name] for name in self._shapes} for observation in observations]

    def _lost(self, what_happened: str) -> Refusal:
        return Refusal(grpc.StatusCode.ABORTED, f"the robot {self.robot_id!r} {what_happened}")
