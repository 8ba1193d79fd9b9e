"""Where a server listens, and whom it lets in."""

import ipaddress
import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import grpc
from prometheus_client import start_http_server

from ..client.credentials import CERTIFICATE, KEY, TOKEN, Credentials
from ..core.errors import AffordantError
from .metrics import REGISTRY

CLIENTS = "clients.crt"
"""The authority whose certificates let a client in. It is not `ca.crt`, which may well be a public one."""
LOOPBACK = "127.0.0.1"


class Endpoint:
    """It checks its settings at once, before anything slow is loaded."""

    def __init__(
        self, host: str = LOOPBACK, port: int = 0, credentials: Path | None = None, option: str = "--credentials"
    ) -> None:
        """Port 0 takes any free one. `credentials` is a folder such as `affordant certificates` writes, and `option`
        is how the user names it."""
        try:
            self._ip = ipaddress.ip_address(LOOPBACK if host == "localhost" else host)
        except ValueError:
            raise AffordantError(f"--host {host} is not an IP address; 0.0.0.0 means every interface") from None
        self._port, self._folder = port, credentials
        self.credentials = _server_credentials(credentials) if credentials else None
        if not self._ip.is_loopback and not self.credentials:
            raise AffordantError(
                f"--host {host} is not a loopback address, so it needs {option}: TLS, and a token or client"
                " certificates. `affordant certificates` makes them"
            )

    def listen(self, server: grpc.aio.Server) -> str:
        """Returns the address."""
        self.bound("--port").close()  # gRPC's own failure does not say why, and writes to standard error.
        with _naming_the_cause(wanted := self.address(self._port), "--port"):
            if not (own := self.credentials):
                return self.address(server.add_insecure_port(wanted))
            pair = (own.key or b"", own.certificate or b"")
            tls = grpc.ssl_server_credentials([pair], own.authority, require_client_auth=bool(own.authority))
            return self.address(server.add_secure_port(wanted, tls))

    def address(self, port: int) -> str:
        return f"{_bracketed(self._ip)}:{port}"

    def bound(self, option: str) -> socket.socket:
        """`option` is how the user chooses the port."""
        with _naming_the_cause(self.address(self._port), option):
            family = socket.AF_INET6 if self._ip.version == 6 else socket.AF_INET
            return socket.create_server((str(self._ip), self._port), family=family)

    def tls_context(self) -> ssl.SSLContext | None:
        return _tls_context(self._folder, self.credentials) if self._folder and self.credentials else None

    @contextmanager
    def publishing_metrics(self, port: int) -> Iterator[str]:
        """Yields their URL. They leave loopback only behind client certificates, as that server knows no tokens."""
        ip = ipaddress.ip_address(LOOPBACK)
        tls: dict[str, Any] = {}
        if self._folder and self.credentials and self.credentials.authority:
            files = {"certfile": CERTIFICATE, "keyfile": KEY, "client_cafile": CLIENTS}
            ip, tls = self._ip, {option: str(self._folder / name) for option, name in files.items()}
        with _naming_the_cause(f"{_bracketed(ip)}:{port}", "--metrics-port"):
            server, _ = start_http_server(port, str(ip), REGISTRY, client_auth_required=bool(tls), **tls)
        try:
            yield f"{'https' if tls else 'http'}://{_bracketed(ip)}:{server.server_port}/metrics"
        finally:
            server.shutdown()
            server.server_close()


def _server_credentials(folder: Path) -> Credentials:
    own = Credentials.load(folder, authority=CLIENTS)
    if not own.certificate:
        raise AffordantError(f"{folder} lacks the server's {CERTIFICATE} and {KEY}")
    if not (own.authority or own.token):
        raise AffordantError(f"{folder} has neither {TOKEN} nor {CLIENTS}, so anyone could move a robot")
    _tls_context(folder, own)  # gRPC would only say that it cannot bind.
    return own


def _tls_context(folder: Path, own: Credentials) -> ssl.SSLContext:
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / CERTIFICATE, folder / KEY, password="")
        if own.authority:
            context.load_verify_locations(folder / CLIENTS)
            context.verify_mode = ssl.CERT_REQUIRED
    except ssl.SSLError as error:
        raise AffordantError(
            f"{folder} holds a damaged certificate, or a key that is encrypted or not its own"
        ) from error
    return context


def _bracketed(ip: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
    return f"[{ip}]" if ip.version == 6 else str(ip)


@contextmanager
def _naming_the_cause(address: str, option: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise AffordantError(f"cannot listen on {address}: {cause}; choose another --host or {option}") from error
