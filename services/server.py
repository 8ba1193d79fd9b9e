"""One port with the skill service, the planner service, health and reflection."""

import ipaddress
import os
import socket
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from affordant.v1.planner_pb2_grpc import add_PlannerServiceServicer_to_server
from affordant.v1.skills_pb2_grpc import add_SkillServiceServicer_to_server
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from ..client import SkillClient
from ..client.connection import OPTIONS
from ..core.errors import AffordantError
from ..core.skill_info import SkillInfo
from ..planner.planner import Planner
from ..skills.library import Library
from .planner_service import PlannerService
from .remote_robot import skill_infos
from .roster import MOST_ROBOTS
from .skill_service import SkillService

_THREADS = 4 * MOST_ROBOTS  # A robot holds one each for its stream, its task and its skill.


@contextmanager
def serving(
    library: Library,
    load_planner: Callable[[Sequence[SkillInfo]], Planner] | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
) -> Iterator[str]:
    """Serves, already warm, at the address that it yields. Port 0 takes any free one.

    `load_planner` is called once the port is ours, so a busy port is reported at once. Without it, there is no planner.
    """
    server = grpc.server(ThreadPoolExecutor(_THREADS), options=OPTIONS, maximum_concurrent_rpcs=_THREADS)
    address = _bind(server, host, port)
    with SkillClient(address) as skills:
        library.warm_up()
        skill_service, services = SkillService(library), ["affordant.v1.SkillService"]
        add_SkillServiceServicer_to_server(skill_service, server)
        if load_planner:
            planner = load_planner(skill_infos(skill_service.listing()))
            add_PlannerServiceServicer_to_server(PlannerService(planner, skills), server)
            services.append("affordant.v1.PlannerService")
        status: Any = health.HealthServicer()
        for name in services:
            status.set(name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(status, server)
        reflection.enable_server_reflection((*services, health.SERVICE_NAME, reflection.SERVICE_NAME), server)
        server.start()
        try:
            yield address
        finally:
            server.stop(None).wait()  # Cancels every call, which stops every robot.


def _bind(server: grpc.Server, host: str, port: int) -> str:
    refusal = f"--host {host} is not a loopback address, and there is no authentication; reach it through a tunnel"
    try:
        ip = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise AffordantError(refusal) from None
    if not ip.is_loopback:
        raise AffordantError(refusal)
    name = f"[{ip}]" if ip.version == 6 else str(ip)
    try:
        # gRPC's own failure does not say why, and writes to standard error.
        socket.create_server((str(ip), port), family=socket.AF_INET6 if ip.version == 6 else socket.AF_INET).close()
        return f"{name}:{server.add_insecure_port(f'{name}:{port}')}"
    except (OSError, RuntimeError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise AffordantError(f"cannot listen on {name}:{port}: {cause}; choose another --port") from error
