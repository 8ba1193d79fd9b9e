"""`affordant run`."""

import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..core.errors import AffordantError
from ..core.requests import check_request
from .options import DEFAULT_MODEL, Device, LibraryFolder, Model, PromptName, local_server, messages

EXIT_CODES = {"done": 0, "declined": 3, "needs_answer": 4, "failed": 5, "cancelled": 130}
_START = "Start state"

Position = Annotated[str, typer.Option(metavar="open|closed", rich_help_panel=_START)]
Lock = Annotated[str, typer.Option(metavar="locked|unlocked", rich_help_panel=_START)]


def run(
    request: Annotated[
        str | None, typer.Argument(help="What you want. Without it, requests are read one after another.")
    ] = None,
    model: Model = DEFAULT_MODEL,
    world: Annotated[Literal["tabletop"], typer.Option(help="The simulated robot.")] = "tabletop",
    library: LibraryFolder = None,
    prompt: PromptName = None,
    device: Device = "auto",
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Use a running `affordant serve`.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object for each request, and nothing else.")
    ] = False,
    video: Annotated[Path | None, typer.Option(help="Write a film of the run, such as run.mp4.")] = None,
    drawer: Position = "closed",
    drawer_lock: Lock = "locked",
    window: Position = "closed",
    window_lock: Lock = "unlocked",
    cube: Annotated[
        str, typer.Option(help="middle, 'in the drawer', 'by the window' or 'by the drawer'.", rich_help_panel=_START)
    ] = "middle",
    seed: Annotated[
        int, typer.Option(min=0, max=2**63, help="For the poses and the policies' noise.", rich_help_panel=_START)
    ] = 0,
) -> None:
    """Carry out a request with the simulated UR5e."""
    if request is not None:
        check_request(request)
    if server and (model, library, prompt, device) != (DEFAULT_MODEL, None, None, "auto"):
        raise AffordantError(
            "with --server, give --model, --library, --prompt and --device to `affordant serve` instead"
        )

    from ..client import Controller, PlannerClient
    from ..worlds.tabletop.film import FilmedTabletop, prepare_to_film, write_film
    from ..worlds.tabletop.scene import Scene
    from ..worlds.tabletop.simulator import Tabletop
    from .session import Session

    if video:
        prepare_to_film(video)
    start = Scene(drawer, window, drawer_lock, window_lock, cube)
    filmed = FilmedTabletop(start, seed) if video else None
    robot = filmed or Tabletop(start, seed)

    def caption(motion: str) -> None:
        if filmed:
            filmed.caption = motion

    outcome = "done"
    with ExitStack() as stack:
        address = server or stack.enter_context(local_server(model, library, prompt, device))
        controller = stack.enter_context(Controller(address, f"{world}-{uuid.uuid4().hex[:8]}", robot, seed))
        session = Session(stack.enter_context(PlannerClient(address)), controller, as_json, caption)
        if request is None:
            session.converse()
        else:
            outcome = session.carry_out(request)
    if session.interrupted:
        raise typer.Exit(EXIT_CODES["cancelled"])
    if filmed and video:
        from rich.progress import track

        write_film(video, filmed.draw(track(filmed.shots(), "Drawing the film", console=messages, transient=True)))
        messages.print(f"Wrote {video}")
    raise typer.Exit(EXIT_CODES[outcome])
