"""What every call goes through: the token, errors as statuses, and counting."""

import asyncio
import hmac
import logging
import textwrap
import time
from collections.abc import Awaitable, Callable
from typing import Any

import grpc

from ..client.refusal import Refusal
from ..core.errors import AffordantError
from . import metrics
from .logs import log

Context = grpc.aio.ServicerContext[Any, Any]
Behaviour = Callable[[Any, Context], Awaitable[Any]]

LONGEST_NAME = 128
SHUTTING_DOWN = "the server is shutting down"
_LONGEST_DETAILS = 600  # They travel percent-encoded, and clients refuse trailers of more than 8 KiB.
_SHAPES = ("unary_unary", "unary_stream", "stream_unary", "stream_stream")


def check_name(field: str, name: str) -> None:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise AffordantError(f"{field} must be 1 to {LONGEST_NAME} printable characters")


def check_count(what: str, count: int, least: int, most: int) -> None:
    if not least <= count <= most:
        raise AffordantError(f"there are {count} {what}; give from {least} to {most}")


class Gate(grpc.aio.ServerInterceptor):
    """Health needs no token, as a load balancer has none."""

    def __init__(self, token: str | None) -> None:
        self._expected = None if token is None else f"Bearer {token}".encode()
        self._handlers: dict[str, Any] = {}

    async def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        method = handler_call_details.method
        if self._expected and not method.startswith("/grpc.health.v1.Health/"):
            offered = dict(handler_call_details.invocation_metadata).get("authorization", "")
            if not hmac.compare_digest(offered.encode(errors="replace"), self._expected):
                return grpc.stream_stream_rpc_method_handler(_turn_away)
        if method not in self._handlers:
            handler = await continuation(handler_call_details)
            if handler is None or not method.startswith("/affordant."):
                return handler
            shape = next(shape for shape in _SHAPES if getattr(handler, shape))
            behaviour = _guarded(method.rpartition("/")[2], getattr(handler, shape))
            self._handlers[method] = handler._replace(**{shape: behaviour})
        return self._handlers[method]


async def _turn_away(_: Any, context: Context) -> None:
    metrics.calls.labels("", "UNAUTHENTICATED").inc()
    await context.abort(grpc.StatusCode.UNAUTHENTICATED, "the token is missing or wrong")


def _guarded(method: str, behaviour: Behaviour) -> Behaviour:
    seconds, succeeded = metrics.call_seconds.labels(method), metrics.calls.labels(method, "OK")

    async def guarded(request: Any, context: Context) -> Any:
        start = time.perf_counter()
        try:
            reply = await behaviour(request, context)
            succeeded.inc()
            return reply
        except asyncio.CancelledError:
            metrics.calls.labels(method, "CANCELLED").inc()
            raise
        except AffordantError as error:
            code = error.code if isinstance(error, Refusal) else grpc.StatusCode.INVALID_ARGUMENT
            details = textwrap.shorten(str(error)[: 2 * _LONGEST_DETAILS], _LONGEST_DETAILS)
            log("refused", method=method, code=code.name, reason=details)
        except Exception as error:
            code, details = grpc.StatusCode.INTERNAL, "the server failed; its log has the cause"
            if not context.done():  # Else it was only a write to a caller who has gone.
                log("failed", logging.ERROR, error, method=method)
        finally:
            seconds.observe(time.perf_counter() - start)
        metrics.calls.labels(method, code.name).inc()
        await context.abort(code, details)

    return guarded
