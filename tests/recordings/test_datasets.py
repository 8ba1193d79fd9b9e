import json
import os
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, STATE
from affordant.recordings import Dataset, Recorder
from affordant.recordings.moments import Moments
from hypothesis import given
from hypothesis import strategies as st
from record_dataset import LENGTHS, TASKS, frame
from toy_data import CAMERA, dot, record_dots

CHANNELS = {STATE: ["a", "b"], ACTION: ["go"]}


def test_version_3_reads_as_lerobot_reads_it(outside_data):
    episodes = list(Dataset(outside_data / "lerobot" / "dataset_v30"))
    expected = np.load(outside_data / "lerobot" / "dataset_v30.npz")
    for name in (STATE, ACTION):
        np.testing.assert_array_equal(np.concatenate([each.vectors[name] for each in episodes]), expected[name])
    pictures = [picture for each in episodes for picture in each.pictures(CAMERA)]
    np.testing.assert_allclose(np.array(pictures, int), expected[f"decoded.{CAMERA}"], atol=2)
    assert [each.task for each in episodes for _ in range(len(each))] == expected["task"].tolist()


def test_version_2_with_video_and_stills(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("lerobot_v21.tar.gz"), tmp_path)
    dataset = Dataset(tmp_path)
    assert dataset.channels == {STATE: ["pan", "tilt"], ACTION: ["action.0", "action.1"]}
    assert [(each.task, len(each), each.success) for each in dataset] == [
        *zip(TASKS, LENGTHS, (True, True), strict=True)
    ]
    assert [each.success for each in Dataset(tmp_path, failed=[1])] == [True, False]
    with pytest.raises(AffordantError, match="no episode 2"):
        Dataset(tmp_path, failed=[2])
    for episode in dataset:
        for name in frame(0, 0):
            found = list(episode.pictures(name)) if name in dataset.cameras else episode.vectors[name]
            expected = [frame(episode.index, step)[name] for step in range(len(episode))]
            np.testing.assert_allclose(np.array(found, float), expected, atol=6 if "film" in name else 0)


def test_what_is_recorded_reads_back_and_can_be_added_to(tmp_path):
    written = [("naïve, 'odd' {text}", True), ("other", False), ("naïve, 'odd' {text}", None)]
    for index, (task, success) in enumerate(written):
        with Recorder(tmp_path, 29.97, CHANNELS, {CAMERA: (31, 32)}) as recorder:
            for step in range(index + 1):
                recorder.add({STATE: [index, step], CAMERA: dot(step / 2)[1:]}, [7])
            assert recorder.save(task, success) == index
            recorder.add({STATE: [9, 9], CAMERA: dot(0)[1:]}, [9])  # Never saved.
    *_, last = episodes = list(Dataset(tmp_path))
    assert [(each.task, each.success) for each in episodes] == written
    assert last.vectors[STATE].tolist() == [[2, 0], [2, 1], [2, 2]]
    assert np.abs(np.array(list(last.pictures(CAMERA)), int) - [dot(x)[1:] for x in (0, 0.5, 1)]).mean() < 3
    statistics = json.loads((tmp_path / "meta" / "stats.json").read_text())[STATE]
    assert statistics["std"] == pytest.approx(np.concatenate([each.vectors[STATE] for each in episodes]).std(0))


@pytest.mark.skipif("LEROBOT_PYTHON" not in os.environ, reason="LEROBOT_PYTHON names no Python that has LeRobot")
def test_lerobot_opens_what_we_record(tmp_path):
    code = f"""
from lerobot.datasets.lerobot_dataset import LeRobotDataset
data = LeRobotDataset("local/dots", root={str(record_dots(tmp_path, 3))!r}, video_backend="pyav")
print(len(data), data[7]["task"], float(data[7]["action"]), float(data[7]["{CAMERA}"].mean()), sep=";")"""
    printed = subprocess.run([os.environ["LEROBOT_PYTHON"], "-c", code], capture_output=True, text=True, check=True)
    count, task, action, brightness = printed.stdout.split(";")
    _, episode, _ = Dataset(tmp_path)
    assert (count, task, float(action)) == ("12", episode.task, episode.vectors[ACTION][3, 0])
    assert float(brightness) == pytest.approx(list(episode.pictures(CAMERA))[3].mean() / 255, abs=0.005)


def test_a_kill_at_any_write_loses_only_the_episode_in_progress(tmp_path):
    code = f"""
import os, pathlib, sys
from affordant.recordings import Recorder
replace, left = pathlib.Path.replace, iter(range(int(sys.argv[2])))
recorder = Recorder(sys.argv[1], 10, {CHANNELS})
pathlib.Path.replace = lambda *paths: os._exit(9) if next(left, None) is None else replace(*paths)
recorder.add({{"{STATE}": [0, 0]}}, [0])
recorder.save("killed")"""
    for writes in range(5):
        with Recorder(tmp_path, 10, CHANNELS) as recorder:
            recorder.add({STATE: [1, 2]}, [writes])
            recorder.save("kept")
        assert subprocess.run([sys.executable, "-c", code, tmp_path, str(writes)]).returncode == 9
        assert [(each.task, each.vectors[ACTION].item()) for each in Dataset(tmp_path)] == [
            ("kept", n) for n in range(writes + 1)
        ]


def test_memory_does_not_grow_with_the_dataset(tmp_path):
    def peak(episodes):
        with Recorder(tmp_path, 10, {STATE: list(map(str, range(500))), ACTION: ["go"]}) as recorder:
            for _ in range(episodes):
                for _ in range(100):
                    recorder.add({STATE: np.zeros(500)}, [0])
                recorder.save("wait")
        dataset = Dataset(tmp_path)
        tracemalloc.start()
        assert sum(map(len, dataset)) == dataset.frames
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    assert peak(3) * 1.5 > peak(27)


def test_an_episode_of_two_tasks_is_two_and_only_the_last_is_known_to_have_failed(tmp_path):
    with Recorder(tmp_path, 10, CHANNELS) as recorder:
        for task in ("reach", "grasp"):
            for step in range(3):
                recorder.add({STATE: [0, 0]}, [step])
            recorder.save(task, success=False)
    rows = pq.read_table(path := next(tmp_path.glob("data/*/file-000*")))
    pq.write_table(rows.set_column(rows.column_names.index("task_index"), "task_index", [[0, 1, 1]]), path)
    found = [(each.index, each.task, len(each), each.success) for each in Dataset(tmp_path)]
    assert found == [(0, "reach", 1, None), (0, "grasp", 2, False), (1, "grasp", 3, False)]


def change_info(**changes):
    def damage(folder):
        path = folder / "meta" / "info.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (change_info(codebase_version="v1.6"), "format v1.6"),
        (change_info(total_episodes=9), "counts 9 episodes"),
        (change_info(data_path="../other.parquet"), "outside its folder"),
        (change_info(fps=0), "fps above zero"),
        (lambda folder: (folder / "meta" / "info.json").unlink(), "no LeRobot dataset"),
        (lambda folder: next(folder.glob("data/*/file-001*")).write_bytes(b"PAR1"), "cannot read the dataset"),
        (lambda folder: next(folder.glob("videos/*/*/file-001*")).unlink(), "file-001.mp4"),
        (lambda folder: next(folder.glob("videos/*/*/file-001*")).write_bytes(b"half"), "cannot read the dataset"),
    ],
)
def test_a_damaged_dataset_names_the_cause(tmp_path, damage, cause):
    damage(record_dots(tmp_path, 2))
    with pytest.raises(AffordantError, match=cause):
        [list(episode.pictures(CAMERA)) for episode in Dataset(tmp_path)]


def test_a_recorder_refuses_what_would_spoil_a_dataset(tmp_path):
    with Recorder(tmp_path / "data", 10, CHANNELS) as recorder:
        for attempt, cause in [
            (lambda: Recorder(tmp_path / "data", 10, CHANNELS), "something else is recording"),
            (lambda: Recorder(tmp_path / "data", 30, CHANNELS), "other `fps`"),
            (lambda: Recorder(tmp_path, 10, CHANNELS), "something other than a dataset"),
            (lambda: recorder.add({STATE: [1, 2, 3]}, [0]), "the dataset needs"),
            (lambda: recorder.add({STATE: [1, 2]}, [np.nan]), "not finite"),
            (lambda: recorder.save("nothing"), "at least one frame"),
        ]:
            with pytest.raises(AffordantError, match=cause):
                attempt()


@given(st.lists(st.floats(-1e3, 1e3), min_size=2, max_size=20), st.integers(0, 100))
def test_merged_moments_are_those_of_the_whole(numbers, cut):
    rows, cut = np.array(numbers)[:, None], 1 + cut % (len(numbers) - 1)
    merged, whole = Moments.of(rows[:cut]).merged(Moments.of(rows[cut:])).to_json(), Moments.of(rows).to_json()
    for name in whole:
        assert merged[name] == pytest.approx(whole[name], abs=1e-6)
