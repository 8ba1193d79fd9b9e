"""The thread that runs the networks. Whatever has queued up while it worked becomes its next batch."""

import asyncio
import queue
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import grpc
import torch

from ..client.refusal import Refusal
from ..core.devices import use_threads
from . import metrics

MOST_ROBOTS = 128
MOST_WAITING_CALLS = 64
_MOST_JOBS = 512  # A call that is cancelled gives up its place, but its job stays until the next batch.


@dataclass(frozen=True)
class _Job:
    work: Callable[[Sequence[Any]], Sequence[Any]]
    item: Any
    urgent: bool
    answer: asyncio.Future[Any]


class Inference:
    """A moving robot has one job at most, and it goes first. Other calls must get past `admission`."""

    def __init__(self, is_small: Callable[[], bool]) -> None:
        """While the work `is_small`, it gets one core. More would spend their time waiting for each other, and take
        it from the messages."""
        self._is_small, self._cores = is_small, torch.get_num_threads()
        self._loop, self._admitted = asyncio.get_running_loop(), Counter[str]()
        self._jobs = queue.SimpleQueue[_Job | None]()
        self._thread = threading.Thread(target=self._work, name="inference", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waits for the present batch, so not on the event loop."""
        self._jobs.put(None)
        self._thread.join()

    @contextmanager
    def admission(self, kind: str) -> Iterator[None]:
        """Each kind of call has places of its own, so that a flood of predictions fails nobody's task."""
        if self._admitted[kind] >= MOST_WAITING_CALLS or self._jobs.qsize() >= _MOST_JOBS:
            problem = f"too many {kind} are waiting for inference; try again later"
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, problem)
        self._admitted[kind] += 1
        try:
            yield
        finally:
            self._admitted[kind] -= 1

    async def run[Item, Answer](
        self, work: Callable[[Sequence[Item]], Sequence[Answer]], item: Item, urgent: bool = False
    ) -> Answer:
        """Items with equal `work` are given to it together."""
        job = _Job(work, item, urgent, self._loop.create_future())
        self._jobs.put(job)
        return await job.answer

    def _work(self) -> None:
        while self._round():
            pass

    def _round(self) -> bool:
        jobs = [self._jobs.get()]
        jobs += [self._jobs.get() for _ in range(self._jobs.qsize())]
        use_threads(1 if self._is_small() else self._cores)
        metrics.waiting.set(len(jobs))
        batches: dict[object, list[_Job]] = defaultdict(list)
        for job in sorted(filter(None, jobs), key=lambda job: not job.urgent):
            if not job.answer.cancelled():
                batches[job.urgent, job.work].append(job)
        for batch in batches.values():
            metrics.batch_size.observe(len(batch))
            with metrics.batch_seconds.time():
                outcomes = _outcomes(batch)
            self._loop.call_soon_threadsafe(_deliver, batch, outcomes)
        return all(jobs)


def _outcomes(batch: list[_Job]) -> Sequence[Any]:
    """If a batch fails, each row is tried alone, so that one caller's bad input is nobody else's failure."""
    try:
        return batch[0].work([job.item for job in batch])
    except Exception as error:
        return [error] if len(batch) == 1 else [_outcomes([job])[0] for job in batch]


def _deliver(batch: list[_Job], outcomes: Sequence[Any]) -> None:
    for job, outcome in zip(batch, outcomes, strict=True):
        if not job.answer.cancelled():
            (job.answer.set_exception if isinstance(outcome, Exception) else job.answer.set_result)(outcome)
