"""One entry for each robot, held for as long as a call lasts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import grpc

from .status import Refusal

MOST_ROBOTS = 32
_HANDOVER_SECONDS = 1  # A call that has just ended on the client may still be winding down here.

Entry = TypeVar("Entry")


class Roster(Generic[Entry]):
    def __init__(self, clash: grpc.StatusCode, predicament: str) -> None:
        self._clash, self._predicament = clash, predicament
        self._entries: dict[str, Entry] = {}
        self._lock = threading.Condition()

    def get(self, robot_id: str) -> Entry | None:
        return self._entries.get(robot_id)

    @contextmanager
    def holding(self, robot_id: str, entry: Entry) -> Iterator[None]:
        with self._lock:
            if not self._lock.wait_for(lambda: robot_id not in self._entries, _HANDOVER_SECONDS):
                raise Refusal(self._clash, f"the robot {robot_id!r} {self._predicament}")
            if len(self._entries) >= MOST_ROBOTS:
                raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, f"a server takes at most {MOST_ROBOTS} robots")
            self._entries[robot_id] = entry
        try:
            yield
        finally:
            with self._lock:
                del self._entries[robot_id]
                self._lock.notify_all()
