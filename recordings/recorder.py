"""Writing a LeRobotDataset v3.0. Each episode has files of its own, so a kill loses only the one in progress."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from ..core.documents import read_json
from ..core.errors import AffordantError
from ..core.features import ACTION, Channels, Observation, check_observation, observed_shapes, stack
from ..core.files import replacing
from .episode import LABELLED, SUCCESS
from .layout import EPISODES, INFO, TASKS, read_layout
from .moments import Moments
from .video import VideoWriter, video_info

_FILES_PER_CHUNK = 1000
_STATISTICS = "meta/stats.json"
_LOCK, _DRAFTS = ".lock", ".drafts"
_SCALARS = {
    **dict.fromkeys((SUCCESS, LABELLED), "bool"),
    "timestamp": "float32",
    **dict.fromkeys(("frame_index", "episode_index", "index", "task_index"), "int64"),
}
# LeRobot reads the tasks with pandas, and expects their texts as the index.
_TEXTS_AS_INDEX = {"pandas": json.dumps({"index_columns": ["task"], "columns": [
    {"name": "task_index", "field_name": "task_index", "pandas_type": "int64", "numpy_type": "int64", "metadata": None},
    {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": None},
]})}  # fmt: skip


class Recorder:
    """Call `add` at each frame, and `save` at the end of each episode. A folder that it wrote before is added to."""

    def __init__(
        self, folder: str | Path, rate: float, channels: Channels, cameras: Mapping[str, tuple[int, int]] | None = None
    ) -> None:
        self.folder, self.cameras = Path(folder), dict(cameras or {})
        self.shapes = observed_shapes(channels, self.cameras)
        if not (channels.get(ACTION) and 0 < rate <= 1000) or any("/" in name or ".." in name for name in self.shapes):
            raise AffordantError(f"a dataset needs `{ACTION}` channels, a rate up to 1000, and names without / or ..")
        self._info = _new_info(int(rate) if rate == int(rate) else rate, channels, self.cameras)
        self._action_shape = {ACTION: (len(channels[ACTION]),)}
        self._tasks: list[str] = []
        self._statistics: dict[str, Moments] = {}
        self._rows: list[Observation] = []
        self._videos: dict[str, VideoWriter] = {}
        self._colours: dict[str, Moments] = {}
        self._open()

    @property
    def episodes(self) -> int:
        return self._info["total_episodes"]

    def add(self, observation: Observation, action: np.ndarray) -> None:
        """What was observed, and the action that was then applied."""
        frame = {name: np.asarray(value) for name, value in {**observation, ACTION: action}.items()}
        shapes = self.shapes | self._action_shape
        check_observation(frame, shapes, "the dataset")
        for number, (name, size) in enumerate(self.cameras.items()):
            if name not in self._videos:
                self._videos[name] = VideoWriter(self.folder / _DRAFTS / f"{number}.mp4", size, self._info["fps"])
            self._videos[name].add(np.ascontiguousarray(frame[name]))
            self._colours[name] = Moments.of_picture(frame[name]).merged(self._colours.get(name))
        self._rows.append({name: frame[name].astype(np.float32) for name in shapes if name not in self.cameras})

    def save(self, task: str, success: bool | None = True) -> int:
        """Ends the episode, and returns its index. `success` is None if nobody knows."""
        if not self._rows or not task.strip():
            raise AffordantError("an episode needs a task, and at least one frame")
        info, length = self._info, len(self._rows)
        episode, first = info["total_episodes"], info["total_frames"]
        tasks = list(dict.fromkeys([*self._tasks, task]))
        frames = np.arange(length)
        scalars = {
            SUCCESS: (frames == length - 1) & bool(success),
            LABELLED: np.full(length, success is not None),
            "timestamp": frames / info["fps"],
            "frame_index": frames,
            "episode_index": np.full(length, episode),
            "index": first + frames,
            "task_index": np.full(length, tasks.index(task)),
        }
        columns = stack(self._rows) | {name: scalars[name].astype(kind)[:, None] for name, kind in _SCALARS.items()}
        own = {name: Moments.of(values) for name, values in columns.items()} | self._colours
        statistics = {name: moments.merged(self._statistics.get(name)) for name, moments in own.items()}
        place = dict(zip(("chunk_index", "file_index"), divmod(episode, _FILES_PER_CHUNK), strict=True))

        entry = {"episode_index": episode, "tasks": [task], "length": length}
        entry |= {"dataset_from_index": first, "dataset_to_index": first + length}
        for prefix in ("data", "meta/episodes", *(f"videos/{name}" for name in self.cameras)):
            entry |= {f"{prefix}/{key}": value for key, value in place.items()}
        entry |= {f"stats/{name}/{key}": value for name in own for key, value in own[name].to_json().items()}
        for name in self.cameras:
            entry |= {f"videos/{name}/from_timestamp": 0.0, f"videos/{name}/to_timestamp": length / info["fps"]}
            (video := self._videos.pop(name)).close()
            video.path.replace(self._path(info["video_path"].format(video_key=name, **place)))

        self._write(info["data_path"].format(**place), pa.table({name: _column(columns[name]) for name in columns}))
        self._write(TASKS, pa.table({"task_index": range(len(tasks)), "task": tasks}, metadata=_TEXTS_AS_INDEX))
        self._write(EPISODES.format(**place), pa.Table.from_pylist([entry]))
        self._write(_STATISTICS, {name: moments.to_json() for name, moments in statistics.items()})
        totals = {"total_episodes": episode + 1, "total_frames": first + length, "total_tasks": len(tasks)}
        self._write(INFO, info := info | totals | {"splits": {"train": f"0:{episode + 1}"}})
        self._info, self._tasks, self._statistics = info, tasks, statistics
        self.discard()
        return episode

    def discard(self) -> None:
        """Drops the frames since the last `save`."""
        while self._videos:
            self._videos.popitem()[1].close()
        self._rows, self._colours = [], {}

    def close(self) -> None:
        if self._lock.is_locked:
            self.discard()
            shutil.rmtree(self.folder / _DRAFTS)
            self._lock.release()

    def __enter__(self) -> "Recorder":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            known = (self.folder / INFO).exists()
            if not known and {path.name for path in self.folder.iterdir()} - {_LOCK, _DRAFTS, "meta"}:
                raise AffordantError(f"{self.folder} holds something other than a dataset; choose a new folder")
            for key in ("codebase_version", "fps", "features", "data_path", "video_path") if known else ():
                if read_json(self.folder / INFO).get(key) != self._info[key]:
                    raise AffordantError(f"the dataset in {self.folder} has other `{key}`; choose a new folder")
            self._lock = FileLock(self.folder / _LOCK, timeout=0, thread_local=False)
            self._lock.acquire()
            (self.folder / _DRAFTS).mkdir(exist_ok=True)
        except Timeout as error:
            raise AffordantError(f"something else is recording into {self.folder}") from error
        except OSError as error:
            raise AffordantError(f"cannot record into {self.folder}: {error.strerror}") from error
        if not known:
            return self._write(INFO, self._info)
        self._info = read_json(self.folder / INFO)
        if self._info["total_episodes"]:
            self._tasks = [task for _, task in sorted(read_layout(self.folder, self._info)[0].items())]
            stored = read_json(self.folder / _STATISTICS)
            self._statistics = {name: Moments.from_json(each) for name, each in stored.items()}

    def _path(self, name: str) -> Path:
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        return path

    def _write(self, name: str, content: pa.Table | dict[str, Any]) -> None:
        with replacing(self._path(name)) as draft:
            if isinstance(content, dict):
                draft.write_text(json.dumps(content, indent=2))
            else:
                pq.write_table(content, draft)


def _column(values: np.ndarray) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(values.ravel(), size) if (size := values.shape[1]) > 1 else values[:, 0]


def _new_info(rate: float, channels: Channels, cameras: Mapping[str, tuple[int, int]]) -> dict[str, Any]:
    features: dict[str, Any] = {
        name: {"dtype": "float32", "shape": [len(names)], "names": list(names)} for name, names in channels.items()
    }
    for name, size in cameras.items():
        axes = ["height", "width", "channels"]
        features[name] = {"dtype": "video", "shape": [*size, 3], "names": axes, "info": video_info(size, rate)}
    return {
        "codebase_version": "v3.0",
        "robot_type": None,
        "fps": rate,
        "features": features | {name: {"dtype": kind, "shape": [1], "names": None} for name, kind in _SCALARS.items()},
        **dict.fromkeys(("total_episodes", "total_frames", "total_tasks"), 0),
        "splits": {},
        "chunks_size": _FILES_PER_CHUNK,
        "data_files_size_in_mb": 100,
        "video_files_size_in_mb": 200,
        "data_path": "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet",
        "video_path": "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4" if cameras else None,
    }
