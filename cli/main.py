"""The `affordant` command."""

import gc
import os
import signal
import sys

import typer

from ..core.errors import AffordantError
from . import skills
from .calibrate import calibrate
from .certificates import certificates
from .evaluate import evaluate
from .progress import messages
from .rebuild import rebuild
from .robots import finish, release, reload, robots, stop
from .run import request_command
from .serve import serve
from .train import distil, train
from .tune import tune

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # At Python's 700, collecting takes a fifth of the imports' time.

app = typer.Typer(
    help="Tell a robot what you want.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.command("run", help="Carry out a request with a simulated robot, or with your own.")(
    request_command(plan_only=False)
)
app.command("plan", help="Show the steps that a request would take, with no motion.")(request_command(plan_only=True))
app.command("eval")(evaluate)
for command in (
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


def tune_process() -> None:
    """Settings for speed that a library must leave to the program that uses it."""
    # Huge pages for torch: page faults are most of a model's loading.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def main() -> None:
    tune_process()
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it, too, stops the robot on the way out.
    try:
        app()
    except AffordantError as error:
        messages.print(f"error: {error}", style="red", soft_wrap=True)
        sys.exit(1)
