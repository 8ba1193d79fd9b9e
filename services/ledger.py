"""Work that a caller has named, so that asking for it again joins it instead of repeating it."""

import asyncio
from collections.abc import Awaitable, Callable


class Record[Request, Event]:
    """The events of one execution or task. The last is its result."""

    def __init__(self, request: Request | None, keeps_all: bool = False) -> None:
        """`request` is `None` if the work was settled before it was asked for, such as by an early cancel."""
        self.request, self.ended = request, False
        self._events: list[Event] = []
        self._keeps_all, self._count, self._watchers = keeps_all, 0, 0
        self._waiting: list[asyncio.Future[None]] = []
        self._error: Exception | None = None

    @property
    def latest(self) -> Event:
        return self._events[-1]

    @property
    def result(self) -> Event | None:
        return self.latest if self.ended and not self._error else None

    def add(self, event: Event, last: bool = False) -> None:
        if not self.ended:
            self._events = [*self._events, event] if self._keeps_all else [event]
            self._count += 1
            self._changed(last)

    def fail(self, error: Exception) -> None:
        """Its watchers get `error` in place of a result."""
        if not self.ended:
            self._error = error
            self._changed(True)

    async def follow(self, send: Callable[[Event], Awaitable[None]], abandon: Callable[[], None]) -> None:
        """Sends the kept events, and each new one. The last watcher to leave before the end calls `abandon`."""
        seen, self._watchers = 0, self._watchers + 1
        try:
            while seen < self._count or not self.ended:
                if seen == self._count:
                    await self._change()
                    continue
                unseen, seen = self._events[seen - self._count :], self._count
                for event in unseen:
                    await send(event)
            if self._error:
                raise self._error
        finally:
            self._watchers -= 1
            if not self._watchers and not self.ended:
                abandon()

    async def end(self) -> None:
        while not self.ended:
            await self._change()

    def _change(self) -> asyncio.Future[None]:
        self._waiting.append(asyncio.get_running_loop().create_future())
        return self._waiting[-1]

    def _changed(self, ended: bool) -> None:
        self.ended = ended
        while self._waiting:
            if not (waiter := self._waiting.pop()).done():
                waiter.set_result(None)


class Ledger[Request, Event](dict[tuple[str, str], Record[Request, Event]]):
    """Records by robot and name. Past its capacity, the oldest that has ended is forgotten."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self._capacity = capacity

    def enter(self, robot_id: str, name: str, record: Record[Request, Event]) -> Record[Request, Event]:
        if len(self) >= self._capacity:
            del self[next(key for key, old in self.items() if old.ended)]
        self[robot_id, name] = record
        return record

    def settle(self, robot_id: str, name: str, result: Event) -> Record[Request, Event]:
        """Gives work that is not known here this result, so that it will never run. Known work is left as it is."""
        if (robot_id, name) not in self:
            self.enter(robot_id, name, Record(None)).add(result, last=True)
        return self[robot_id, name]
