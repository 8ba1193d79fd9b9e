"""Structured logs: one JSON object on each line."""

import json
import logging
import queue
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from logging.handlers import QueueHandler, QueueListener
from typing import TextIO

_MOST_WAITING = 10_000

_logger = logging.getLogger("affordant.services")
_logger.addHandler(logging.NullHandler())


def log(event: str, level: int = logging.INFO, error: BaseException | None = None, **fields: object) -> None:
    _logger.log(level, event, exc_info=error, extra={"fields": fields})


class _AsJson(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        line = {"time": time, "level": record.levelname.lower(), "event": record.getMessage()}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line | getattr(record, "fields", {}), default=str)


class _NeverWaiting(QueueHandler):
    """A pipe that nobody reads must not hold up a stop, so lines past the queue's end are dropped."""

    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.queue.put_nowait(record)


@contextmanager
def json_logs(stream: TextIO) -> Iterator[None]:
    lines = queue.Queue[logging.LogRecord](_MOST_WAITING)
    handler, writer = _NeverWaiting(lines), QueueListener(lines, logging.StreamHandler(stream))
    handler.setFormatter(_AsJson())
    _logger.addHandler(handler)
    _logger.setLevel(logging.INFO)
    writer.start()
    try:
        yield
    finally:
        _logger.removeHandler(handler)
        with suppress(queue.Full):
            writer.stop()
