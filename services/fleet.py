"""The connected robots: who owns each, what it is doing, and whether it may move."""

import asyncio
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import grpc
from affordant.v1 import control_pb2 as control
from affordant.v1 import skills_pb2 as pb

from ..client.refusal import Refusal
from ..skills.library import Library
from . import metrics
from .calls import check_name
from .execution import Execution
from .inference import MOST_ROBOTS
from .logs import log
from .robot_link import RobotLink, Ticket

_HANDOVER_SECONDS = 0.5  # A call that has just ended on the client may still be winding down here.
_MOST_STOPPED_NAMES = 10_000


@dataclass
class Lease:
    owner: str
    library: Library
    secret: str = field(default_factory=secrets.token_hex)
    revoked: asyncio.Future[Refusal] = field(default_factory=asyncio.Future)


class Berth:
    """One connected robot."""

    def __init__(self, link: RobotLink) -> None:
        self.link, self.latest_id = link, ""
        self.lease: Lease | None = None
        self.execution: Execution | None = None
        self.free = asyncio.Event()
        self.free.set()

    def start(self, execution: Execution) -> None:
        def on_end() -> None:
            self.execution = None
            self._update()

        self.execution, self.latest_id = execution, execution.id
        self._update()
        execution.start(on_end)

    @contextmanager
    def leased(self, lease: Lease) -> Iterator[None]:
        self.lease = lease
        self._update()
        try:
            yield
        finally:
            if self.lease is lease:
                self.seize(pb.ENDING_CANCELLED, Refusal(grpc.StatusCode.CANCELLED, "its owner let go of the robot"))

    def seize(self, ending: pb.Ending, reason: Refusal) -> None:
        """Ends its skill and its lease, so that no plan made earlier can move it later."""
        if self.execution:
            self.execution.end(ending, str(reason))
        if self.lease and not self.lease.revoked.done():
            self.lease.revoked.set_result(reason)
        self.lease = None
        self._update()

    def _update(self) -> None:
        (self.free.clear if self.lease or self.execution else self.free.set)()


class Fleet:
    def __init__(self) -> None:
        self.berths: dict[str, Berth] = {}
        self._stopped: set[str] = set()  # By name, so that a stop outlasts a connection.
        self._all_stopped = False

    def __getitem__(self, robot_id: str) -> Berth:
        check_name("robot_id", robot_id)
        if robot_id not in self.berths:
            raise Refusal(grpc.StatusCode.NOT_FOUND, f"no robot named {robot_id!r} is connected")
        return self.berths[robot_id]

    @contextmanager
    def connected(self, link: RobotLink) -> Iterator[None]:
        robot_id = link.robot_id
        if robot_id in self.berths:
            raise Refusal(grpc.StatusCode.ALREADY_EXISTS, f"the robot {robot_id!r} is already connected")
        if len(self.berths) >= MOST_ROBOTS:
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"a server takes at most {MOST_ROBOTS} robots")
        berth = self.berths[robot_id] = Berth(link)
        if link.hello.stopped:
            self._stopped.add(robot_id)
        if self.is_stopped(robot_id):
            link.tell(halt=control.Halt(latch=True))
        log("robot connected", robot=robot_id, lockstep=link.hello.lockstep)
        try:
            with metrics.robots.track_inprogress():
                yield
        finally:
            del self.berths[robot_id]
            link.close("disconnected")
            berth.seize(pb.ENDING_ROBOT_LOST, link.lost())
            log("robot gone", robot=robot_id, reason=str(link.lost()))

    async def handover(self, robot_id: str) -> None:
        if (berth := self.berths.get(robot_id)) and not berth.free.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(berth.free.wait(), _HANDOVER_SECONDS)

    def available(self, robot_id: str, secret: str = "") -> Berth:
        """The robot, if the holder of the lease `secret`, or of none, may move it now."""
        berth = self[robot_id]
        if self.is_stopped(robot_id):
            problem = "is under a latched stop; release it first"
        elif secret and not (berth.lease and berth.lease.secret == secret):
            problem = "is no longer yours: it was stopped, reconnected or let go"
        elif berth.lease and not secret:
            problem = f"is owned by {berth.lease.owner}"
        elif berth.execution:
            problem = "is running another skill"
        else:
            return berth
        raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, f"the robot {robot_id!r} {problem}")

    def is_stopped(self, robot_id: str) -> bool:
        return self._all_stopped or robot_id in self._stopped

    def stop(self, robot_id: str) -> dict[str, Ticket]:
        """Of one robot, or of all for an empty id. Every halt is on its way when this returns."""
        if robot_id:
            check_name("robot_id", robot_id)
            if robot_id not in self.berths and len(self._stopped) >= _MOST_STOPPED_NAMES:
                raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"{_MOST_STOPPED_NAMES} names are stopped already")
            self._stopped.add(robot_id)
        else:
            self._all_stopped = True
        halts = {}
        for name, berth in self._named(robot_id).items():
            halts[name] = berth.link.halt(latch=True)
            berth.seize(pb.ENDING_STOPPED, Refusal(grpc.StatusCode.CANCELLED, f"the robot {name!r} was stopped"))
        metrics.stops.inc()
        log("stopped", logging.WARNING, robot=robot_id or None)
        return halts

    def release(self, robot_id: str) -> None:
        """Of one robot, or of all for an empty id."""
        if not robot_id:
            self._all_stopped = False
            self._stopped.clear()
        elif self._all_stopped:
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, "every robot was stopped, so all are released together")
        elif robot_id not in self._stopped and robot_id not in self.berths:
            raise Refusal(grpc.StatusCode.NOT_FOUND, f"no robot named {robot_id!r} is stopped or connected")
        self._stopped.discard(robot_id)
        for berth in self._named(robot_id).values():
            berth.link.tell(release=control.Release())
        log("released", robot=robot_id or None)

    def _named(self, robot_id: str) -> dict[str, Berth]:
        return {name: berth for name, berth in self.berths.items() if robot_id in ("", name)}
