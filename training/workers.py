"""Spreading work over processes, with progress bars."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import torch
from rich.progress import Progress

from ..core.cluster import Cluster

_shared: dict[str, Any] = {}


def advance() -> None:
    """Called by a job, for each unit of its work. This is also where an abandoned job ends."""
    if not _shared:  # On a cluster.
        return
    if _shared["abandoned"].is_set():
        raise KeyboardInterrupt
    with _shared["completed"].get_lock():
        _shared["completed"].value += 1


def _prepare(shared: dict[str, Any]) -> None:
    _shared.update(shared)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Vanishing gradients slow the CPU down.


class Workers:
    def __init__(self, pool: ProcessPoolExecutor, completed: Any, progress: Progress) -> None:
        self._pool, self._completed, self._progress = pool, completed, progress

    def map[Job, Result](
        self, title: str, work: Callable[[Job], Result], jobs: Sequence[Job], units: int, cluster: Cluster | None = None
    ) -> list[Result]:
        """Results in the order of `jobs`, which together call `advance` `units` times.

        On a `cluster`, they can read no file of this machine.
        """
        if cluster:
            return list(self._progress.track(cluster.map(lambda: work, jobs), len(jobs), description=title))
        self._completed.value = 0
        bar = self._progress.add_task(title, total=units)
        futures = [self._pool.submit(work, job) for job in jobs]
        for future in futures:
            while wait([future], timeout=0.2).not_done:
                self._progress.update(bar, completed=self._completed.value)
            future.result()  # A failure need not wait for the other jobs.
        self._progress.update(bar, completed=units)
        return [future.result() for future in futures]


@contextmanager
def start_workers(progress: Progress) -> Iterator[Workers]:
    context = multiprocessing.get_context("spawn")  # Forking is unsafe once torch or gRPC has started threads.
    shared = {"completed": context.Value("q"), "abandoned": context.Event()}
    pool = ProcessPoolExecutor(min(os.process_cpu_count() or 1, 16), context, _prepare, (shared,))
    try:
        yield Workers(pool, shared["completed"], progress)
    finally:
        shared["abandoned"].set()
        pool.shutdown(cancel_futures=True)
