"""Settings for speed that hold for a whole process, and that the library therefore leaves to the program."""

import atexit
import gc
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # At Python's 700, collecting takes a fifth of the imports' time.
_TURN_SECONDS = 0.0005  # How long a busy thread may keep the interpreter from a stop. Python's own is ten times that.


def start_quickly() -> None:
    # Huge pages for torch: page faults are most of a model's loading.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def stay_responsive() -> None:
    """For a server, once it has loaded."""
    sys.setswitchinterval(_TURN_SECONDS)
    gc.freeze()  # Else each full collection would hold every robot up while it walked the models.
    atexit.register(gc.unfreeze)  # Triton reports frozen objects as leaks, on the log's stream.
    gc.set_threshold(700)  # Short collections delay a stop less than rare ones.
