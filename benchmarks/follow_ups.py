"""Requests that lean on the one before, on the tabletop's own rules. And how often one that does not is rewritten."""

from collections import Counter
from pathlib import Path

import typer
from affordant.cli.loading import PlannerOptions
from affordant.cli.options import DEFAULT_MODEL
from affordant.core.records import read_records
from affordant.evaluation.cases import read_cases, shipped_suite
from affordant.planner.events import Planned
from affordant.services.symbolic_robot import SymbolicRobot
from affordant.worlds.registry import load_world

CASES = Path(__file__).parent / "suites" / "follow_ups.jsonl"


def main(cases: Path = CASES, model: str = DEFAULT_MODEL, precision: str = "float32") -> None:
    """A case whose `plan` is empty must move nothing."""
    world, tally = load_world("tabletop"), Counter[str]()
    planner, names = (
        PlannerOptions(model, precision=precision).load(world.prompt, world.skills, world),
        [each.name for each in world.skills],
    )
    records = [record for _, record in read_records(cases)]
    turns = [record["did"] for record in records]
    for record, turn in zip(records, turns, strict=True):
        robot = SymbolicRobot(world, world.start({"start": {"drawer_lock": "unlocked"} | record.get("start", {})}))
        for step in turn:
            robot.execute(names.index(step))
        events = list(planner.task(robot, record["instruction"], earlier=turn).events())
        planned = next((event for event in events if isinstance(event, Planned)), Planned(()))
        verdict = (
            "right" if list(planned.intents) == record["plan"] else "wrong motion" if events[-1].steps else "no motion"
        )
        tally[verdict] += 1
        if verdict != "right":
            print(verdict, (turn, record["instruction"], planned.understood_as, events[-1].message))
    print(dict(tally))
    alone = [
        case.instruction for case in read_cases([shipped_suite(world)], world) if "needs_answer" not in case.expect
    ]
    changed = {
        (request, full)
        for request in alone
        for name in names
        if (full := planner.read(request, "", [name]).understood_as)
    }
    print(*changed, f"{len(dict(changed))} of {len(alone)} that stand alone are changed after some skill", sep="\n")


if __name__ == "__main__":
    typer.run(main)
