"""One run of a skill on a robot. However it ends, the robot is halted first, and there is one result."""

import asyncio
import logging
from collections.abc import Callable

import grpc
import numpy as np
from affordant.v1 import control_pb2 as control
from affordant.v1 import skills_pb2 as pb

from ..client.skills import ending_name, verdict
from ..client.tensors import encode
from ..core.actions import UnsafeAction
from ..core.errors import AffordantError
from ..core.features import ACTION
from ..skills.library import Library, Thought
from ..skills.skill import Query, RecedingHorizon
from ..skills.values.adaptation import Outcome
from . import descriptions, metrics
from .inference import Inference
from .ledger import Record
from .logs import log
from .robot_link import RobotLink, Sighting, Ticket

_FAULTS = {control.FAULT_STOPPED: pb.ENDING_STOPPED, control.FAULT_UNSAFE_ACTION: pb.ENDING_UNSAFE_ACTION}


class _Ended(Exception):
    def __init__(self, ending: pb.Ending, message: str) -> None:
        self.ending, self.message = ending, message


class Execution:
    def __init__(
        self, request: pb.ExecuteSkillRequest, library: Library, link: RobotLink, inference: Inference
    ) -> None:
        self.id, self.skill, self._time_limit = request.execution_id, request.skill, request.time_limit_seconds
        self._library, self._link, self._inference = library, link, inference
        self._skill = descriptions.requested_skill(library, request)
        self._horizon = RecedingHorizon(self._skill, lockstep=link.hello.lockstep)
        self.record = Record[str, pb.ExecuteSkillResponse](request.skill)  # Recovery's name is empty.
        self.record.add(pb.ExecuteSkillResponse(feedback=pb.Feedback()))
        self._result = pb.ExecutionResult()
        self._halt: Ticket | None = None  # While the robot is halted.
        self._motion: asyncio.Task[None] | None = None
        self._ending: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._sent_up_to, self._begun = 0, False
        self._start: np.ndarray | None = None  # The affordances there, if its outcome is to be remembered.

    def start(self, on_end: Callable[[], None]) -> None:
        """`on_end` is called once the robot is free, just before the result."""
        self._on_end, self._motion = on_end, asyncio.create_task(self._run())
        if self._time_limit:
            overdue = f"it was not done within {self._time_limit:g} s"
            self._timer = asyncio.get_running_loop().call_later(self._time_limit, self.end, pb.ENDING_DEADLINE, overdue)
        metrics.moving.inc()
        log("skill started", robot=self._link.robot_id, execution=self.id, skill=self.skill or None)

    def end(self, ending: pb.Ending, message: str) -> None:
        """The first reason counts. The halt is on its way when this returns, whatever inference is doing."""
        if self._ending is None:
            self._result.ending, self._result.message = ending, message
            halt = self._halt or self._link.halt()
            for pending in filter(None, (self._motion, self._timer)):
                pending.cancel()
            self._ending = asyncio.create_task(self._conclude(halt))

    async def _run(self) -> None:
        try:
            await self._move()
        except _Ended as ended:
            self.end(ended.ending, ended.message)
        except UnsafeAction as error:
            self.end(pb.ENDING_UNSAFE_ACTION, str(error))
        except AffordantError as error:
            self.end(pb.ENDING_ROBOT_LOST if self._link.closed.done() else pb.ENDING_SERVER_FAULT, str(error))
        except Exception as error:
            log("failed", logging.ERROR, error, execution=self.id)
            self.end(pb.ENDING_SERVER_FAULT, "the server failed; its log has the cause")

    async def _move(self) -> None:
        seen, insist = await self._begin(0), False
        if self.skill and self._library.basis_count:
            assessed = await self._inference.run(self._library.assess_each, seen.observations[-1], urgent=True)
            self._start = assessed.stacked
        while True:
            step, limit = seen.report.step, self._horizon.limit
            if step < limit and (thought := await self._think(seen, insist)).chunk is not None:
                state = descriptions.state(self._library, seen.observations[-1])
                feedback = pb.Feedback(steps=step, achieved=thought.progress, state=state)
                self.record.add(pb.ExecuteSkillResponse(feedback=feedback))
                seen, insist = await self._play(thought.chunk, seen), False
            else:
                seen, insist = await self._begin(await self._verify()), True

    async def _play(self, predicted: np.ndarray, seen: Sighting) -> Sighting:
        step = seen.report.step
        actions, report_at = self._horizon.advance(step, predicted, seen.previous_action)
        self._sent_up_to = step + len(actions)
        last = self._sent_up_to == self._horizon.limit
        chunk = control.Chunk(first_step=step, actions=encode(ACTION, actions), report_at=report_at, last=last)
        return await self._hear(self._link.play(chunk))

    async def _verify(self) -> int:
        """The robot has moved since it seemed done, so it is judged again at rest. Returns the step to go on from."""
        self._halt = self._link.halt()
        seen = await self._hear(self._halt)
        if not self._library.has_detector(self._skill):
            raise _Ended(pb.ENDING_UNVERIFIED, "it ran to its step limit, and has no detector to say how it went")
        query = (self._skill, seen.observations[-1])
        if await self._inference.run(self._library.are_over, query, urgent=True):
            raise _Ended(pb.ENDING_SUCCEEDED, "its success detector fired")
        if seen.report.step >= self._horizon.limit:
            raise _Ended(pb.ENDING_STEP_LIMIT, f"it was not done within {self._horizon.limit} steps")
        self._result.starved += seen.report.starved
        return seen.report.step

    async def _begin(self, step: int) -> Sighting:
        begin = control.Begin(
            execution_id=self.id,
            features=descriptions.features(self._library),
            action=descriptions.action_channels(self._library),
            history=self._skill.history,
            step=step,
            skill=self.skill,
        )
        self._halt, self._begun = None, True
        return await self._hear(self._link.begin(begin))

    async def _hear(self, ticket: Ticket) -> Sighting:
        seen = await self._link.sighting(ticket, self._library, self._skill.history)
        report = seen.report
        if not self._result.steps <= report.step <= self._sent_up_to:
            known = f"{self._result.steps} to {self._sent_up_to}"
            self._link.close(f"reported step {report.step}, not one of {known}", grpc.StatusCode.INVALID_ARGUMENT)
            raise self._link.lost()
        self._result.steps = report.step
        if report.fault:
            raise _Ended(_FAULTS.get(report.fault, pb.ENDING_ROBOT_LOST), f"the robot halted: {report.message[:300]}")
        return seen

    async def _think(self, seen: Sighting, even_if_over: bool) -> Thought:
        query = Query(self._skill, seen.observations, self._link.random, even_if_over)
        return await self._inference.run(self._library.think, query, urgent=True)

    def _remember(self) -> None:
        """A try that failed while it waited for its actions says more of the network than of the robot."""
        succeeded = verdict(self._result)
        if self._start is not None and succeeded is not None and (succeeded or not self._result.starved):
            outcome = Outcome(self._library.index(self.skill), self._start, succeeded)
            self._link.experience.add(self._library, outcome)

    async def _conclude(self, halt: Ticket) -> None:
        result = self._result
        await asyncio.wait([halt], timeout=self._link.patience)
        if halt.done() and (report := halt.result()):
            result.halt_confirmed = True
            if self._begun:  # Else the report is of an earlier motion.
                result.steps, result.starved = report.step, result.starved + report.starved
            if (
                self._begun and self._link.hello.records
            ):  # Awaited, so that the label is in before anyone hears of the end.
                await asyncio.wait([self._link.conclude(verdict(result))], timeout=self._link.patience)
        else:
            self._link.close("did not confirm a halt")
        self._remember()
        metrics.moving.dec()
        metrics.starved.inc(result.starved)
        metrics.executions.labels(self.skill or "(recovery)", ending_name(result)).inc()
        facts = {"ending": ending_name(result), "reason": result.message, "steps": result.steps}
        log("skill ended", robot=self._link.robot_id, execution=self.id, halt_confirmed=result.halt_confirmed, **facts)
        self._on_end()
        self.record.add(pb.ExecuteSkillResponse(result=result), last=True)
