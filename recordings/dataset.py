"""Reading a LeRobotDataset, one episode at a time."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from av.error import FFmpegError
from PIL import Image

from ..core.documents import read_json
from ..core.errors import AffordantError, located, one_line, unknown
from ..core.features import ACTION, numbered
from ..core.hub import local_folder
from .episode import LABELLED, LABELS, SUCCESS, Episode
from .layout import INFO, Place, read_layout
from .video import read_frames

_ROWS_PER_READ = 256
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, pa.ArrowException, FFmpegError)


class Dataset:
    """Format v3.0 or v2.1, from a folder or the Hub. Iterating over it holds one episode's rows at a time."""

    def __init__(self, source: str | Path, failed: Collection[int] = ()) -> None:
        """`failed` are episodes that count as failures, whatever the dataset says."""
        self.folder = local_folder(source, "dataset", ("meta/*", "data/*", "videos/*"))
        if not (self.folder / INFO).is_file():
            raise AffordantError(f"{source} is no LeRobot dataset: it lacks {INFO}")
        with self._reading():
            info = read_json(self.folder / INFO)
            self.tasks, self._places = read_layout(self.folder, info)
            self.rate, features = float(info["fps"]), info["features"]
            self.channels = {name: _channels(name, each) for name, each in features.items() if _is_vector(name, each)}
            self.cameras = {name: size for name, each in features.items() if (size := _picture_size(each))}
            if ACTION not in self.channels or not self.rate > 0:
                raise AffordantError(f"it needs a vector named {ACTION}, and an fps above zero")
        self._failed = set(failed)
        for index in sorted(self._failed - self._places.keys()):
            raise AffordantError(f"{source} has no episode {index}; its {len(self)} are counted from 0")
        stills = [name for name in self.cameras if features[name]["dtype"] == "image"]
        flags = [name for name in (SUCCESS, LABELLED) if name in features]
        self._columns = ["episode_index", "task_index", "timestamp", *self.channels, *stills, *flags]
        self.frames = sum(place.length for place in self._places.values())

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Episode]:
        """An episode that goes through several tasks comes as several, which share its index."""
        missing = set(self._places)
        with self._reading():
            for path in dict.fromkeys(place.rows for place in self._places.values()):
                for index, rows in _episodes_in(path, self._columns):
                    if place := self._places.get(index):
                        if len(rows) != place.length or index not in missing:
                            raise AffordantError(f"episode {index} should have {place.length} rows together in {path}")
                        missing.remove(index)
                        *earlier, last = _runs(rows, "task_index")
                        success = False if index in self._failed else _outcome(rows)
                        # Of an episode that failed, nobody knows how far it went well.
                        yield from (self._episode(index, place, part, success or None) for part in earlier)
                        yield self._episode(index, place, last, success)
            for index in sorted(missing):
                raise AffordantError(f"{self._places[index].rows} lacks episode {index}")

    def _episode(self, index: int, place: Place, rows: pa.Table, success: bool | None) -> Episode:
        vectors = {name: _matrix(rows[name], len(names)) for name, names in self.channels.items()}
        for name in (name for name in vectors if not np.isfinite(vectors[name]).all()):
            raise AffordantError(f"in episode {index}, {name} holds a value that is not finite")
        task = self.tasks[rows["task_index"][0].as_py()]
        return Episode(index, task, success, vectors, partial(self._pictures, place, rows))

    def _pictures(self, place: Place, rows: pa.Table, camera: str) -> Iterator[np.ndarray]:
        if camera not in self.cameras:
            raise unknown("camera", camera, self.cameras)
        with self._reading():
            if camera in place.videos:
                path, start = place.videos[camera]
                pictures = read_frames(path, start + _matrix(rows["timestamp"], 1)[:, 0].astype(float), self.rate)
            else:
                files = (io.BytesIO(each["bytes"].as_py()) for each in rows[camera])
                pictures = (np.array(Image.open(file, formats=("PNG", "JPEG")).convert("RGB")) for file in files)
            for picture in pictures:
                if picture.shape[:2] != self.cameras[camera]:
                    raise AffordantError(f"{camera} has pictures of {picture.shape[:2]}, not {self.cameras[camera]}")
                yield picture

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with located(f"cannot read the dataset {self.folder}"):
            try:
                yield
            except _DAMAGE as error:
                raise AffordantError(f"it lacks {error}" if isinstance(error, KeyError) else one_line(error)) from error


def _outcome(rows: pa.Table) -> bool | None:
    succeeded, known = (name not in rows.column_names or _matrix(rows[name], 1).any() for name in (SUCCESS, LABELLED))
    return bool(succeeded) if known else None


def _is_vector(name: str, feature: dict[str, Any]) -> bool:
    numeric = feature["dtype"].startswith(("float", "int", "uint", "bool")) and len(feature["shape"]) == 1
    return numeric and (name in (ACTION, *LABELS) or name.startswith("observation."))


def _channels(name: str, feature: dict[str, Any]) -> list[str]:
    names, (size,) = feature.get("names") or [], feature["shape"]
    if isinstance(names, dict):  # Such as {"motors": [...]}.
        names = [each for group in names.values() if isinstance(group, list) for each in group]
    return list(map(str, names)) if len(names) == len(set(map(str, names))) == size else numbered(name, size)


def _picture_size(feature: dict[str, Any]) -> tuple[int, int] | None:
    """A depth map has none, and is left out."""
    match feature["dtype"], feature["shape"]:
        case "video" | "image", [height, width, 3] | [3, height, width]:
            return height, width
    return None


def _episodes_in(path: Path, columns: list[str]) -> Iterator[tuple[int, pa.Table]]:
    index, parts = -1, []
    with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
        for batch in file.iter_batches(_ROWS_PER_READ, columns=columns, use_threads=False):
            for part in _runs(pa.Table.from_batches([batch]), "episode_index"):
                if (found := part["episode_index"][0].as_py()) != index and parts:
                    yield index, pa.concat_tables(parts)
                    parts = []
                index = found
                parts.append(part)
    if parts:
        yield index, pa.concat_tables(parts)


def _runs(rows: pa.Table, column: str) -> list[pa.Table]:
    edges = [0, *(np.flatnonzero(np.diff(rows[column].to_numpy())) + 1).tolist(), len(rows)]
    return [rows.slice(start, end - start) for start, end in pairwise(edges)]


def _matrix(column: pa.ChunkedArray, size: int) -> np.ndarray:
    """LeRobot stores a vector of one channel as a plain number."""
    values = column.combine_chunks()
    flat = values.flatten() if pa.types.is_nested(values.type) else values
    return flat.to_numpy(zero_copy_only=False).astype(np.float32).reshape(len(values), size)
