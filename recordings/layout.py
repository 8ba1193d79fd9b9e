"""Where each version of LeRobot's format keeps an episode's rows, frames and task."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from ..core.errors import AffordantError
from ..core.files import read_text

INFO = "meta/info.json"
TASKS = "meta/tasks.parquet"
EPISODES = "meta/episodes/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"


@dataclass(frozen=True)
class Place:
    length: int
    rows: Path
    videos: dict[str, tuple[Path, float]]
    """For each camera, its file and the second at which the episode starts in it."""


Layout = tuple[dict[int, str], dict[int, Place]]
"""Tasks and episodes, each by its index."""


def read_layout(folder: Path, info: dict[str, Any]) -> Layout:
    if (version := info.get("codebase_version")) not in _READERS:
        raise AffordantError(f"it has LeRobot's format {version}; this release reads {' and '.join(_READERS)}")
    filmed = [name for name, feature in info["features"].items() if feature["dtype"] == "video"]
    tasks, places = _READERS[version](folder, info, filmed)
    # The count is written last, so an episode past it is one whose writer was killed.
    whole = dict(sorted(places.items())[: info["total_episodes"]])
    if len(whole) < info["total_episodes"]:
        raise AffordantError(f"{INFO} counts {info['total_episodes']} episodes, but only {len(whole)} are listed")
    return tasks, whole


def _version_3(folder: Path, info: dict[str, Any], filmed: list[str]) -> Layout:
    places, tasks = {}, {}
    for path in sorted(folder.glob("meta/episodes/*/*.parquet")):
        with pq.ParquetFile(path) as file:
            rows = file.read([name for name in file.schema_arrow.names if not name.startswith("stats/")]).to_pylist()
        for row in rows:
            videos = {
                name: (
                    _file(folder, info["video_path"], row, f"videos/{name}", name),
                    row[f"videos/{name}/from_timestamp"],
                )
                for name in filmed
            }
            places[row["episode_index"]] = Place(row["length"], _file(folder, info["data_path"], row, "data"), videos)
    if places:
        table = pq.read_table(folder / TASKS)
        texts = table["task" if "task" in table.column_names else "__index_level_0__"]  # An unnamed index of pandas.
        tasks = dict(zip(table["task_index"].to_pylist(), texts.to_pylist(), strict=True))
    return tasks, places


def _version_2(folder: Path, info: dict[str, Any], filmed: list[str]) -> Layout:
    def lines(name: str) -> list[Any]:
        return [json.loads(line) for line in read_text(folder / "meta" / name).split("\n") if line.strip()]

    places = {}
    for row in lines("episodes.jsonl"):
        fields = {"episode_index": row["episode_index"], "episode_chunk": row["episode_index"] // info["chunks_size"]}
        videos = {name: (_inside(folder, info["video_path"].format(video_key=name, **fields)), 0.0) for name in filmed}
        places[row["episode_index"]] = Place(row["length"], _inside(folder, info["data_path"].format(**fields)), videos)
    return {row["task_index"]: row["task"] for row in lines("tasks.jsonl")}, places


_READERS = {"v3.0": _version_3, "v2.1": _version_2}


def _file(folder: Path, template: str, row: dict[str, Any], prefix: str, camera: str = "") -> Path:
    indices = {name: row[f"{prefix}/{name}"] for name in ("chunk_index", "file_index")}
    return _inside(folder, template.format(video_key=camera, **indices))


def _inside(folder: Path, name: str) -> Path:
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise AffordantError(f"it names the file {name}, which is outside its folder")
    return folder / name
