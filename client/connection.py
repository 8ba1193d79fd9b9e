"""The one set of channel options, and gRPC failures as our errors."""

import json
import textwrap
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, Self

import grpc
from google.protobuf import json_format

from .credentials import Credentials
from .refusal import Refusal

MESSAGE_BYTES = 64 * 2**20
CALL_SECONDS = 60
"""The deadline of calls that involve no motion."""

OPTIONS = (
    ("grpc.max_send_message_length", MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),  # Else a second server would share a busy port without a word.
    ("grpc.enable_http_proxy", 0),  # Else `https_proxy` would carry a robot's traffic through a proxy.
    # A peer that freezes or loses its cable closes nothing. These pings end its calls, and so its motions, in 3 s.
    ("grpc.keepalive_time_ms", 1000),
    ("grpc.keepalive_timeout_ms", 2000),
    ("grpc.http2.ping_timeout_ms", 2000),  # Without it, the timeout above has no effect.
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.http2.max_ping_strikes", 0),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
)

_ACROSS_REPLICAS = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": ""},  # Passes over a replica that is warming up or draining.
    "methodConfig": [
        {
            "name": [{}],
            "retryPolicy": {
                "maxAttempts": 3,
                "initialBackoff": "0.02s",
                "maxBackoff": "0.2s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE"],
            },
        }
    ],
}


def as_fields(message: Any) -> dict[str, Any]:
    return json_format.MessageToDict(
        message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True
    )


class Connection:
    def __init__(self, address: str, credentials: Credentials | None = None, replicas: bool = False) -> None:
        """`address` is HOST:PORT, or any gRPC target.

        With `replicas`, calls take turns among all that it names, such as "ipv4:10.0.0.1:50051,10.0.0.2:50051" or
        "dns:///skills.example:50051". That suits only stateless calls: a robot is on one server.
        """
        self.address, self._replicas = address, replicas
        # A connection of its own, or a stop could queue behind another client's pictures.
        options: list[tuple[str, int | str]] = [*OPTIONS, ("grpc.use_local_subchannel_pool", 1)]
        if replicas:
            options.append(("grpc.service_config", json.dumps(_ACROSS_REPLICAS)))
        if credentials:
            self._channel = grpc.secure_channel(address, credentials.for_channel(), options)
        else:
            self._channel = grpc.insecure_channel(address, options)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: Any, request: Any, seconds: float = CALL_SECONDS) -> Any:
        with self._plain_errors():
            return method(request, timeout=seconds)

    def _stream(self, method: Any, request: Any) -> Generator[Any, None, None]:
        """Closing the iterator, or any exception in its reader such as Ctrl-C, cancels the call."""
        call = method(request)
        try:
            with self._plain_errors():
                yield from call
        finally:
            call.cancel()

    def _one_server(self, stub: Any) -> Any:
        if self._replicas:
            problem = "a robot is on one server, so this call needs a client without `replicas`"
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, problem)
        return stub

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            call: Any = error
            message = call.details() or call.code().name
            if call.code() == grpc.StatusCode.UNAVAILABLE:
                cause = textwrap.shorten(message.rpartition("last error: ")[2], 300)
                message = f"cannot reach the server at {self.address}: {cause}"
            elif call.code() == grpc.StatusCode.UNIMPLEMENTED:
                message = f"the server at {self.address} lacks this service: it may have only skills, or only a planner"
            raise Refusal(call.code(), message) from error
