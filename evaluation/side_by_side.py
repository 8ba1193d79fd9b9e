"""Several trials at once, in threads that share one model's weights.

A pass over a few tokens keeps few cores busy, and a simulator only one. So a core for each trial does more than all
cores for one trial after another.
"""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch

from ..core.devices import use_threads
from ..planner.planner import Planner
from ..planner.scoring.protocol import Scorer

_MOST_JOBS = 4  # Each holds the keys and values of a prompt: 1 GB with the default model.


class _Interruptible:
    """A scorer that ends its thread's trial once the sweep is abandoned. Ctrl-C reaches only the main thread."""

    def __init__(self, scorer: Scorer, abandoned: threading.Event) -> None:
        self._scorer, self._abandoned = scorer, abandoned

    def __getattr__(self, name: str) -> Any:
        if self._abandoned.is_set():
            raise KeyboardInterrupt
        return getattr(self._scorer, name)


def side_by_side[Item, Result](
    work: Callable[[Planner, Item], Result], items: Sequence[Item], planner: Planner, jobs: int | None
) -> Iterator[Result]:
    """Results in the order of `items`."""
    scorer = planner.scorer
    threads, abandoned, idle = torch.get_num_threads(), threading.Event(), queue.SimpleQueue[Planner]()
    jobs = min(jobs or (1 if scorer.on_gpu else min(threads, _MOST_JOBS)), len(items))
    for job in range(jobs):
        own: Any = _Interruptible(scorer.twin() if job else scorer, abandoned)
        idle.put(planner.with_scorer(own))

    def borrowing(item: Item) -> Result:
        borrowed = idle.get()
        try:
            return work(borrowed, item)
        finally:
            idle.put(borrowed)

    pool = ThreadPoolExecutor(jobs, "trial", use_threads, (max(threads // jobs, 1),))
    try:
        # With one job, a thread of its own would only bring a second team of torch's threads.
        yield from (pool.map if jobs > 1 else map)(borrowing, items)
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
