"""Many robots against the clock on one server, which runs the shipped policies, while one after another is stopped.

MuJoCo is too slow for so many, so each robot keeps seeing one scene of its own, from the middle of its own skill. That
and its seed fix what its chunks will be: an action outside their range counts as crossed.
"""

import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil
import torch
import typer
from affordant.client import Controller, PlannerClient, Refusal, SkillClient
from affordant.client.skills import ending_name
from affordant.skills.library import Library
from affordant.skills.skill import Query, predict_chunks
from affordant.worlds.arm import RATE
from affordant.worlds.tabletop.scene import CHANNELS, Scene
from affordant.worlds.tabletop.simulator import Tabletop

SKILLS = ("open the window", "put the cube by the window", "unlock the drawer", "put the cube by the drawer")
MARGIN = 1e-3  # For rounding, which depends on the size of a batch.


class Robot:
    channels, action_kind, rate = CHANNELS, "delta", RATE

    def __init__(self, index: int, library: Library, world: Tabletop, minutes: float) -> None:
        self.name, self.skill = f"robot-{index}", SKILLS[index % len(SKILLS)]
        world.reset(Scene(), index)

        def act(actions: np.ndarray) -> list:
            return [world.apply(action) or world.observe() for action in actions]

        library.run(library.index(self.skill), world.observe(), act, step_limit=1 + index // 2)
        self.sight = world.observe()
        query = Query(library.skills[library.index(self.skill)], [self.sight], torch.Generator().manual_seed(index))
        chunks = np.clip(predict_chunks([query] * int(minutes * 60 * RATE / 2)), -1, 1)  # More than it can be sent.
        self.sample = chunks[0]
        self.low, self.high = chunks.min((0, 1)) - MARGIN, chunks.max((0, 1)) + MARGIN
        self.counts, self.ticks, self.gaps = Counter[str](), 0.0, Counter[int]()
        self.held, self.held_at, self.moving = threading.Event(), 0.0, False

    def strays(self, actions: np.ndarray) -> bool:
        return bool(((actions < self.low) | (actions > self.high)).any())

    def observe(self) -> dict[str, np.ndarray]:
        return self.sight

    def describe(self) -> str:
        return ""

    def apply(self, action: np.ndarray) -> None:
        now = time.perf_counter()
        if moves := bool(action.any()):
            self.counts.update(actions=1, crossed=self.strays(action))
            self.gaps[round(1000 * (now - self.ticks))] += self.moving
        elif not self.held.is_set():
            self.held_at = now
            self.held.set()
        self.ticks, self.moving = now, moves

    def work(self, skills: SkillClient, until: float) -> None:
        while time.monotonic() < until:
            with suppress(Refusal):  # It is stopped, and about to be released.
                result = skills.execute(self.name, self.skill)
                self.counts.update({"starved": result.starved, ending_name(result): 1})
            time.sleep(0.05)


def time_stop(robot: Robot, operator: SkillClient) -> float | None:
    """From the operator's call until the robot is given its hold. `None` if it was not moving, or stopped by itself."""
    robot.held.clear()
    moving, start = robot.moving, time.perf_counter()
    confirmed = operator.stop(robot.name).confirmed
    operator.release(robot.name)
    assert confirmed
    return robot.held_at - start if moving and robot.held.is_set() and robot.held_at > start else None


def keep_planning(address: str, until: float) -> None:
    requests = cycle(("it is stuffy in here", "put the cube away and lock up", "make me a coffee"))
    with PlannerClient(address) as planner:
        while time.monotonic() < until:
            planner.rank(next(requests), SKILLS)


def main(robots: int = 32, minutes: float = 10, model: str | None = None) -> None:
    """With `--model`, the same process also has a planner, which is kept busy."""
    library, world, random = Library.load(device="cpu"), Tabletop(), np.random.default_rng(0)
    fleet = [Robot(index, library, world, minutes) for index in range(robots)]
    noticed = [robot.strays(other.sample) for robot in fleet for other in fleet if other is not robot]
    print(f"another robot's chunk would be noticed in {np.mean(noticed):.0%} of pairs")
    command = [Path(sys.executable).parent / "affordant", "serve", "--port", "0"]
    command += ["--model", model] if model else ["--no-planner"]
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        stack.callback(server.terminate)
        address, process = server.stdout.readline().split()[-1], psutil.Process(server.pid)
        callers, operator = (stack.enter_context(SkillClient(address)) for _ in range(2))
        for index, robot in enumerate(fleet):
            stack.enter_context(Controller(address, robot.name, robot, index))
        until, stops, memory = time.monotonic() + 60 * minutes, [], []
        process.cpu_percent()
        workers = [threading.Thread(target=robot.work, args=(callers, until)) for robot in fleet]
        if model:
            workers.append(threading.Thread(target=keep_planning, args=(address, until)))
        for worker in workers:
            worker.start()
        while time.monotonic() < until:
            time.sleep(random.uniform(0.2, 0.6))
            stops.append(time_stop(fleet[random.integers(robots)], operator))
            memory.append(process.memory_info().rss / 2**20)
        print(f"the server used {process.cpu_percent():.0f}% of one core")
        for worker in workers:
            worker.join()
    print(dict(sum((robot.counts for robot in fleet), Counter())), "(a count of zero is left out)")
    gaps = list(sum((robot.gaps for robot in fleet), Counter()).elements())
    print(
        "ms between actions: median {:.0f}, 99th percentile {:.0f}, most {:.0f}".format(
            *np.percentile(gaps, (50, 99, 100))
        )
    )
    timed = 1000 * np.array([seconds for seconds in stops if seconds])
    print(
        f"{len(timed)} stops, ms:",
        "median {:.1f}, 99th percentile {:.1f}, most {:.1f}".format(*np.percentile(timed, (50, 99, 100))),
    )
    print("resident MiB, at each tenth of the run:", [round(part[-1]) for part in np.array_split(memory, 10)])


if __name__ == "__main__":
    typer.run(main)
