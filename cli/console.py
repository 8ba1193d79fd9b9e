"""`affordant console`."""

import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from .loading import PlannerOptions, local_server
from .options import (
    DEFAULT_MODEL,
    ClientFolder,
    Device,
    Examples,
    Host,
    KeepRuns,
    LibraryFolder,
    Model,
    ModelPrecision,
    PromptName,
    RunsFile,
    SimulatedName,
    client_credentials,
    refuse,
)
from .process import stay_responsive

_OWN, _OTHER = "Its own simulated robot", "A running server's robots"


def console(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    host: Host = "127.0.0.1",
    page_credentials: Annotated[
        Path | None, typer.Option(help="A server's folder: TLS for the page, and who may open it.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="At a terminal, open the page.")] = True,
    world: Annotated[SimulatedName, typer.Option(rich_help_panel=_OWN)] = "tabletop",
    seed: Annotated[int, typer.Option(min=0, max=2**63, rich_help_panel=_OWN)] = 0,
    model: Model = DEFAULT_MODEL,
    library: LibraryFolder = None,
    prompt: PromptName = None,
    examples: Examples = None,
    device: Device = "auto",
    precision: ModelPrecision = "float32",
    runs: RunsFile = None,
    keep_runs: KeepRuns = True,
    server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="A running `affordant serve`.", rich_help_panel=_OTHER)
    ] = None,
    skill_server: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="If --server has only a planner.", rich_help_panel=_OTHER)
    ] = None,
    credentials: ClientFolder = None,
) -> None:
    """Open a web page to give requests, watch the robot, stop it, and replay past runs."""
    options = PlannerOptions(model, prompt, examples or (), device, precision, runs=runs, keep_runs=keep_runs)
    if server:
        options.refuse_beside_server(library)
        refuse({"world": world != "tabletop", "seed": seed}, "is for the simulator, not with --server")
    else:
        refuse({"credentials": credentials, "skill_server": skill_server}, "is for --server")

    from ..client import Controller, PlannerClient, SkillClient
    from ..services.console import serving_console
    from ..services.endpoint import Endpoint
    from ..services.web import WebPort

    proof = client_credentials(credentials)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        page = stack.enter_context(
            closing(WebPort(Endpoint(host, port, page_credentials, "--page-credentials"), "--port"))
        )
        address = server or stack.enter_context(local_server(options, library, device, world=world)).address
        if not server:
            from ..worlds.paced import Paced
            from ..worlds.registry import SIMULATED

            rules = SIMULATED[world]()
            robot: Any = Paced(rules.simulator(rules.start({}), seed))
            stack.enter_context(Controller(address, world, robot, seed, lockstep=True))

        def clients() -> tuple[PlannerClient, SkillClient]:
            return PlannerClient(address, proof), SkillClient(skill_server or address, proof)

        stack.enter_context(serving_console(page, clients))
        stay_responsive()
        print(f"The console is at {page.url('http')}", flush=True)
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=(page.url("http"),), daemon=True).start()
        threading.Event().wait()
