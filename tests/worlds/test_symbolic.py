import json
import shutil

import pytest
from affordant.core.errors import AffordantError
from affordant.core.records import read_records
from affordant.services.symbolic_robot import SymbolicRobot
from affordant.worlds.household import things
from affordant.worlds.registry import load_world
from hypothesis import given
from hypothesis import strategies as st

KITCHEN, HOUSEHOLD = load_world("kitchen"), load_world("household")


def after(world, state, steps):
    """As in the benchmarks, a skill that cannot run changes nothing."""
    robot = SymbolicRobot(world, state)
    for step in steps.split(", ") if isinstance(steps, str) else steps:
        robot.execute(world.index(step))
    return robot.state


def passes(world, case, steps):
    start = world.start(case)
    return world.goal(case["goal"], start)(after(world, start, steps))


def carry(name, place):
    return [f"find the {name}", f"pick up the {name}", f"go to the {place}", f"put down the {name}"]


def test_kitchen_goals_count_objects_and_forbid_other_moves():
    objects = [{"name": name, "at": "table"} for name in ("coke", "coke", "pepsi", "apple")]
    need = {"count": 2, "any_of": ["coke", "pepsi"], "at": "user"}
    case = {"objects": objects, "goal": {"objects": [need]}}
    cokes, mixed = 2 * carry("coke", "user"), carry("coke", "user") + carry("pepsi", "user")
    assert [passes(KITCHEN, case, steps) for steps in (cokes, mixed, cokes[:4])] == [True, True, False]
    assert not passes(KITCHEN, case, cokes + carry("apple", "user"))
    assert not passes(KITCHEN, case, cokes + carry("pepsi", "user"))
    case["goal"]["objects"] = [need | {"distinct": True}]
    assert [passes(KITCHEN, case, steps) for steps in (cokes, mixed)] == [False, True]
    case["goal"]["objects"] = [need | {"count": 1}, {"any_of": ["coke"], "at": "user"}]
    assert [passes(KITCHEN, case, steps) for steps in (mixed, cokes[:4])] == [True, False]


def test_nothing_comes_back_out_of_the_trash_and_finding_is_a_visit():
    start = KITCHEN.start({"objects": [{"name": "tea", "at": "table"}]})
    end = after(KITCHEN, start, [*carry("tea", "trash can"), "pick up the tea"])
    assert (end.places, end.visited) == (("trash can",), {"user", "table", "trash can"})
    assert KITCHEN.apply(end, KITCHEN.index("find the tea")) is None


@given(st.lists(st.integers(0, 49), max_size=30))
def test_the_kitchen_loses_nothing_and_has_one_hand(skills):
    end = after(KITCHEN, start := KITCHEN.start({}), [KITCHEN.skills[skill].name for skill in skills])
    assert (end.names, len(end.places)) == (start.names, len(start.names))
    assert end.places.count("gripper") <= 1


HEAT = (
    "find the egg, open the fridge, pick up the egg, find the microwave, open the microwave, put down the egg, "
    "close the microwave, turn on the microwave, turn off the microwave, open the microwave, pick up the egg, "
    "find the sink, put down the egg"
)
EGG = {"inside": {"egg": "fridge"}, "goal": {"object": "egg", "state": ["hot"], "place": "sink"}}


def test_a_household_plan_needs_each_step_and_no_other_effect():
    steps = HEAT.split(", ")
    assert passes(HOUSEHOLD, EGG, steps)
    assert not any(passes(HOUSEHOLD, EGG, steps[:index] + steps[index + 1 :]) for index in range(len(steps)))
    assert not passes(HOUSEHOLD, EGG, f"{HEAT}, turn on the faucet, turn off the faucet")
    assert not passes(HOUSEHOLD, EGG, f"{HEAT}, find the cup, pick up the cup")


def test_where_things_lie_is_hidden_until_they_are_found():
    hidden, loose = (SymbolicRobot(HOUSEHOLD, HOUSEHOLD.start(case)) for case in (EGG, {}))
    assert hidden.observe().scene == loose.observe().scene
    assert hidden.observe().affordances.belief == loose.observe().affordances.belief
    hidden.execute(HOUSEHOLD.index("find the egg"))
    (opened,) = hidden.imagine([(hidden.observe().affordances, HOUSEHOLD.index("open the fridge"))])
    pick = HOUSEHOLD.index("pick up the egg")
    assert (hidden.observe().affordances.can[pick], opened.can[pick]) == (0, 1)


def test_every_expert_plan_passes_and_none_without_a_needed_step(outside_data):
    folder = outside_data / "household"
    kinds = json.loads((folder / "kinds.json").read_text())
    ours = [things.PORTABLE, things.RECEPTACLES, things.OPENABLE, things.SWITCHABLE, things.SLICEABLE]
    assert ours == [set(names) for names in kinds.values()]
    assert len(HOUSEHOLD.skills) == 209
    records = [record for name in ("valid_seen.jsonl", "train.jsonl.gz") for _, record in read_records(folder / name)]
    for case in {record["trajectory"]: record for record in records}.values():
        plan = case["plan"]
        assert passes(HOUSEHOLD, case, plan), case["id"]
        for needed in (f"pick up the {case['goal']['object']}", "slice", "turn on", "turn off the faucet"):
            if (shorter := [step for step in plan if not step.startswith(needed)]) != plan:
                assert not passes(HOUSEHOLD, case, shorter), (case["id"], needed)


@pytest.fixture
def greenhouse(root, tmp_path):
    return shutil.copytree(root / "examples" / "greenhouse", tmp_path / "greenhouse")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_pddl_world_follows_its_rules_in_its_own_words(greenhouse):
    world = load_world(str(greenhouse / "world.yaml"))
    case = {"goal": "(forall (?plant - plant) (not (dry ?plant)))", "start": ["(not (dry basil))"]}
    steps = ["go to the tap", "pick up the watering can", "fill the watering can", "go to the sunny shelf"]
    assert passes(world, case, [*steps, "water the tomato plant"])
    assert not passes(world, case, [*steps[:2], steps[3], "water the tomato plant"])
    scene = world.describe(world.start(case))
    assert "The tomato plant is dry." in scene
    assert "basil is dry" not in scene
    assert world.index("open the shed") in world.skills[world.index("shut the shed")].undoes


def test_conditional_effects_see_the_state_before_the_action(greenhouse):
    edit(greenhouse / "domain.pddl", ":typing", ":typing :conditional-effects")
    toggle = "(and (when (shed-open) (not (shed-open))) (when (not (shed-open)) (shed-open)))"
    edit(greenhouse / "domain.pddl", ":effect (shed-open)", f":effect {toggle}")
    world = load_world(str(greenhouse / "world.yaml"))
    once = "go to the shed, open the shed"
    assert [passes(world, {"goal": "(SHED-OPEN)"}, steps) for steps in (once, f"{once}, open the shed")] == [
        True,
        False,
    ]
    assert not world.skills[world.index("open the shed")].lasts


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("world.yaml", "{to}", "{there}", "skills.go: unknown parameter 'there'; choose from: from, to"),
        ("world.yaml", "{to}", "{to.__class__}", "unknown parameter"),
        ("world.yaml", "  fill: fill the watering can\n", "", "'fill' has no text"),
        ("world.yaml", "  dry:", "  wet:", "unknown predicate 'wet'"),
        ("problem.pddl", "(dry basil)", "(dry rose)", "problem.pddl: unknown object 'rose'"),
        ("problem.pddl", "(dry basil)", "(dry bench)", r"\?plant of \(dry bench\)"),
        ("domain.pddl", "(:action fill", "(:action fill (", "domain.pddl: not valid PDDL.*line"),
    ],
)
def test_a_wrong_world_file_names_the_fault(greenhouse, file, old, new, cause):
    edit(greenhouse / file, old, new)
    with pytest.raises(AffordantError, match=cause):
        load_world(str(greenhouse / "world.yaml"))
