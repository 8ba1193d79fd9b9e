"""The web console: a page, and the WebSocket through which it is a client of the gRPC services."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from http import HTTPStatus
from pathlib import Path

from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection

from ...client import PlannerClient, SkillClient
from ..web import WebPort
from .visit import Visit

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FILES = {f"/{path.name}": path for path in Path(__file__).parent.iterdir() if path.suffix in _TYPES}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_LONGEST_MESSAGE = 2**16


def serving_console(
    port: WebPort, clients: Callable[[], tuple[PlannerClient, SkillClient]]
) -> AbstractContextManager[None]:
    """Each page gets new `clients`. A page that closes, or is silent for five seconds, takes its task with it."""

    def converse(connection: ServerConnection) -> None:
        planner, skills = clients()
        with planner, skills:
            Visit(connection, planner, skills).converse()

    return port.serving(converse, _page, max_size=_LONGEST_MESSAGE, ping_interval=2, ping_timeout=3)


def _page(connection: ServerConnection, request: Request) -> Response | None:
    if (name := request.path.partition("?")[0]) == "/socket":
        return None
    if (path := _FILES.get("/index.html" if name == "/" else name)) is None:
        return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
    response = connection.respond(HTTPStatus.OK, path.read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers.update({"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8", **_HEADERS})
    return response
