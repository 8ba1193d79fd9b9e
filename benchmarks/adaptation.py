"""What function encoders gain under physics that they never saw: better predictions, and fewer wasted attempts."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import gymnasium
import numpy as np
import torch
import typer
from affordant.client import Controller, SkillClient
from affordant.core.features import ACTION, DYNAMICS, STATE
from affordant.core.fitting import Schedule, fit
from affordant.core.statistics import share
from affordant.planner.decision import Decider
from affordant.planner.events import Stopped, TaskEnded
from affordant.planner.motion import Motion
from affordant.planner.settings import Settings
from affordant.recordings import Dataset, Recorder
from affordant.services.remote_robot import RemoteRobot
from affordant.services.server import serving
from affordant.skills import load_policy
from affordant.skills.function_encoder import Dynamics
from affordant.skills.library import SHIPPED, Library
from affordant.training.dynamics_run import train_dynamics
from affordant.training.environments import Environment, roll_out
from affordant.training.training_run import Course
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.simulator import Tabletop
from affordant.worlds.tabletop.wear import Wear
from learners import trained
from practice import drawer_teacher
from pusht import FIRST_SEED
from torch import Tensor

System = Sequence[Tensor]
"""States, controls and changes."""

MOST_DRAG = 40
_SHOWN = 60  # Transitions to identify from: three seconds of the arm, and six of the oscillator.

app = typer.Typer(pretty_exceptions_enable=False)


def oscillator(mu: float, count: int, scattered: bool = True) -> System:
    """Van der Pol's, in steps of 0.1 s: from states all over, or along one path. Changes are in units of 0.3."""

    def step(state: Tensor) -> Tensor:
        for _ in range(50):
            state = state + 0.002 * torch.stack(
                [state[..., 1], mu * (1 - state[..., 0] ** 2) * state[..., 1] - state[..., 0]], -1
            )
        return state

    states = 5 * torch.rand(count, 2) - 2.5
    for row in range(1, 1 if scattered else count):
        states[row] = step(states[row - 1])
    return states, torch.zeros(count, 0), (step(states) - states) / 0.3


def single_model(like: Dynamics, systems: Sequence[System], steps: int) -> Dynamics:
    """One neural ODE for all of them, with as many weights as all the bases of `like`."""
    states, controls, changes = map(torch.cat, zip(*systems, strict=True))
    model = Dynamics(states.shape[1], controls.shape[1], 1, int(64 * len(like.biases[0]) ** 0.5))
    model.step_size.copy_(like.step_size)

    def loss(rows: Tensor) -> Tensor:
        return (model(states[rows], controls[rows], torch.ones(1)) - changes[rows]).square().mean()

    fit(model, loss, len(states), Schedule(steps, 576, learning_rate=5e-3))
    return model


@torch.no_grad()
def errors(encoder: Dynamics, single: Dynamics, trials: Sequence[tuple[System, System]]) -> tuple[float, float]:
    """The root mean square of each one's error in a step. Each trial has transitions to identify from, and others."""
    misses = [
        torch.stack([encoder(*asked[:2], encoder.identify(*shown)), single(*asked[:2], torch.ones(1))]) - asked[2]
        for shown, asked in trials
    ]
    return tuple(torch.cat(misses, dim=1).square().mean((1, 2)).sqrt().tolist())


@app.command()
def van_der_pol(steps: int = 1500) -> tuple[float, float]:
    torch.manual_seed(0)
    systems, encoder = [oscillator(mu, 400) for mu in np.linspace(0.5, 2.5, 21)], Dynamics(2, 0, 3)
    encoder.step_size.fill_(0.3)
    train_dynamics(encoder, systems, steps)
    unseen = [(oscillator(mu, _SHOWN, scattered=False), oscillator(mu, 200)) for mu in np.arange(0.25, 3, 0.5) + 0.01]
    found = errors(encoder, single_model(encoder, systems, steps), unseen)
    print("error: {:.3f} adapted, {:.3f} by a single model".format(*found))
    return found


def record_motion(out: Path, drags: Sequence[float], seed: int) -> Dataset:
    """The teacher opens the drawer once under each drag. The actions are those applied, with their noise."""
    env, random = gymnasium.make("Drawer-v0", disable_env_checker=True), np.random.default_rng(seed)
    with Recorder(out, 20, env.unwrapped.channels) as recorder:
        for drag in drags:
            env.unwrapped.world.wear = Wear(drag=drag)
            (seen, _), ends = env.reset(seed=int(random.integers(2**40, 2**41))), []
            while sum(ends) < 3 and len(ends) < 200:
                recorder.add(seen, action := (drawer_teacher(seen) + random.normal(0, 0.2, 5)).clip(-1, 1))
                seen, _, ended, _, info = env.step(action)
                ends.append(ended)
            recorder.save(env.unwrapped.goal.text, info["is_success"])
    return Dataset(out)


@app.command()
def arm(out: Path, episodes: int = 120, steps: int = 3000, starts: int = 20) -> None:
    """Trained under drags up to MOST_DRAG, and tried under others, the last of which is beyond them."""
    torch.manual_seed(0)
    recorded = record_motion(out / "demos", np.random.default_rng(0).uniform(0, MOST_DRAG, episodes), 0)
    trained(recorded.folder, Course("mdn", steps=steps, settings={"basis_functions": 4}), out / "policy")
    policy, drags = load_policy(out / "policy"), [0, 13, 27, 40, 50]
    systems = [policy.transitions_in(each.vectors[STATE], each.vectors[ACTION]) for each in recorded if each.success]
    single = single_model(policy.dynamics, systems, min(steps // 2, 2000))
    motions = [
        (each.vectors[STATE], each.vectors[ACTION]) for each in record_motion(out / "unseen", np.repeat(drags, 4), 1)
    ]
    trials = []
    for at, drag in enumerate(drags):
        first, *others = motions[4 * at : 4 * at + 4]
        shown = tuple(part[:_SHOWN] for part in first)
        trials += [(policy.transitions_in(*shown), policy.transitions_in(*each)) for each in others]
        env, outcomes = Environment("Drawer-v0", policy.config, 0), []
        env.unwrapped.world.wear = Wear(drag=drag)
        for hints in ({DYNAMICS: policy.identify(shown)[None]}, {}):
            outcomes.append(
                share([bool(roll_out(policy, env, FIRST_SEED + seed, hints).succeeded) for seed in range(starts)]).hits
            )
        print(
            "drag {}: error {:.3f} adapted, {:.3f} single;".format(drag, *errors(policy.dynamics, single, trials[-3:])),
            f"successes {outcomes} of {starts}",
        )
    print("error: {:.3f} adapted, {:.3f} by a single model".format(*errors(policy.dynamics, single, trials)))


def pursue(robot: RemoteRobot, intent: int) -> tuple[bool, int]:
    """As a task does once it has read a request. Returns whether the intent was achieved, and the tries that failed."""
    motion, decider, failed = Motion(robot), Decider(robot, Settings(), ()), 0
    with suppress(TaskEnded):
        motion.observe()
        list(motion.get_ready())
        while not motion.state.holds(intent) and len(motion.tried) < 12:
            skill = (*decider.chain_to(intent, motion.state).steps, intent)[0]
            for event in motion.run(skill):
                if isinstance(event, Stopped) and event.skill and not event.succeeded:
                    decider.failures[skill], failed = decider.failures[skill] + 1, failed + 1
    return motion.state.holds(intent), failed


@app.command()
def attempts(library: Path = SHIPPED, conditions: int = 16, requests: int = 8) -> None:
    """Each robot is in a random condition, and is asked for random skills in turn. No language model is involved."""
    with tempfile.TemporaryDirectory() as scratch:
        forgetful = shutil.copytree(library, Path(scratch, "library"))
        with (forgetful / "library.yaml").open("a") as manifest:
            print("remember_seconds: 0", file=manifest)
        for name, folder in (("adapting", library), ("not adapting", forgetful)):
            results, table = [], Tabletop()
            with serving(lambda folder=folder: Library.load(folder)) as server, SkillClient(server.address) as client:
                for seed in range(FIRST_SEED, FIRST_SEED + conditions):
                    table.wear = Wear.drawn(seed)
                    table.reset(Scene(), seed)
                    with (
                        Controller(server.address, f"arm{seed}", table, seed, lockstep=True),
                        client.claim(f"arm{seed}", "benchmark") as claim,
                    ):
                        robot = RemoteRobot(client, f"arm{seed}", claim)
                        intents = np.random.default_rng(seed).integers(len(robot.skills), size=requests)
                        results += [pursue(robot, int(intent)) for intent in intents]
            achieved, failed = np.sum(results, axis=0)
            print(f"{name}: {achieved} of {len(results)} achieved, {failed} failed tries")


if __name__ == "__main__":
    app()
