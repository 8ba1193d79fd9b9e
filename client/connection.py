"""The one set of channel options, and gRPC failures as our errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import grpc

from ..core.errors import AffordantError

MESSAGE_BYTES = 64 * 2**20
CALL_SECONDS = 60
"""The deadline of calls that involve no motion."""

OPTIONS = (
    ("grpc.max_send_message_length", MESSAGE_BYTES),
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    ("grpc.so_reuseport", 0),  # Else a second server would share a busy port without a word.
    ("grpc.enable_http_proxy", 0),  # Else `https_proxy` would carry loopback traffic off the machine.
)


class Connection:
    def __init__(self, address: str) -> None:
        self.address = address
        self._channel = grpc.insecure_channel(address, OPTIONS)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            call: Any = error
            if call.code() == grpc.StatusCode.UNAVAILABLE:
                raise AffordantError(f"cannot reach the server at {self.address}") from error
            raise AffordantError(call.details()) from error
