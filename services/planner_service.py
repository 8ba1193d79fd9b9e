"""The planner service. It reaches robots through a skill server, like any other client."""

import asyncio
import threading
import uuid
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import lru_cache

import grpc
from affordant.v1 import planner_pb2 as pb
from affordant.v1.skills_pb2 import ListSkillsResponse

from ..client import SkillClient
from ..client.refusal import Refusal
from ..core.errors import AffordantError, unknown
from ..core.requests import check_request, check_scene
from ..core.skill_info import SkillInfo
from ..planner.events import CANCELLED, Result
from ..planner.planner import Planner
from ..planner.ranking import MOST_OPTIONS, Choice
from .calls import SHUTTING_DOWN, Context, check_count, check_name
from .ledger import Ledger
from .memory import Memory
from .remote_robot import skill_infos
from .run_calls import RunCalls
from .task_run import Describe, TaskRecord, TaskRun, event_message

LoadPlanner = Callable[[str, Sequence[SkillInfo]], Planner]
"""From a library's name and skills. It is called again if a reload changes them."""

MOST_TASKS = 32
_MOST_RANKINGS = 8
_MOST_ANSWERS = 100
_KEPT_TASKS = 1000


class PlannerService(RunCalls):
    def __init__(
        self, load_planner: LoadPlanner, skills: SkillClient, memory: Memory, describe: Describe | None
    ) -> None:
        super().__init__(memory)
        self.draining, self._describe = False, describe
        self._load, self._loading, self._skills = lru_cache(maxsize=2)(load_planner), threading.Lock(), skills
        self._latest: Planner | None = None
        self._threads = ThreadPoolExecutor(MOST_TASKS + _MOST_RANKINGS, "planner")
        self._runs: set[TaskRun] = set()  # Those that hold a thread, though some may have ended for their callers.
        self._rankings = 0
        self._tasks = Ledger[pb.RunTaskRequest, pb.RunTaskResponse](_KEPT_TASKS)

    @property
    def busy(self) -> bool:
        return any(not run.record.ended for run in self._runs)

    def interrupt(self) -> None:
        for run in self._runs:
            run.interrupt(Result("failed", SHUTTING_DOWN))

    def hang_up(self) -> None:
        self._threads.shutdown(wait=False)

    def prepare(self, listing: ListSkillsResponse) -> Planner:
        """The planner for a library. Slow the first time, so not on the event loop."""
        with self._loading:
            self._latest = self._load(listing.library, tuple(skill_infos(listing)))
            return self._latest

    async def RunTask(self, request: pb.RunTaskRequest, context: Context) -> None:
        request.task_id = request.task_id or uuid.uuid4().hex
        await self._follow(request, context.write)

    async def AnswerQuestion(self, request: pb.AnswerQuestionRequest, context: Context) -> None:
        check_name("task_id", request.task_id)
        asked = self._tasks.get((request.robot_id, request.task_id))
        if asked is None or asked.request is None:
            raise Refusal(grpc.StatusCode.NOT_FOUND, f"no task {request.task_id!r} of that robot is known")
        if not asked.result or (question := asked.result.result).outcome != pb.OUTCOME_NEEDS_ANSWER:
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, f"the task {request.task_id!r} asked nothing")
        again = pb.RunTaskRequest()
        again.CopyFrom(asked.request)
        again.task_id = uuid.uuid5(uuid.NAMESPACE_OID, request.task_id).hex  # So that a repeated answer moves nothing.
        if question.permission:
            if not request.HasField("permit"):
                raise AffordantError(f"the question is whether to permit {question.permission!r}; give `permit`")
            if request.permit:
                again.permitted.append(question.permission)
            else:
                self._settle(again.robot_id, again.task_id)
        elif request.choice in question.choices:
            again.answers.append(request.choice)
        else:
            raise unknown("choice", request.choice, question.choices)
        await self._follow(again, lambda event: context.write(pb.AnswerQuestionResponse(event=event)))

    async def CancelTask(self, request: pb.CancelTaskRequest, context: Context) -> pb.CancelTaskResponse:
        check_name("robot_id", request.robot_id)
        runs = [
            run
            for run in self._runs
            if run.request.robot_id == request.robot_id
            and request.task_id in ("", run.request.task_id)
            and not run.record.ended
        ]
        for run in runs:
            run.interrupt()
        if request.task_id:
            check_name("task_id", request.task_id)
            self._settle(request.robot_id, request.task_id)
        return pb.CancelTaskResponse(cancelled=bool(runs))

    async def RankOptions(self, request: pb.RankOptionsRequest, context: Context) -> pb.RankOptionsResponse:
        planner = self._ready()
        check_count("options", len(request.options), 1, MOST_OPTIONS)  # Before the event loop has to read them.
        options = [(option.text, option.can if option.HasField("can") else 1.0) for option in request.options]
        choice = Choice(request.request, options, request.steps, request.scene)
        if self._rankings >= _MOST_RANKINGS:
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"{_MOST_RANKINGS} rankings are already waiting")
        self._rankings += 1
        ranking = asyncio.get_running_loop().run_in_executor(self._threads, planner.rank, choice)
        ranking.add_done_callback(self._ranked)
        ranked = await asyncio.shield(ranking)  # Its thread is taken until it ends, whether or not anyone waits.
        return pb.RankOptionsResponse(options=[pb.RankedOption(**asdict(each)) for each in ranked])

    async def _follow(self, request: pb.RunTaskRequest, send: Callable[[pb.RunTaskResponse], Awaitable[None]]) -> None:
        check_name("robot_id", request.robot_id)
        check_name("task_id", request.task_id)
        record = self._tasks.get((request.robot_id, request.task_id)) or self._start(request)
        if record.request not in (None, request):
            problem = f"the task {request.task_id!r} was another request, or took another answer"
            raise Refusal(grpc.StatusCode.ALREADY_EXISTS, problem)
        await record.follow(send, lambda: next(run for run in self._runs if run.record is record).interrupt())

    def _start(self, request: pb.RunTaskRequest) -> TaskRecord:
        check_request(request.request)
        check_scene(request.scene)
        check_count("answers and permissions", len(request.answers) + len(request.permitted), 0, _MOST_ANSWERS)
        self._ready()
        if self.draining:
            raise Refusal(grpc.StatusCode.UNAVAILABLE, SHUTTING_DOWN)
        if len(self._runs) >= MOST_TASKS:
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"{MOST_TASKS} tasks are already running")
        run, key = TaskRun(request, self._memory), (request.robot_id, request.task_id)

        def finished(work: asyncio.Future[Result]) -> None:
            self._runs.remove(run)
            if not run.conclude(work):
                self._tasks.pop(key, None)

        self._runs.add(run)
        loop = asyncio.get_running_loop()
        work = loop.run_in_executor(
            self._threads, run.work, self._skills, lambda robot: self.prepare(robot.listing), self._describe
        )
        work.add_done_callback(finished)
        return self._tasks.enter(*key, run.record)

    def _settle(self, robot_id: str, task_id: str) -> None:
        self._tasks.settle(robot_id, task_id, event_message(CANCELLED, task_id))

    def _ranked(self, _: object) -> None:
        self._rankings -= 1

    def _ready(self) -> Planner:
        if self._latest is None:
            raise Refusal(grpc.StatusCode.UNAVAILABLE, "the planner is still warming up")
        return self._latest
