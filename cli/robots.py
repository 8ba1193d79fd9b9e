"""An operator's commands to a running skill server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.errors import AffordantError
from .options import ClientFolder, client_credentials

if TYPE_CHECKING:
    from ..client import SkillClient

_LOCAL = "127.0.0.1:50051"

Server = Annotated[str, typer.Option(metavar="HOST:PORT", help="The skill server.")]


def _client(server: str, credentials: Path | None) -> SkillClient:
    from ..client import SkillClient

    return SkillClient(server, client_credentials(credentials))


def robots(server: Server = _LOCAL, credentials: ClientFolder = None) -> None:
    """List a server's robots."""
    with _client(server, credentials) as client:
        connected = client.robots()
    for robot in connected:
        state = "stopped" if robot.stopped else "moving" if robot.moving else "idle"
        print(f"{robot.robot_id}: {state}" + (f", owned by {robot.owner}" if robot.owner else ""))
    if not connected:
        print("No robot is connected.")


def finish(
    robot: Annotated[str, typer.Argument(help="Its id.")],
    failed: Annotated[bool, typer.Option("--failed", help="It has not done its job, and may be tried again.")] = False,
    server: Server = _LOCAL,
    credentials: ClientFolder = None,
) -> None:
    """Say that a robot's running skill is done. It halts, and its task goes on with the next."""
    with _client(server, credentials) as client:
        reply = client.finish(robot, not failed)
    print(f"{reply.skill}: {reply.result.message}")


def stop(
    robot: Annotated[str, typer.Argument(help="Its id.", show_default="every robot")] = "",
    server: Server = _LOCAL,
    credentials: ClientFolder = None,
) -> None:
    """Halt a robot, or all, until `affordant release`. This is a software stop, not an emergency stop."""
    with _client(server, credentials) as client:
        reply = client.stop(robot)
    for name in reply.confirmed:
        print(f"{name}: stopped")
    if reply.unconfirmed:
        names = ", ".join(map(repr, reply.unconfirmed))
        raise AffordantError(f"the stop is latched, but {names} did not confirm it: not connected, or not answering")
    if not reply.confirmed:
        print("No robot is connected. Any that connects is stopped.")


def release(
    robot: Annotated[str | None, typer.Argument(help="Its id.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Release every robot.")] = False,
    server: Server = _LOCAL,
    credentials: ClientFolder = None,
) -> None:
    """End a latched stop. Nothing resumes by itself."""
    if every == bool(robot):
        raise AffordantError("give a robot's id, or --all")
    with _client(server, credentials) as client:
        if robot:
            client.release(robot)
        else:
            client.release_all()
    print(f"{robot or 'Every robot'}: released")


def reload(server: Server = _LOCAL, credentials: ClientFolder = None) -> None:
    """Have a server read its library again. Running skills and tasks keep the old one."""
    with _client(server, credentials) as client:
        print(f"Serving the library {client.reload()}")
