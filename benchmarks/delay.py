"""The tabletop against the clock, behind a slow network. The simulator judges a chain of skills."""

import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import typer
from affordant.client import Controller, SkillClient
from affordant.client.skills import ending_name
from affordant.worlds.tabletop.goals import GOALS
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.simulator import Tabletop
from slow_link import slow_link

CHAIN = ("unlock the drawer", "open the drawer", "put the cube in the drawer", "close the drawer", "open the window")
FIRST_SEED = 96_000  # Training saw none of these.
AT_ONCE = 6
MOST_TRIES = 4


def run_chain(
    address: str, skills: SkillClient, seed: int, chain: Sequence[str] = CHAIN, **options: Any
) -> Counter[str]:
    """As in a task, a skill that reaches its step limit is followed by recovery and tried again."""
    arm, name, counts = Tabletop(Scene(), seed), f"arm-{seed}", Counter[str]()

    def succeeds(text: str | None) -> bool:
        result = skills.execute(name, text)
        counts.update(steps=result.steps, starved=result.starved)
        return ending_name(result) == "succeeded"

    with Controller(address, name, arm, seed, **options):
        for goal in (goal for text in chain for goal in GOALS if goal.text == text):
            for _ in range(MOST_TRIES):
                if succeeds(goal.text):
                    break
                counts["retried"] = 1
                succeeds(None)
            if not goal.holds(arm.observe()):
                return counts
    return counts + Counter(done=1, done_at_once=not counts["retried"])


def main(chains: int = 48, round_trips: str = "lockstep 0 100 200 400", blend_steps: int | None = None) -> None:
    """The round trips are in milliseconds."""
    command = [Path(sys.executable).parent / "affordant", "serve", "--no-planner", "--port", "0"]
    with ExitStack() as stack:
        server = stack.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        stack.callback(server.terminate)
        skills = stack.enter_context(SkillClient(server.stdout.readline().split()[-1]))
        link, pool = stack.enter_context(slow_link(skills.address)), stack.enter_context(ThreadPoolExecutor(AT_ONCE))
        for delay in round_trips.split():
            options = {"lockstep": delay == "lockstep", "blend_steps": blend_steps}
            link.round_trip = 0 if options["lockstep"] else int(delay) / 1000
            chain = partial(run_chain, link.address, skills, **options)
            total = sum(pool.map(chain, range(FIRST_SEED, FIRST_SEED + chains)), Counter())
            starved = total["starved"] / (total["steps"] + total["starved"])
            done = f"{total['done']} of {chains} chains, {total['done_at_once']} with no retry"
            print(f"{delay:>8}: {done}; {starved:.1%} of ticks starved", flush=True)


if __name__ == "__main__":
    typer.run(main)
