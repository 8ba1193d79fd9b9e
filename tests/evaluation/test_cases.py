import gzip
import json

import pytest
from affordant.core.errors import AffordantError
from affordant.evaluation.cases import read_cases, shipped_suite
from affordant.evaluation.reference_plans import end_of_steps, shortest_length
from affordant.planner.examples import read_examples
from affordant.worlds.registry import load_world
from affordant.worlds.tabletop.scene import Scene

TABLETOP = load_world("tabletop")
ROWS = [
    {"instruction": "Air the room, café style", "plan": ["open the window"]},
    {"instruction": "Stow it; shut it", "plan": ["put the cube in the drawer", "close the drawer"]},
]
CSV = 'instruction,expected steps\n"Air the room, café style",open the window\nStow it; shut it,{}\n'
STEPS = "put the cube in the drawer; close the drawer"


def read(tmp_path, name, content, world=TABLETOP):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_cases([tmp_path / name], world)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, ROWS))),
        ("a.jsonl.gz", gzip.compress("\n".join(map(json.dumps, ROWS)).encode())),
        ("a.json", json.dumps(ROWS)),
        ("a.yaml", f"format: 1\ncases: {json.dumps(ROWS)}"),
        ("a.csv", CSV.format(STEPS)),
        ("a.CSV", "\ufeffMy cases,\r\n\r\n" + CSV.format(STEPS.upper()).replace("\n", "\r\n,\r\n")),
        ("a.csv", CSV.format('"1. put the cube in the drawer\n2. close the drawer"')),
        (
            "a.csv",
            f'sep=;\nRequest ;Steps;Notes\nAir the room, café style;open the window;x\n"Stow it; shut it";"{STEPS}"',
        ),
        ("a.tsv", f"Instruction\tPlan\nAir the room, café style\topen the window\nStow it; shut it\t{STEPS}"),
    ],
    ids=range(9),
)
def test_every_format_gives_the_same_cases(tmp_path, name, content):
    cases = read(tmp_path, name, content)
    assert [(case.id, case.instruction, [TABLETOP.skills[step].name for step in case.plan]) for case in cases] == [
        (f"a-{number}", row["instruction"], row["plan"]) for number, row in enumerate(ROWS, start=1)
    ]


def test_expected_steps_need_not_list_enabling_ones(tmp_path):
    _, stow = read(tmp_path, "a.csv", CSV.format(STEPS))
    assert stow.goal_holds(Scene(cube="in the drawer", drawer_lock="unlocked"))
    assert not stow.goal_holds(Scene(cube="in the drawer", drawer_lock="unlocked", window="open"))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", CSV.format("open teh drawer"), "a.csv: line 3: unknown skill 'open teh drawer'"),
        ("a.csv", CSV.format("open the drawer, close the drawer"), "line 3: a cell is under no heading"),
        ("a.csv", CSV.format(STEPS).encode("cp1252"), "not UTF-8"),
        ("a.csv", "what,how\na,b", "no row has a column named `instruction`"),
        ("a.jsonl", '{"instruction": "a"}', "needs a `goal`"),
        ("a.jsonl", '{"instruction": "a", "plan": [], "expcet": "declined"}', "'expcet'"),
        ("a.jsonl", '{"instruction": "a", "goal": {"drawer": "ajar"}}', "'ajar'; choose from: open, closed"),
        ("a.jsonl", '{"instruction": "a", "plan": [], "things": []}', "for the world 'tabletop'"),
        ("a.jsonl", '{"id": 1, "instruction": "a", "plan": []}\n' * 2, "line 2: an earlier case has the id '1'"),
        ("a.jsonl", "\n{", "line 2: not valid JSON"),
        ("a.yaml", "format: 2\ncases: []", "reads format 1"),
        ("a.yaml", "[]", "holds no requests"),
        ("a.xlsx", "", "choose from: .jsonl"),
    ],
    ids=range(13),
)
def test_a_wrong_file_names_the_fault(tmp_path, name, content, cause):
    with pytest.raises(AffordantError, match=cause):
        read(tmp_path, name, content)


@pytest.mark.parametrize("name", ["tabletop", "kitchen"])
def test_each_shipped_case_can_be_met_and_its_plan_meets_it(name):
    world = load_world(name)
    cases = read_cases([shipped_suite(world)], world)
    assert len(cases) >= 100
    assert {"constraint", "ambiguous", "impossible"} <= {case.family for case in cases}
    for case in (case for case in cases if case.possible):
        assert (
            shortest_length(world, case.start, case.goal_holds, world.ways_on(case.record["goal"], case.start))
            is not None
        )
        assert case.plan is None or case.goal_holds(end_of_steps(world, case.start, case.plan)), case.id


def test_the_shortest_plan_is_shorter_than_the_usual_one():
    world, goal = load_world("household"), {"object": "egg", "state": ["cold"], "place": "fridge"}
    start = world.start({})
    assert shortest_length(world, start, world.goal(goal, start), world.ways_on(goal, start)) == 6


def test_examples_come_from_successes_and_show_no_hidden_place(tmp_path):
    world, lines = (
        load_world("household"),
        [
            {"instruction": "a", "plan": ["Find the EGG"], "things": ["egg", "safe"], "inside": {"egg": "safe"}},
            {
                "instruction": "b",
                "success": True,
                "outcome": "done",
                "steps": ["x", "y"],
                "intents": ["y"],
                "scene": "s",
            },
            {"instruction": "c", "success": False, "outcome": "done", "steps": ["x"]},
            {"instruction": "d", "success": True, "outcome": "declined", "steps": []},
        ],
    )
    (tmp_path / "a.json").write_text(json.dumps(lines))
    examples = read_examples([tmp_path / "a.json"], world.skills, world.scene_of)
    assert [(each.steps, each.scene) for each in examples] == [(["find the egg"], "Here: egg, safe."), (["y"], "s")]
    with pytest.raises(AffordantError, match="one of this robot's skills"):
        read_examples([tmp_path / "a.json"], TABLETOP.skills)


def test_a_spreadsheets_examples_are_kept_in_any_letter_case(tmp_path):
    rows = "a,open the drawer,Done,TRUE\nb,open the window,,\nc,open the window,Declined,\nd,lock the window,,FALSE"
    (tmp_path / "a.csv").write_text(f"instruction,steps,expect,success\n{rows}")
    assert [each.request for each in read_examples([tmp_path / "a.csv"], TABLETOP.skills)] == ["a", "b"]
