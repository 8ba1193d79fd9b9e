"""Time and memory of whole commands, at a usual size and at ten times that. Each has one thread, and no cache."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import chdir
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from affordant.core.features import ACTION, STATE
from affordant.prompts import FOLDER
from affordant.recordings import Recorder
from huggingface_hub.constants import HF_HOME

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DOMAIN = """(define (domain depot) (:requirements :typing) (:types bin)
  (:predicates (near ?bin - bin) (empty ?bin - bin))
  (:action visit :parameters (?bin - bin) :precondition (and) :effect (near ?bin))
  (:action clear :parameters (?bin - bin) :precondition (near ?bin) :effect (empty ?bin)))"""
WORLD = """format: 1
domain: domain.pddl
problem: problem.pddl
prompt: prompt.yaml
examples: [examples.jsonl]
skills: {visit: {text: "go to {bin}", lasts: false}, clear: "empty {bin}"}
"""


def errand(bins: Iterable[int]) -> dict[str, Any]:
    names = [f"bin {number}" for number in bins]
    return {"instruction": f"Empty {', '.join(names)}.", "plan": [f"empty {name}" for name in names]}


def write_lines(name: str, rows: Iterable[dict[str, Any]]) -> None:
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def depot(skills: int = 100, examples: int = 20, cases: int = 1, steps: int = 2, near: bool = False) -> list[str]:
    """Unless `near`, a bin takes an enabling step. Cases are also examples, as only their cost matters here."""
    bins, draw = range(skills // 2), random.Random(0).sample
    objects = " ".join(f"bin-{number}" for number in bins)
    facts = " ".join(f"(near bin-{number})" for number in bins if near)
    Path("domain.pddl").write_text(DOMAIN)
    Path("problem.pddl").write_text(
        f"(define (problem p) (:domain depot) (:objects {objects} - bin) (:init {facts}) (:goal (and)))"
    )
    Path("prompt.yaml").write_text(
        (FOLDER / "general.yaml").read_text().replace("{skills}", "go to, empty") + "retrieved: 3"
    )
    Path("world.yaml").write_text(WORLD)
    pool = [errand(draw(bins, steps // 2)) for _ in range(examples)]
    write_lines("examples.jsonl", pool)
    write_lines("cases.jsonl", (pool[number % examples] for number in range(cases)))
    return ["eval", "cases.jsonl", "--world", "world.yaml", "--model", MODEL, "--jobs", "1", "--out", "out"]


def recorded(episodes: int) -> list[str]:
    joints, noise = [f"joint{number}" for number in range(6)], np.random.default_rng(0)
    with Recorder(Path("demos"), 30, {STATE: joints, ACTION: joints}) as recorder:
        for _ in range(episodes):
            for state in noise.normal(size=(200, 6)).cumsum(0):
                recorder.add({STATE: state}, state)
            recorder.save("wander", True)
    return ["train", "demos", "--policy", "bc", "--steps", "100", "--out", "out"]


JOBS: dict[str, tuple[int, Callable[[int], list[str]]]] = {
    "skills": (200, lambda size: depot(skills=size, examples=1000)),
    "examples": (1000, lambda size: depot(examples=size)),
    "cases": (100, lambda size: [*depot(cases=size, near=True), "--settings", "method=nearest"]),
    "episodes": (100, recorded),
    "steps": (4, lambda size: depot(steps=size)),
}


def measure(prepare: Callable[[int], list[str]], size: int) -> str:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        command = [Path(sys.executable).with_name("affordant"), *prepare(size)]
        settings = {"XDG_CACHE_HOME": scratch, "HF_HOME": HF_HOME, "OMP_NUM_THREADS": "1"}
        process = subprocess.Popen(command, env=os.environ | settings, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        rows = [json.loads(line) for path in Path("out").glob("cases.jsonl") for line in path.read_text().splitlines()]
        if status or not all(row["success"] for row in rows):
            sys.exit(f"it did not do the job at size {size}: {[row['message'] for row in rows[:1]]}")
    return f"{size:,}: {usage.ru_utime + usage.ru_stime:.0f} s, {usage.ru_maxrss / 2**20:.2f} GiB"


def main(jobs: Annotated[list[str] | None, typer.Argument(help=", ".join(JOBS))] = None) -> None:
    for name in jobs or JOBS:
        usual, prepare = JOBS[name]
        print(f"| {name} | {measure(prepare, usual)} | {measure(prepare, 10 * usual)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
