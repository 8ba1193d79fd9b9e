"""A real Ray cluster of two workers, on loopback."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import psutil
import pytest
from affordant.core.cluster import joining
from affordant.core.errors import AffordantError
from affordant.evaluation.arena import open_arena
from affordant.evaluation.cases import read_cases
from affordant.evaluation.configuration import TrialSettings
from affordant.evaluation.far_sweep import run_on
from affordant.evaluation.results import open_results
from affordant.evaluation.sweep import Sweep
from affordant.training.chains import demonstrate
from affordant.worlds.registry import load_world
from rigs import eventually, free_port

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="Ray has no build for this Python")


@pytest.fixture(scope="module")
def head():
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        # Even with usage statistics off, a head without this file asks clouds' metadata addresses where it is.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
        for name in ("RAY_USAGE_STATS_ENABLED", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"):  # The second keeps to loopback.
            patch.setenv(name, "0")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
        patch.setenv("RAY_worker_niceness", "0")  # Else the other tests would starve its workers.
        options = {"port": (port := free_port()), "num-cpus": 2, "temp-dir": home, "include-dashboard": False}
        options |= {"memory": 2**34, "object-store-memory": 10**8, "node-ip-address": "127.0.0.1"}
        command = [Path(sys.executable).parent / "ray", "start", "--head", "--block"]
        command += [f"--{name}={value}" for name, value in options.items()]
        with psutil.Popen(command, env=os.environ | {"HOME": home}, stdout=subprocess.DEVNULL) as process:
            try:
                eventually(lambda: list(Path(home).glob("session_latest/sockets/raylet")), 120)
                process.address = f"127.0.0.1:{port}"
                yield process
            finally:
                for each in [process, *process.children(recursive=True)]:
                    each.kill()


@pytest.fixture(scope="module")
def cluster(head):
    with joining(head.address) as cluster:
        yield cluster


def test_a_sweep_gives_the_local_results_though_a_worker_dies(head, cluster, tmp_path):
    def kill_a_worker():
        for each in head.children(recursive=True):
            if each.cmdline()[:1] == ["ray::_do"]:
                each.kill()
                return True

    cases = [{"instruction": f"open the {thing}", "goal": {thing: "open"}} for thing in ("drawer", "window")]
    (tmp_path / "cases.json").write_text(json.dumps(cases))
    with (
        open_arena("tabletop") as arena,
        open_results(tmp_path / "near") as near,
        open_results(tmp_path / "far") as far,
    ):
        chosen = read_cases([tmp_path / "cases.json"], arena.world)
        sweep = Sweep(
            arena, chosen, ["HuggingFaceTB/SmolLM2-135M-Instruct"], ["general"], [TrialSettings(fail_rate=0.3)]
        )
        expected = list(sweep.run(near))
        with ThreadPoolExecutor() as pool:
            killed = pool.submit(eventually, kill_a_worker, 60)
            found = list(run_on(cluster, sweep, far, "cpu"))
        assert killed.result() and sweep.pending(far) == []
    same = ("id", "success", "steps", "message", "provenance", "case_hash")
    assert [[row[name] for name in same] for row in found] == [[row[name] for name in same] for row in expected]
    assert any(row["steps"] for row in found)


def test_demonstrations_are_those_of_this_machine(cluster):
    work = partial(demonstrate, "tabletop")
    for far, near in zip(cluster.map(lambda: work, [1]), [work(1)], strict=True):
        assert len(far) == len(near) > 0
        for (_, first), (_, second) in zip(far, near, strict=True):
            np.testing.assert_array_equal(first.actions, second.actions)


@pytest.mark.parametrize("name", ["kitchen", "cubes", "household", "examples/greenhouse/world.yaml"])
def test_every_kind_of_world_can_be_sent(head, name, root):
    from ray import cloudpickle  # Ray reads the settings of `head` when it is imported.

    world = load_world(str(root / name) if "/" in name else name)
    assert cloudpickle.loads(cloudpickle.dumps(world)).fingerprint == world.fingerprint


@pytest.mark.parametrize("address", ["local", "127.0.0.1:{}"])
def test_an_address_without_a_cluster_is_refused(head, address):
    with pytest.raises(AffordantError, match="cannot join"), joining(address.format(free_port())):
        pass
