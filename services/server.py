"""One port with the skill service, the planner service or both, and with health and reflection."""

import asyncio
import tempfile
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import grpc
from affordant.v1.planner_pb2_grpc import add_PlannerServiceServicer_to_server
from affordant.v1.skills_pb2 import ListSkillsResponse
from affordant.v1.skills_pb2_grpc import add_SkillServiceServicer_to_server
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from ..client import SkillClient
from ..client.connection import OPTIONS
from ..client.refusal import Refusal
from ..skills.library import Library
from .calls import Gate
from .endpoint import Endpoint
from .inference import Inference
from .logs import log
from .shelf import Shelf
from .skill_service import SkillService

if TYPE_CHECKING:
    from .planner_service import LoadPlanner, PlannerService
    from .runs import Runs
    from .task_run import Describe

SKILLS, PLANNER, WHOLE = "affordant.v1.SkillService", "affordant.v1.PlannerService", ""

_FAREWELL_SECONDS = 2  # For halts to be confirmed and results to be sent, and again for the last calls.
_POLL_SECONDS = 0.01


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """One for the process: gRPC's asyncio poller does not take well to several."""
    loop = asyncio.new_event_loop()
    # Never undone. Else whichever thread frees the last server closes the poller's socket while this loop reads it.
    loop.call_soon(grpc.aio.init_grpc_aio)  # pyright: ignore[reportAttributeAccessIssue]
    threading.Thread(target=loop.run_forever, name="server", daemon=True).start()
    return loop


def _on_loop[Result](job: Coroutine[Any, Any, Result]) -> Result:
    return asyncio.run_coroutine_threadsafe(job, _event_loop()).result()


@contextmanager
def serving(
    skills: Callable[[], Library] | SkillClient,
    load_planner: LoadPlanner | None = None,
    endpoint: Endpoint | None = None,
    runs: Runs | None = None,
    describe: Describe | None = None,
) -> Iterator[Server]:
    """Yields a server once it is warm. Until then it listens, and its health says that it is not ready.

    `skills` loads the library, at the start and at each reload, or else is a client of another host's skill server.
    The planner keeps its tasks in `runs`, and has `describe` put each scene in words.
    Leaving halts every robot at once; `Server.drain` first lets them finish.
    """
    with ExitStack() as cleanup:
        server = Server(cleanup, runs, describe)
        _on_loop(server._open(skills, load_planner, endpoint or Endpoint()))
        try:
            server._warm_up()
            yield server
        finally:
            _on_loop(server._close())


class Server:
    address: str

    def __init__(self, cleanup: ExitStack, runs: Runs | None, describe: Describe | None) -> None:
        self._cleanup, self._runs, self._describe = cleanup, runs, describe
        self._services: dict[str, SkillService | PlannerService] = {}
        self._listeners: list[grpc.aio.Server] = []
        self._shelf: Shelf | None = None
        self._planner: PlannerService | None = None

    def reload(self) -> None:
        """Reads the library again, if this server has one."""
        if self._shelf:
            self._shelf.load()

    @property
    def skills(self) -> SkillClient:
        """A client for this process's own use, which needs no credentials."""
        return self._skill_client

    def drain(self, seconds: float) -> None:
        """Stops being ready, takes no new work, and waits up to `seconds` for the tasks and skills that are running."""
        log("draining", seconds=seconds)
        _on_loop(self._drain(seconds))

    async def _open(
        self, skills: Callable[[], Library] | SkillClient, load_planner: LoadPlanner | None, endpoint: Endpoint
    ) -> None:
        public = self._listener(endpoint.credentials and endpoint.credentials.token)
        self.address = endpoint.listen(public)
        if not isinstance(skills, SkillClient):
            self._shelf = shelf = Shelf(skills)
            inference = Inference(lambda: shelf.is_small)
            self._cleanup.callback(inference.close)
            self._services[SKILLS] = SkillService(self._shelf, inference)
            add_SkillServiceServicer_to_server(self._services[SKILLS], public)
            own_address = self._private_address() if endpoint.credentials else self.address
            skills = self._cleanup.enter_context(SkillClient(own_address))
        self._skill_client = skills
        if load_planner:
            from .memory import Memory
            from .planner_service import PlannerService  # Seconds of imports, which a skill server is spared.

            memory = self._cleanup.enter_context(closing(Memory(self._runs)))
            self._planner = PlannerService(load_planner, skills, memory, self._describe)
            self._services[PLANNER] = self._planner
            add_PlannerServiceServicer_to_server(self._services[PLANNER], public)
        self._health: Any = health.aio.HealthServicer()  # pyright: ignore[reportAttributeAccessIssue]
        for name in (WHOLE, *self._services):
            await self._health.set(name, health_pb2.HealthCheckResponse.NOT_SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, public)
        reflection.enable_server_reflection((*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME), public)
        for listener in self._listeners:
            await listener.start()
        log("listening", address=self.address, tls=bool(endpoint.credentials))

    def _listener(self, token: str | None) -> grpc.aio.Server:
        self._listeners.append(grpc.aio.server(interceptors=[Gate(token)], options=OPTIONS))
        return self._listeners[-1]

    def _private_address(self) -> str:
        """Where this process, which has no client's credentials, reaches its skills. Only our user can."""
        address = f"unix:{self._cleanup.enter_context(tempfile.TemporaryDirectory())}/skills"
        private = self._listener(None)
        private.add_insecure_port(address)
        add_SkillServiceServicer_to_server(self._services[SKILLS], private)
        return address

    def _warm_up(self) -> None:
        if self._shelf:
            self._shelf.load()
            self._declare_ready(SKILLS)
        if self._planner:
            self._planner.prepare(self._listing())
            self._declare_ready(PLANNER)
        self._declare_ready(WHOLE)
        log("ready", address=self.address)

    def _listing(self) -> ListSkillsResponse:
        """Hosts start in any order, so this waits for the skill server."""
        while True:
            try:
                return self._skill_client.list_skills()
            except Refusal as refusal:
                if refusal.code != grpc.StatusCode.UNAVAILABLE:
                    raise
                log("waiting for the skill server", reason=str(refusal))
                time.sleep(2)

    def _declare_ready(self, name: str) -> None:
        _on_loop(self._health.set(name, health_pb2.HealthCheckResponse.SERVING))

    async def _drain(self, seconds: float) -> None:
        for service in self._services.values():
            service.draining = True
        await self._health.enter_graceful_shutdown()
        deadline = time.monotonic() + seconds
        while any(service.busy for service in self._services.values()) and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)

    async def _close(self) -> None:
        await self._drain(0)
        for service in self._services.values():
            service.interrupt()
        await self._drain(_FAREWELL_SECONDS)
        for service in self._services.values():
            service.hang_up()
        for listener in self._listeners:
            await listener.stop(_FAREWELL_SECONDS)
        log("closed")
