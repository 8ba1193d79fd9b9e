"""A sweep's trials on a cluster. Its machines share no files with this one: only the model must be there."""

import copy
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path

from ..core.cluster import Cluster
from ..core.errors import AffordantError
from ..planner.models import is_remote, revision_of
from ..planner.scoring.model_files import model_folders
from .arena import Arena, open_arena
from .results import Results, Row
from .sweep import Sweep, open_remembering

_BYTES_FOR_EACH_ON_DISK = 3  # Weights are stored in half precision, and a prompt's cache comes on top.

_held = ExitStack()  # What a worker has open, until Ray ends it.


def run_on(cluster: Cluster, sweep: Sweep, results: Results, device: str) -> Iterator[Row]:
    """As `Sweep.run`."""
    folder, portable = sweep.arena.library, copy.copy(sweep)
    paths = [path for path in folder.rglob("*") if path.is_file()] if folder else []
    library = {path.relative_to(folder or "").as_posix(): path.read_bytes() for path in paths}
    portable.arena = Arena(sweep.arena.world)
    for model, trials in groupby(sweep.pending(results), lambda trial: trial.configuration.model):
        portable.trials = list(trials)
        place = str(Path(model).resolve()) if Path(model).is_dir() else model
        start, gpu = partial(_start, portable, place, library, device), device != "cpu" and not is_remote(model)
        for row in cluster.map(start, range(len(portable.trials)), 2**30 + _model_bytes(model), gpu):
            results.add(row)
            yield row


def _model_bytes(model: str) -> int:
    folders: Sequence[Path] = () if is_remote(model) else model_folders(model)
    return _BYTES_FOR_EACH_ON_DISK * sum(file.stat().st_size for each in folders for file in each.glob("*.safetensors"))


def _start(sweep: Sweep, model: str, library: Mapping[str, bytes], device: str) -> Callable[[int], Row]:
    """On a worker, for one model."""
    _held.close()
    if revision_of(model) != sweep.trials[0].configuration.provenance["model_revision"]:
        raise AffordantError(f"a worker has another revision of {model}")
    if library:
        folder = Path(_held.enter_context(tempfile.TemporaryDirectory()))
        for name, content in library.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        sweep.arena = _held.enter_context(open_arena(sweep.arena.world.name, folder, device))
    configurations = {trial.key[0]: trial.configuration for trial in sweep.trials}
    scorer = lru_cache(maxsize=1)(partial(open_remembering, model, device))

    @lru_cache(maxsize=1)
    def examiner(key: str) -> Callable[..., Row]:
        planner, row = sweep.prepare(configurations[key], scorer(configurations[key].settings.precision))
        return partial(row, planner)

    return lambda index: examiner(sweep.trials[index].key[0])(sweep.trials[index])
