"""The library that a server offers, and the earlier ones that are still in use."""

import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

import grpc

from ..client.refusal import Refusal
from ..core.errors import AffordantError
from ..skills.library import Library
from .logs import log


class Shelf:
    def __init__(self, load: Callable[[], Library]) -> None:
        self._load, self._loading = load, threading.Lock()
        self._current: Library | None = None
        self._in_use = WeakValueDictionary[str, Library]()  # Executions and claims keep theirs alive.

    @property
    def is_small(self) -> bool:
        return self._current is not None and self._current.is_small

    def get(self, library_hash: str = "") -> Library:
        if self._current is None:
            raise Refusal(grpc.StatusCode.UNAVAILABLE, "the skills are still warming up")
        if (library := self._in_use.get(library_hash) if library_hash else self._current) is None:
            problem = f"the library is now {self._current.hash}; list its skills again"
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, problem)
        return library

    def load(self) -> Library:
        """Slow, so not on the event loop. The new library is offered only once it is whole and warm."""
        if not self._loading.acquire(blocking=False):
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, "the library is being loaded already")
        try:
            library = self._load()
            library = self._in_use.setdefault(library.hash, library)
            library.warm_up()
            self._current = library
        except AffordantError as error:
            raise Refusal(grpc.StatusCode.FAILED_PRECONDITION, str(error)) from error
        finally:
            self._loading.release()
        log("library loaded", name=library.manifest.name, hash=library.hash, skills=len(library.skills))
        return library
