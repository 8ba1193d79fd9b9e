"""Errors that have a gRPC status."""

import grpc

from ..core.errors import AffordantError


class Refusal(AffordantError):
    """A call failed with this status. On a server, any other `AffordantError` becomes INVALID_ARGUMENT."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code
