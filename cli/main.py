"""The `affordant` command."""

import os
import signal
import sys

import typer

from ..core.errors import AffordantError
from .options import messages
from .rebuild import rebuild
from .run import run
from .serve import serve

app = typer.Typer(
    help="Tell a robot what you want.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for command in (run, serve, rebuild):
    app.command()(command)


def main() -> None:
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    # Huge pages for torch: page faults are most of a model's loading.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it, too, stops the robot on the way out.
    try:
        app()
    except AffordantError as error:
        messages.print(f"error: {error}", style="red", soft_wrap=True)
        sys.exit(1)
