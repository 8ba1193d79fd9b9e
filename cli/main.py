"""The `affordant` command."""

import os
import signal
import sys

import typer

from ..core.errors import AffordantError
from . import runs, skills
from .calibrate import calibrate
from .certificates import certificates
from .console import console
from .evaluate import evaluate
from .process import start_quickly
from .progress import messages
from .rebuild import rebuild
from .robots import finish, release, reload, robots, stop
from .run import request_command
from .serve import serve
from .train import distil, train
from .tune import tune

app = typer.Typer(
    help="Tell a robot what you want.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.command("run", help="Carry out a request with a simulated robot, or with your own.")(
    request_command(plan_only=False)
)
app.command("plan", help="Show the steps that a request would take, with no motion.")(request_command(plan_only=True))
app.command("eval")(evaluate)
for command in (
    console,
    skills.init,
    train,
    distil,
    calibrate,
    tune,
    rebuild,
    serve,
    certificates,
    robots,
    finish,
    stop,
    release,
    reload,
):
    app.command()(command)
app.add_typer(skills.app, name="skills")
app.add_typer(runs.app, name="runs")


def main() -> None:
    start_quickly()
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it, too, stops the robot on the way out.
    try:
        app()
    except AffordantError as error:
        messages.print(f"error: {error}", style="red", soft_wrap=True)
        sys.exit(1)
