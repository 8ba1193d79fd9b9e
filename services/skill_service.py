"""The skill service. Of a robot it sees observations only."""

import asyncio
import math
from contextlib import suppress
from typing import Any

import grpc
from affordant.v1 import control_pb2 as control
from affordant.v1 import skills_pb2 as pb

from ..client.refusal import Refusal
from ..client.tensors import encode
from ..core.errors import AffordantError
from . import descriptions
from .calls import SHUTTING_DOWN, Context, check_name
from .execution import Execution
from .fleet import Fleet, Lease
from .inference import Inference
from .ledger import Ledger, Record
from .observations import read_observations
from .robot_link import REPORT_SECONDS, RobotLink
from .shelf import Shelf
from .stateless_calls import StatelessCalls

_KEPT_EXECUTIONS = 10_000
_CONFIRMATION_SECONDS = 1
_VIEW_QUALITY = 80
_CLOCK_SKEW_SECONDS = 0.05  # A caller cancels at its deadline, which is a little before ours.


class SkillService(StatelessCalls):
    def __init__(self, shelf: Shelf, inference: Inference) -> None:
        super().__init__(shelf, inference)
        self.draining = False
        """No new work is taken, but an owner may go on with what it has begun."""
        self._fleet = Fleet()
        self._executions = Ledger[str, pb.ExecuteSkillResponse](_KEPT_EXECUTIONS)

    @property
    def busy(self) -> bool:
        return not all(berth.free.is_set() for berth in self._fleet.berths.values())

    def interrupt(self) -> None:
        for berth in self._fleet.berths.values():
            berth.seize(pb.ENDING_SHUTDOWN, Refusal(grpc.StatusCode.UNAVAILABLE, SHUTTING_DOWN))

    def hang_up(self) -> None:
        for berth in self._fleet.berths.values():
            berth.link.close(f"was let go, as {SHUTTING_DOWN}", grpc.StatusCode.UNAVAILABLE)

    async def GetAffordances(self, request: pb.GetAffordancesRequest, context: Context) -> pb.GetAffordancesResponse:
        library = self._shelf.get(request.library_hash)
        if request.HasField("observation"):
            with self._inference.admission("observations"):
                (observation,) = await read_observations([request.observation], library, 1)
                return await self._affordances(library, observation, "")
        link = self._fleet[request.robot_id].link
        link.check_fits(library)
        seen = await link.observe(library)
        with self._inference.admission("robots' observations"):
            return await self._affordances(
                library, seen.observations[0], seen.report.scene, link.experience.recent(library)
            )

    async def Control(self, requests: Any, context: Context) -> None:
        library = self._shelf.get()
        try:
            first = await asyncio.wait_for(context.read(), REPORT_SECONDS)
        except TimeoutError:
            raise Refusal(grpc.StatusCode.DEADLINE_EXCEEDED, f"no hello came in {REPORT_SECONDS} s") from None
        if not (isinstance(first, control.ControlRequest) and first.HasField("hello")):
            raise AffordantError("the stream must start with a hello")
        self._check_open()
        link = RobotLink(first.hello)
        link.check_fits(library)
        with self._fleet.connected(link):
            for execution_id in link.hello.past_executions:
                self._settle(link.robot_id, execution_id, pb.ENDING_UNKNOWN, "it began, but its result is lost")
            welcome = asyncio.create_task(self._welcome(link))
            del library  # A reload must be able to free it.
            try:
                await link.serve(context)
            finally:
                welcome.cancel()

    async def ListRobots(self, request: pb.ListRobotsRequest, context: Context) -> pb.ListRobotsResponse:
        robots = [
            pb.Robot(
                robot_id=robot_id,
                owner=berth.lease.owner if berth.lease else "",
                execution_id=berth.latest_id,
                moving=berth.execution is not None,
                stopped=self._fleet.is_stopped(robot_id),
            )
            for robot_id, berth in self._fleet.berths.items()
        ]
        return pb.ListRobotsResponse(robots=robots)

    async def GetView(self, request: pb.GetViewRequest, context: Context) -> pb.GetViewResponse:
        link = self._fleet[request.robot_id].link
        library = self._shelf.get()
        seen = await link.glimpse(library)
        pictures = [
            await asyncio.to_thread(encode, name, seen[name], _VIEW_QUALITY) for name in library.manifest.cameras
        ]
        return pb.GetViewResponse(state=descriptions.state(library, seen), pictures=pictures, library_hash=library.hash)

    async def ClaimRobot(self, request: pb.ClaimRobotRequest, context: Context) -> None:
        check_name("owner", request.owner)
        await self._fleet.handover(request.robot_id)
        self._check_open()
        lease, berth = Lease(request.owner, self._shelf.get()), self._fleet.available(request.robot_id)
        with berth.leased(lease):
            await context.write(pb.ClaimRobotResponse(lease=lease.secret, listing=descriptions.listing(lease.library)))
            reason = await lease.revoked
        raise Refusal(reason.code, str(reason))

    async def ExecuteSkill(self, request: pb.ExecuteSkillRequest, context: Context) -> None:
        key = _key(request)
        if not 0 <= request.time_limit_seconds < math.inf:
            raise AffordantError("time_limit_seconds must be zero or a finite number above it")
        if key not in self._executions and not request.lease:
            await self._fleet.handover(request.robot_id)
        record = self._executions.get(key) or self._start(request)
        if record.request not in (None, request.skill):
            problem = f"the execution {request.execution_id!r} was of {record.request or 'recovery'!r}"
            raise Refusal(grpc.StatusCode.ALREADY_EXISTS, problem)
        await record.follow(context.write, lambda: self._abandon(key, context))

    async def GetExecution(self, request: pb.GetExecutionRequest, context: Context) -> pb.GetExecutionResponse:
        if (record := self._executions.get(_key(request))) is None:
            problem = f"no execution {request.execution_id!r} of the robot {request.robot_id!r} is known"
            raise Refusal(grpc.StatusCode.NOT_FOUND, problem)
        return pb.GetExecutionResponse(latest=record.latest)

    async def CancelExecution(self, request: pb.CancelExecutionRequest, context: Context) -> pb.CancelExecutionResponse:
        key = _key(request)
        self._interrupt(key, pb.ENDING_CANCELLED, "it was cancelled")
        record = self._settle(*key, pb.ENDING_CANCELLED, "it was cancelled before it was asked for")
        await record.end()
        return pb.CancelExecutionResponse(result=record.latest.result)

    async def FinishExecution(self, request: pb.FinishExecutionRequest, context: Context) -> pb.FinishExecutionResponse:
        execution = self._fleet[request.robot_id].execution
        if not (execution and execution.skill and request.skill in ("", execution.skill)):
            problem = f"the robot {request.robot_id!r} is not running {request.skill[:200] or 'a skill'}"
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, problem)
        ending, word = (pb.ENDING_CONFIRMED, "is done") if request.succeeded else (pb.ENDING_REJECTED, "has failed")
        execution.end(ending, f"an operator said that it {word}")
        await execution.record.end()
        return pb.FinishExecutionResponse(skill=execution.skill, result=execution.record.latest.result)

    async def StopRobot(self, request: pb.StopRobotRequest, context: Context) -> pb.StopRobotResponse:
        if halts := self._fleet.stop(request.robot_id):
            await asyncio.wait(halts.values(), timeout=_CONFIRMATION_SECONDS)
        confirmed = [name for name, halt in halts.items() if halt.done() and halt.result()]
        unconfirmed = [name for name in halts or filter(None, [request.robot_id]) if name not in confirmed]
        return pb.StopRobotResponse(confirmed=confirmed, unconfirmed=unconfirmed)

    async def ReleaseStop(self, request: pb.ReleaseStopRequest, context: Context) -> pb.ReleaseStopResponse:
        if not request.all:
            check_name("robot_id, unless `all` is given,", request.robot_id)
        self._fleet.release(request.robot_id)
        return pb.ReleaseStopResponse()

    async def ReloadLibrary(self, request: pb.ReloadLibraryRequest, context: Context) -> pb.ReloadLibraryResponse:
        return pb.ReloadLibraryResponse(library_hash=(await asyncio.to_thread(self._shelf.load)).hash)

    async def _welcome(self, link: RobotLink) -> None:
        with suppress(Refusal):  # The link has closed, and says why.
            await link.observe(self._shelf.get())
            link.tell(welcome=control.Welcome())

    def _start(self, request: pb.ExecuteSkillRequest) -> Record[str, pb.ExecuteSkillResponse]:
        if not request.lease:
            self._check_open()
        library, berth = self._shelf.get(), self._fleet.available(request.robot_id, request.lease)
        library = berth.lease.library if berth.lease else library
        berth.link.check_fits(library)
        execution = Execution(request, library, berth.link, self._inference)
        berth.start(execution)
        return self._executions.enter(request.robot_id, request.execution_id, execution.record)

    def _settle(
        self, robot_id: str, execution_id: str, ending: pb.Ending, message: str
    ) -> Record[str, pb.ExecuteSkillResponse]:
        result = pb.ExecutionResult(ending=ending, message=message)
        return self._executions.settle(robot_id, execution_id, pb.ExecuteSkillResponse(result=result))

    def _abandon(self, key: tuple[str, str], context: Context) -> None:
        remaining = context.time_remaining()
        if remaining is not None and remaining < _CLOCK_SKEW_SECONDS:
            self._interrupt(key, pb.ENDING_DEADLINE, "its call's deadline passed")
        else:
            self._interrupt(key, pb.ENDING_CANCELLED, "its caller went away")

    def _interrupt(self, key: tuple[str, str], ending: pb.Ending, message: str) -> None:
        if (berth := self._fleet.berths.get(key[0])) and berth.execution and berth.execution.id == key[1]:
            berth.execution.end(ending, message)

    def _check_open(self) -> None:
        if self.draining:
            raise Refusal(grpc.StatusCode.UNAVAILABLE, SHUTTING_DOWN)


def _key(request: pb.ExecuteSkillRequest | pb.GetExecutionRequest | pb.CancelExecutionRequest) -> tuple[str, str]:
    check_name("robot_id", request.robot_id)
    check_name("execution_id", request.execution_id)
    return request.robot_id, request.execution_id
