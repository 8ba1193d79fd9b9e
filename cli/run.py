"""`affordant run` and `affordant plan`, which differ only in whether anything moves."""

import uuid
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from ..core.requests import check_request, check_scene
from .loading import PlannerOptions, local_server
from .options import (
    DEFAULT_MODEL,
    ClientFolder,
    Device,
    Examples,
    KeepRuns,
    LibraryFolder,
    Model,
    ModelPrecision,
    PromptName,
    RunsFile,
    SimulatedName,
    World,
    client_credentials,
    refuse,
)
from .progress import messages
from .start_state import Cube, DrawerLock, Position, Seed, StartFile, WindowLock, start_state

if TYPE_CHECKING:
    from .links import Link

EXIT_CODES = {"done": 0, "declined": 3, "needs_answer": 4, "failed": 5, "cancelled": 130}


def request_command(plan_only: bool) -> Callable[..., None]:
    def command(
        request: Annotated[
            str | None, typer.Argument(help="What you want. Without it, requests are read one after another.")
        ] = None,
        model: Model = DEFAULT_MODEL,
        world: World = "tabletop",
        library: LibraryFolder = None,
        prompt: PromptName = None,
        examples: Examples = None,
        device: Device = "auto",
        precision: ModelPrecision = "float32",
        runs: RunsFile = None,
        keep_runs: KeepRuns = True,
        server: Annotated[
            str | None, typer.Option(metavar="HOST:PORT", help="Use a running `affordant serve`.")
        ] = None,
        robot_id: Annotated[
            str | None,
            typer.Option("--robot", help="A robot that is connected to --server, in place of a simulated one."),
        ] = None,
        credentials: ClientFolder = None,
        scene: Annotated[str, typer.Option(help="The scene in your words, in place of the robot's own.")] = "",
        as_json: Annotated[
            bool, typer.Option("--json", help="Print one JSON object for each request, and nothing else.")
        ] = False,
        ask: Annotated[
            bool | None, typer.Option(help="Ask about close calls instead of deciding.", show_default="at a terminal")
        ] = None,
        answer: Annotated[list[str] | None, typer.Option(help="The choice taken for each question so far.")] = None,
        video: Annotated[
            Path | None, typer.Option(help="Write a film of the run, such as run.mp4.", hidden=plan_only)
        ] = None,
        record: Annotated[
            Path | None, typer.Option(help="Add each skill that the simulator runs to this dataset.", hidden=plan_only)
        ] = None,
        drawer: Position = None,
        drawer_lock: DrawerLock = None,
        window: Position = None,
        window_lock: WindowLock = None,
        cube: Cube = None,
        start: StartFile = None,
        seed: Seed = 0,
    ) -> None:
        if request is not None:
            check_request(request)
        check_scene(scene)
        facts = {
            "drawer": drawer,
            "window": window,
            "drawer_lock": drawer_lock,
            "window_lock": window_lock,
            "cube": cube,
        }
        planner = PlannerOptions(model, prompt, examples or (), device, precision, request is not None, runs, keep_runs)
        if server:
            planner.refuse_beside_server(library)
        if world == "tabletop":
            refuse({"start": start}, "is for other worlds; the tabletop has options such as --drawer")
        else:
            refuse(facts | {"video": video}, "is for the tabletop")
        if world not in get_args(SimulatedName):
            refuse({"library": library, "server": server, "record": record}, "is for the tabletop and the cubes")
        refuse(
            {"video": plan_only and video, "record": plan_only and record},
            "would show nothing, as a plan does not move",
        )
        if not server:
            refuse({"credentials": credentials, "robot": robot_id is not None}, "is for --server")
        if robot_id is not None:
            refuse(
                facts | {"video": video, "seed": seed, "record": record, "start": start},
                "is for the simulator, not with --robot",
            )
        refuse({"answer": request is None and answer}, "needs the request that it answers")

        from ..client import Controller, PlannerClient, SkillClient
        from .links import RemoteLink
        from .session import Session

        filmed, outcome, finish = None, "done", None

        def caption(motion: str) -> None:
            if filmed:
                filmed.caption = motion

        with ExitStack() as stack:
            proof = client_credentials(credentials)
            if server and robot_id is not None:
                link = RemoteLink(stack.enter_context(PlannerClient(server, proof)), robot_id)
                finish = partial(stack.enter_context(SkillClient(server, proof)).finish, robot_id)
            elif world in get_args(SimulatedName):
                from ..worlds.registry import SIMULATED
                from ..worlds.tabletop.scene import Scene

                if world == "tabletop":
                    state = Scene(**{fact: value for fact, value in facts.items() if value is not None})
                else:
                    state = start_state(SIMULATED[world](), start)
                if video:
                    from ..worlds.tabletop.film import FilmedTabletop, prepare_to_film

                    prepare_to_film(video)
                    filmed = FilmedTabletop(state, seed)
                robot, recorder = filmed or SIMULATED[world]().simulator(state, seed), None
                if record:
                    from ..recordings import Recorder

                    recorder = stack.enter_context(Recorder(record, robot.rate, robot.channels))
                address = server or stack.enter_context(local_server(planner, library, device, world=world)).address
                name = f"{world}-{uuid.uuid4().hex[:8]}"
                controller = Controller(address, name, robot, seed, credentials=proof, lockstep=True, recorder=recorder)
                stack.enter_context(controller)
                link = RemoteLink(stack.enter_context(PlannerClient(address, proof)), name, controller)
            else:
                link = _symbolic_link(stack, world, start, planner)
            session = Session(link, as_json, plan_only, ask, caption, scene, finish)
            if request is None:
                session.converse()
            else:
                outcome = session.carry_out(request, answer or ())
        if session.interrupted:
            raise typer.Exit(EXIT_CODES["cancelled"])
        if filmed and video:
            from rich.progress import track

            from ..worlds.tabletop.film import write_film

            write_film(video, filmed.draw(track(filmed.shots(), "Drawing the film", console=messages, transient=True)))
            messages.print(f"Wrote {video}")
        raise typer.Exit(EXIT_CODES[outcome])

    return command


def _symbolic_link(stack: ExitStack, name: str, start: Path | None, planner: PlannerOptions) -> Link:
    from ..services.memory import Memory
    from ..services.symbolic_robot import SymbolicRobot
    from ..worlds.registry import load_world
    from .links import LocalLink

    world = load_world(name)
    robot = SymbolicRobot(world, start_state(world, start))
    memory = stack.enter_context(closing(Memory(planner.open_runs())))
    return LocalLink(planner.load(world.prompt, world.skills, world), robot, world.name, memory)
