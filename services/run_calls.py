"""The planner service's calls about past runs."""

from asyncio import wrap_future

from affordant.v1 import planner_pb2 as pb

from .calls import Context
from .memory import Memory

_PAGE = 50


class RunCalls:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    async def ListRuns(self, request: pb.ListRunsRequest, context: Context) -> pb.ListRunsResponse:
        page = self._memory.ask(lambda runs: runs.latest(_PAGE, request.before))
        return pb.ListRunsResponse(runs=await wrap_future(page))

    async def GetRun(self, request: pb.GetRunRequest, context: Context) -> pb.GetRunResponse:
        return pb.GetRunResponse(run=await wrap_future(self._memory.ask(lambda runs: runs.get(request.id))))

    async def MarkRun(self, request: pb.MarkRunRequest, context: Context) -> pb.MarkRunResponse:
        await wrap_future(self._memory.ask(lambda runs: runs.mark(request.id, request.good)))
        return pb.MarkRunResponse()

    async def DeleteRun(self, request: pb.DeleteRunRequest, context: Context) -> pb.DeleteRunResponse:
        await wrap_future(self._memory.ask(lambda runs: runs.delete([request.id])))
        return pb.DeleteRunResponse()
