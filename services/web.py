"""A port for browsers and WebSocket clients, under the same rules of access as gRPC's."""

import base64
import hmac
import ipaddress
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from .endpoint import Endpoint

Pages = Callable[[ServerConnection, Request], Response | None]
"""Answers a request, or lets it become a WebSocket."""

_logger = logging.getLogger("affordant.web")  # The library's own lines would show headers, and so tokens.
_logger.disabled = True


class WebPort:
    """It takes its port at once, before anything slow is loaded. Callers wait until `serving`."""

    def __init__(self, endpoint: Endpoint, option: str) -> None:
        self._endpoint, self._socket = endpoint, endpoint.bound(option)
        self._secure = "s" * bool(endpoint.credentials)
        self._address = endpoint.address(self._socket.getsockname()[1])

    def url(self, scheme: str) -> str:
        return f"{scheme}{self._secure}://{self._address}"

    def close(self) -> None:
        self._socket.close()

    @contextmanager
    def serving(
        self, converse: Callable[[ServerConnection], None], pages: Pages | None = None, **settings: Any
    ) -> Iterator[None]:
        """Each connection has a thread. Without `pages`, no browser is let in."""

        def admit(connection: ServerConnection, request: Request) -> Response | None:
            return self._refusal(connection, request, bool(pages)) or (pages and pages(connection, request))

        quiet: dict[str, Any] = {"compression": None, "server_header": None, "logger": _logger, "close_timeout": 1}
        tls = self._endpoint.tls_context()
        with serve(converse, sock=self._socket, ssl=tls, process_request=admit, **quiet, **settings) as server:
            threading.Thread(target=server.serve_forever, name="web", daemon=True).start()
            yield

    def _refusal(self, connection: ServerConnection, request: Request, for_browsers: bool) -> Response | None:
        host, origin, proof = (", ".join(request.headers.get_all(name)) for name in ("Host", "Origin", "Authorization"))
        # Any site can point its own name at loopback. With TLS, the certificate rules that out.
        if not self._secure and not _names_this_machine(host):
            return connection.respond(HTTPStatus.FORBIDDEN, "This port answers only to localhost.\n")
        if origin and not (for_browsers and origin.lower() == f"http{self._secure}://{host.lower()}"):
            return connection.respond(HTTPStatus.FORBIDDEN, "Pages of other origins are refused.\n")
        token = self._endpoint.credentials and self._endpoint.credentials.token
        if token and not hmac.compare_digest(_offered_token(proof), token.encode()):
            response = connection.respond(HTTPStatus.UNAUTHORIZED, "The token is missing or wrong.\n")
            response.headers["WWW-Authenticate"] = 'Basic realm="Give the token as the password"'
            return response
        return None


def _names_this_machine(host: str) -> bool:
    """0.0.0.0 is what openpi's client calls by default."""
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname
        return name in ("localhost", "0.0.0.0") or ipaddress.ip_address(name or "").is_loopback
    return False


def _offered_token(header: str) -> bytes:
    scheme, _, value = header.partition(" ")
    if scheme.lower() != "basic":
        return value.encode(errors="replace")
    with suppress(ValueError):
        return base64.b64decode(value).partition(b":")[2]
    return b""
