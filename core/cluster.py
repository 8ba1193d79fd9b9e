"""Spreading work over a Ray cluster. A job whose worker dies is run again on another."""

import logging
import os
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from .errors import AffordantError, one_line
from .extras import require

_RETRIES = 5


class Cluster:
    def __init__(self, ray: Any) -> None:
        self._ray = ray

    def map[Job, Result](
        self, start: Callable[[], Callable[[Job], Result]], jobs: Sequence[Job], memory: int = 2**30, gpu: bool = False
    ) -> Iterator[Result]:
        """Results in the order of `jobs`. Each worker calls `start` once, for what does a job. It needs so many bytes,
        and takes a GPU if `gpu` and the cluster has any."""
        ray = self._ray
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
        with_gpu = [node for node in nodes if gpu and node.get("GPU")]
        # More than any node has would never be scheduled.
        most = max((node.get("memory", 0) for node in with_gpu or nodes), default=memory)
        needs = {"num_cpus": 1, "num_gpus": int(bool(with_gpu)), "memory": int(min(memory, most))}
        task, kit = ray.remote(max_retries=_RETRIES, max_calls=0, **needs)(_do), ray.put(start)
        release = version("affordant")
        pending = [task.remote([kit], release, job) for job in jobs][::-1]
        try:
            while pending:
                yield ray.get(pending.pop())
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            raise AffordantError(f"a job failed on the cluster: {one_line(cause)}") from error


def _do(kit: list[Any], release: str, job: Any) -> Any:
    """In a list, `kit` stays a reference, so a worker fetches it only once."""
    if version("affordant") != release:
        raise AffordantError(f"a worker has affordant {version('affordant')}, not {release}")
    return _started(kit[0])(job)


@lru_cache(maxsize=1)
def _started(kit: Any) -> Callable[[Any], Any]:
    import ray

    start: Any = ray.get(kit)
    return start()


@contextmanager
def joining(address: str | None) -> Iterator[Cluster | None]:
    """`address` is a running cluster's HOST:PORT, or `auto` on one of its machines. None is ever started here."""
    if address is None:
        yield None
        return
    require("ray", "ray", "--ray")
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    import ray

    try:
        if address != "auto":  # Ray itself would try for minutes.
            parts = urlsplit(address if "//" in address else f"//{address}")
            if not (parts.hostname and parts.port):
                raise ValueError("give HOST:PORT, or auto")
            socket.create_connection((parts.hostname, parts.port), timeout=10).close()
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, ValueError, RuntimeError) as error:
        raise AffordantError(f"cannot join the Ray cluster at {address}: {one_line(error)}") from error
    try:
        yield Cluster(ray)
    finally:
        ray.shutdown()
