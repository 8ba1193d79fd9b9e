"""Push-T (Chi et al. 2023) through the user's commands: a dataset from its human demonstrations, and rollouts.

docs/figures.md has the commands, with what to install.
"""

from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
import typer
from affordant.core.features import ACTION, ENVIRONMENT, STATE, Observation, stack
from affordant.recordings import Recorder
from affordant.skills import Policy, load_policy

TASK = "push the T onto its outline"
CAMERA, SIDE = "observation.image", 64
CHANNELS = {
    STATE: ["x", "y"],
    ENVIRONMENT: [f"corner{n}.{axis}" for n in range(8) for axis in "xy"],
    ACTION: ["x", "y"],
}
RATE, STEP_LIMIT = 10, 300
FIRST_SEED = 100_000  # Settings were chosen on seeds from 5,000, and rollouts for value functions start at 10,000.

app = typer.Typer(pretty_exceptions_enable=False)


class Table:
    def __init__(self, seed: int, camera: bool) -> None:
        self.env: Any = gymnasium.make(
            "gym_pusht:gym_pusht/PushT-v0",
            obs_type="pixels" if camera else "state",
            observation_width=SIDE,
            observation_height=SIDE,
        ).unwrapped
        self.camera, self.best = camera, 0.0
        self.seen = self.env.reset(seed=seed)[0]

    def observe(self) -> Observation:
        env = self.env
        corners = [env.block.local_to_world(corner) for shape in env._block_shapes for corner in shape.get_vertices()]
        vectors = {STATE: np.array(env.agent.position, "f"), ENVIRONMENT: np.array(corners, "f").ravel()}
        return vectors | ({CAMERA: self.seen} if self.camera else {})

    def apply(self, action: np.ndarray) -> None:
        """Overlap is counted as published: as a share of the 95% that ends an episode."""
        self.seen, reward, *_ = self.env.step(action)
        self.best = max(self.best, float(reward))

    def place(self, state: np.ndarray) -> None:
        env = self.env
        env.block.angle = float(state[4])  # First, as the block turns about its centre of mass.
        env.agent.position, env.block.position = state[:2].tolist(), state[2:4].tolist()
        env.space.reindex_shapes_for_body(env.block)
        env.space.reindex_shapes_for_body(env.agent)
        self.seen = env.get_obs()


@app.command()
def dataset(demonstrations: Path, out: Path, camera: bool = False, mirror: bool = False) -> None:
    """From pusht_lowdim.npz. With --camera, each recorded state is also drawn. The table and the outline are
    symmetric about a diagonal, and --mirror adds each demonstration's image in it."""
    recorded, table = np.load(demonstrations), Table(0, camera)
    ends = recorded["episode_ends"][:-1]
    with Recorder(out, RATE, CHANNELS, {CAMERA: (SIDE, SIDE)} if camera else {}) as recorder:
        for states, actions in zip(np.split(recorded["state"], ends), np.split(recorded["action"], ends), strict=True):
            mirrored = (
                np.column_stack([512 - states[:, [1, 0, 3, 2]], np.pi / 2 - states[:, 4]]),
                512 - actions[:, ::-1],
            )
            for demonstration in [(states, actions), mirrored][: 1 + mirror]:
                for state, action in zip(*demonstration, strict=True):
                    table.place(state)
                    recorder.add(table.observe(), action)
                recorder.save(TASK)


def play(policy: Policy, table: Table) -> Iterator[tuple[Observation, np.ndarray]]:
    """Each observation with its action, which is applied when the next is asked for."""
    history = deque([table.observe()] * policy.config.n_obs_steps, policy.config.n_obs_steps)
    while True:
        for action in policy.predict(stack([stack(history)]))[0, : policy.config.n_action_steps].clip(0, 512):
            yield history[-1], action
            table.apply(action)
            history.append(table.observe())


@app.command()
def score(policy: Path, episodes: int = 100, first_seed: int = FIRST_SEED) -> None:
    network, bests = load_policy(policy), []
    for seed in range(first_seed, first_seed + episodes):
        torch.manual_seed(seed)
        table = Table(seed, bool(network.config.cameras))
        next(step for step, _ in enumerate(play(network, table)) if step == STEP_LIMIT or table.best == 1)
        bests.append(table.best)
    margin = 1.96 * np.std(bests, ddof=1) / np.sqrt(episodes)
    print(f"mean best overlap {np.mean(bests):.3f} ± {margin:.3f}; {bests.count(1)} of {episodes} are complete")


@app.command()
def rollouts(policy: Path, out: Path, episodes: int = 600, steps: int = 40, enough: float = 0.5) -> None:
    """Labelled tries to reach an overlap within some steps, from wherever the policy has got to in up to 80 before."""
    network, seeds = load_policy(policy), count(10_000)
    with Recorder(out, RATE, CHANNELS, {CAMERA: (SIDE, SIDE)}) as recorder:
        while episodes:
            torch.manual_seed(seed := next(seeds))
            table, head_start = Table(seed, camera=True), np.random.default_rng(seed).integers(80)
            for step, frame in enumerate(play(network, table), start=-head_start):
                if step >= 0:
                    recorder.add(*frame)
                if step == steps or table.best >= enough:
                    break
            if step > 2:
                recorder.save(TASK, table.best >= enough)
                episodes -= 1
            recorder.discard()


if __name__ == "__main__":
    app()
