"""`affordant serve`."""

import logging
import queue
import signal
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.errors import AffordantError
from ..core.extras import require
from ..core.precision import PolicyPrecision
from .loading import PlannerOptions, local_server
from .options import (
    DEFAULT_MODEL,
    Device,
    Examples,
    Host,
    KeepRuns,
    LibraryFolder,
    Model,
    ModelPrecision,
    PromptName,
    RunsFile,
    client_credentials,
    refuse,
)
from .process import stay_responsive

if TYPE_CHECKING:
    from ..services.server import Server

_HOSTS = "Separate hosts"


def serve(
    library: LibraryFolder = None,
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 50051,
    credentials: Annotated[Path | None, typer.Option(help="A server's folder: TLS, and who may call.")] = None,
    model: Model = DEFAULT_MODEL,
    prompt: PromptName = None,
    examples: Examples = None,
    device: Device = "auto",
    precision: ModelPrecision = "float32",
    policy_precision: Annotated[
        PolicyPrecision, typer.Option(help="bfloat16 is faster for large policies.")
    ] = "float32",
    scene_model: Annotated[
        str | None, typer.Option(help="A vision chat model that puts the cameras' scene in words.")
    ] = None,
    runs: RunsFile = None,
    keep_runs: KeepRuns = True,
    openpi_port: Annotated[int | None, typer.Option(min=0, max=65535, help="Also serve openpi's clients.")] = None,
    metrics_port: Annotated[int | None, typer.Option(min=0, max=65535, help="Serve Prometheus metrics.")] = None,
    drain: Annotated[float, typer.Option(min=0, help="On SIGTERM, the seconds that running work may take.")] = 20,
    planner: Annotated[bool, typer.Option(help="Without it, serve skills only.", rich_help_panel=_HOSTS)] = True,
    skill_server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Serve only a planner, for this.", rich_help_panel=_HOSTS)
    ] = None,
    skill_credentials: Annotated[
        Path | None, typer.Option(help="A client's folder, for --skill-server.", rich_help_panel=_HOSTS)
    ] = None,
) -> None:
    """Serve the skills and the planner over gRPC. Ctrl-C halts every robot, SIGTERM drains, and SIGHUP reloads."""
    if skill_server:
        given = {"library": library, "no_planner": not planner, "policy_precision": policy_precision != "float32"}
        refuse(given | {"openpi_port": openpi_port is not None}, "is for the skill server, not with --skill-server")
    refuse({"skill_credentials": not skill_server and skill_credentials}, "is for --skill-server")
    if not planner:
        changed = {"model": model != DEFAULT_MODEL, "precision": precision != "float32"}
        refuse(
            changed | {"prompt": prompt, "examples": examples, "scene_model": scene_model, "runs": runs},
            "is for the planner",
        )

    from ..client import SkillClient
    from ..services.endpoint import Endpoint
    from ..services.logs import json_logs, log
    from ..services.web import WebPort

    endpoint = Endpoint(host, port, credentials)
    signals = queue.SimpleQueue[int]()
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, lambda number, _: signals.put(number))
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        stack.enter_context(json_logs(sys.stderr))
        if metrics_port is not None:
            url = stack.enter_context(endpoint.publishing_metrics(metrics_port))
            log("publishing metrics", url=url)
        web = None
        if openpi_port is not None:
            require("msgpack", "openpi", "--openpi-port")
            web = stack.enter_context(closing(WebPort(Endpoint(host, openpi_port, credentials), "--openpi-port")))
        skills = SkillClient(skill_server, client_credentials(skill_credentials)) if skill_server else None
        if skills:
            stack.enter_context(skills)
        options = PlannerOptions(model, prompt, examples or (), device, precision, False, runs, keep_runs, scene_model)
        opened = local_server(
            options if planner else None, library, device, endpoint, skills, policy_precision=policy_precision
        )
        server = stack.enter_context(opened)
        if web:
            from ..services.openpi import serving_openpi

            stack.enter_context(serving_openpi(web, server.skills))
            log("serving openpi", url=web.url("ws"))
        stay_responsive()
        earlier = signal.signal(signal.SIGTERM, lambda number, _: signals.put(number))
        print(f"Serving on {server.address}", flush=True)
        while signals.get() != signal.SIGTERM:
            threading.Thread(target=_reload, args=(server,), daemon=True).start()
        signal.signal(signal.SIGTERM, earlier)  # A second one does not wait.
        server.drain(drain)


def _reload(server: Server) -> None:
    from ..services.logs import log

    try:
        server.reload()
    except AffordantError as error:
        log("library not reloaded", logging.ERROR, reason=str(error))
