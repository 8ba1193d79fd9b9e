"""`affordant certificates`."""

from pathlib import Path
from typing import Annotated

import typer

from .progress import messages


def certificates(
    folder: Annotated[Path, typer.Argument(help="A new folder.")],
    host: Annotated[
        list[str] | None, typer.Option(help="A name or IP address by which clients reach the server.")
    ] = None,
    token: Annotated[bool, typer.Option("--token", help="Let clients in by a token, not by a certificate.")] = False,
) -> None:
    """Make development credentials, for serving beyond loopback."""
    from ..services.certificates import DAYS, write_certificates

    write_certificates(folder, host or (), token)
    use = f"Serve with --credentials {folder / 'server'}, and give each client {folder / 'client'}."
    messages.print(f"{use} They last {DAYS} days.", soft_wrap=True)
