"""Learners on the same recordings, each for the same time on one core, and then on starts that none has seen."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Annotated

import gymnasium
import numpy as np
import torch
import typer
from affordant.cli.options import pairs
from affordant.core.documents import parse_yaml
from affordant.core.features import stack
from affordant.core.statistics import share
from affordant.recordings import Dataset, Recorder
from affordant.skills import load_policy
from affordant.training.environments import Environment, roll_out
from affordant.training.learners import start_run
from affordant.training.training_run import Course
from practice import drawer_teacher
from pusht import FIRST_SEED

app = typer.Typer(pretty_exceptions_enable=False)


@app.command()
def drawer(out: Path, episodes: int = 200, noise: float = 0.3) -> None:
    """Demonstrations as for the shipped skills: a noisy action runs, and the clean one is recorded."""
    env, random = gymnasium.make("Drawer-v0", disable_env_checker=True), np.random.default_rng(0)
    with Recorder(out, 20, env.unwrapped.channels) as recorder:
        while recorder.episodes < episodes:
            (seen, _), scale, ends = env.reset(seed=int(random.integers(2**40, 2**41))), noise * random.uniform(), []
            while sum(ends) < 3 and len(ends) < 100:
                recorder.add(seen, action := drawer_teacher(seen))
                seen, _, ended, _, info = env.step(action + random.normal(0, scale, 5))
                ends.append(ended)
            recorder.save(env.unwrapped.goal.text) if info["is_success"] else recorder.discard()


def trained(dataset: Path, course: Course, out: Path, on_step: Callable[[], None] = lambda: None) -> float:
    """The processor's seconds that it took, after reading."""
    with start_run([Dataset(dataset)], course, out, "cpu", "auto") as run:
        run.read(lambda: None)
        began = time.process_time()
        run.prepare()
        run.train(on_step)
    return time.process_time() - began


@app.command()
def compare(
    dataset: Path,
    task: str,
    learners: list[str],
    out: Annotated[Path | None, typer.Option(help="Where to keep the policies.")] = None,
    seconds: float = 120,
    episodes: int = 100,
    first_seed: int = FIRST_SEED,
    settings: Annotated[list[str] | None, typer.Option("--set")] = None,
) -> None:
    """TASK is Drawer or PushT. Beside the families, `dagger` is bc with the teacher, and `iq-practice` is iq with the
    environment. Their episodes are not counted against the time."""
    torch.set_num_threads(1)
    name, chosen = f"practice:{task}-v0", {key: parse_yaml(value) for key, value in pairs("set", settings).items()}
    for learner in learners:
        course = Course({"dagger": "bc", "iq-practice": "iq"}.get(learner, learner), settings=chosen, steps=49)
        course = replace(course, environment=name * (learner == "gail"))
        with tempfile.TemporaryDirectory() as scratch:
            ticks: list[float] = []
            trained(dataset, course, Path(scratch, "probe"), lambda ticks=ticks: ticks.append(time.process_time()))
            course = replace(course, steps=int(seconds * 32 / (ticks[-2] - ticks[-34])))
            if learner in ("dagger", "iq-practice"):
                course = replace(course, environment=name, teacher="practice:drawer_teacher" * (learner == "dagger"))
            took = trained(dataset, course, folder := (out or Path(scratch)) / f"{task}-{learner}")
            print(f"| {task} | {learner} | {course.steps} | {took:.0f} | {score(folder, name, episodes, first_seed)} |")


def score(policy: Path, environment: str, episodes: int, first_seed: int) -> str:
    """Success, the mean best reward, a chunk's milliseconds, and thousands of weights."""
    network = load_policy(policy)
    env = Environment(environment, network.config, 0)
    rollouts = [roll_out(network, env, seed) for seed in range(first_seed, first_seed + episodes)]
    bests, times = [max(each.rewards) for each in rollouts], []
    for each in rollouts:
        seen, began = stack([stack([each.observations[0]] * network.config.n_obs_steps)]), time.process_time()
        network.predict(seen)
        times.append(time.process_time() - began)
    best = f"{np.mean(bests):.2f} ± {1.96 * np.std(bests, ddof=1) / np.sqrt(episodes):.2f}"
    size = sum(weight.numel() for weight in network.parameters())
    return (
        f"{share([bool(each.succeeded) for each in rollouts])} | {best} | {1000 * median(times):.2f} | {size // 1000}"
    )


if __name__ == "__main__":
    app()
