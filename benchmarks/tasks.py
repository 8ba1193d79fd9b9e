"""Requests in words, carried out through gRPC on the simulated arm, and judged by the simulator."""

import json
import statistics
import time
from pathlib import Path
from typing import Annotated, Any

import gymnasium
import numpy as np
import typer
from affordant.cli.options import DEFAULT_MODEL, local_server
from affordant.client import Controller, PlannerClient
from affordant.client.planner import outcome_name
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.simulator import Snapshot, Tabletop
from intervals import share

Case = dict[str, Any]


class Judge:
    """A case with an `ogbench_task` takes its start and its verdict from OGBench itself."""

    def __init__(self, world: Tabletop) -> None:
        self._world = world
        self._official: Any = gymnasium.make("scene-v0").unwrapped

    def arrange(self, case: Case, seed: int) -> None:
        self._world.reset(Scene(**case.get("start", {})), seed)
        if "ogbench_task" in case:
            _, info = self._official.reset(seed=seed, options={"task_id": case["ogbench_task"]})
            self._world.restore(Snapshot(info["qpos"], info["button_states"]))

    def goal_holds(self, case: Case) -> bool:
        if "ogbench_task" not in case:
            return self._world.scene.meets(case["goal"])
        end = self._world.snapshot()
        self._official.set_state(end.positions, np.zeros(self._official.model.nv), end.buttons)
        return bool(self._official.step(np.zeros(5))[-1]["success"])


def run_case(address: str, world: Tabletop, judge: Judge, case: Case, seed: int) -> Case:
    judge.arrange(case, seed)
    with Controller(address, f"{case['id']}-{seed}", world, seed) as controller, PlannerClient(address) as planner:
        began = time.perf_counter()
        result = planner.run(controller.robot_id, case["instruction"])
        seconds = time.perf_counter() - began
    outcome, expected, holds = outcome_name(result), case.get("expect", "done"), judge.goal_holds(case)
    if expected == "done":
        success = outcome == "done" and holds
    else:
        success = not result.steps and expected in (outcome, "no_motion")
    untrue = outcome == "done" and (not holds or expected in ("declined", "needs_answer"))
    record = {"outcome": outcome, "steps": list(result.steps), "message": result.message, "seconds": seconds}
    return case | record | {"expect": expected, "success": success, "untrue": untrue}


def report(rows: list[Case]) -> None:
    def having(key: str, value: str) -> list[Case]:
        return [row for row in rows if row[key] == value]

    for row in rows:
        if not row["success"]:
            print(f"  ✗ {row['instruction']!r}: {row['outcome']} {row['steps']} {row['message']}")
    lines = {
        "success": [row["success"] for row in rows],
        **{
            f"  {name}": [row["success"] for row in having("family", name)]
            for name in dict.fromkeys(row["family"] for row in rows)
        },
        "possible, carried out": [row["success"] for row in having("expect", "done")],
        "possible, declined": [row["outcome"] == "declined" for row in having("expect", "done")],
        "done, untrue": [row["untrue"] for row in having("outcome", "done")],
    }
    for title, outcomes in lines.items():
        print(f"{title:24}{share(outcomes)}")
    times = [row["seconds"] for row in rows]
    print(
        f"{'seconds a request':24}median {statistics.median(times):.1f}, 95th percentile {np.percentile(times, 95):.1f}"
    )


def main(
    suites: list[Path],
    model: str = DEFAULT_MODEL,
    prompt: str | None = None,
    library: Path | None = None,
    seeds: Annotated[int, typer.Option(help="Episodes for each case.")] = 1,
) -> None:
    world = Tabletop()
    judge = Judge(world)
    with local_server(model, library, prompt, "auto") as address:
        for suite in suites:
            cases = [json.loads(line) for line in suite.read_text(encoding="utf-8").splitlines()]
            episodes = [case for case in cases for _ in range(seeds)]
            print(f"{suite.name} with {model}", flush=True)
            report([run_case(address, world, judge, case, seed) for seed, case in enumerate(episodes)])


if __name__ == "__main__":
    typer.run(main)
