"""`affordant serve`."""

import threading
from contextlib import suppress
from typing import Annotated

import typer

from .options import DEFAULT_MODEL, Device, Examples, LibraryFolder, Model, PromptName, local_server


def serve(
    library: LibraryFolder = None,
    host: Annotated[str, typer.Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 50051,
    model: Model = DEFAULT_MODEL,
    prompt: PromptName = None,
    examples: Examples = None,
    device: Device = "auto",
) -> None:
    """Serve the skills and the planner over gRPC, until Ctrl-C."""
    with local_server(model, library, prompt, examples, device, host, port) as address, suppress(KeyboardInterrupt):
        print(f"Serving on {address}", flush=True)
        threading.Event().wait()
