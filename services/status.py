"""Our errors as gRPC statuses."""

from collections.abc import Iterator
from contextlib import contextmanager

import grpc

from ..core.errors import AffordantError


class Refusal(AffordantError):
    """An error whose status is something other than INVALID_ARGUMENT."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def errors_as_status(context: grpc.ServicerContext) -> Iterator[None]:
    try:
        yield
    except AffordantError as error:
        context.abort(error.code if isinstance(error, Refusal) else grpc.StatusCode.INVALID_ARGUMENT, str(error))
