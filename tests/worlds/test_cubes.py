import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.core.features import stack
from affordant.evaluation.cases import read_cases
from affordant.skills.library import Library, shipped_library
from affordant.worlds.cubes.goals import GOALS
from affordant.worlds.cubes.rules import CubeRules
from affordant.worlds.cubes.scene import Layout
from affordant.worlds.cubes.simulator import Cubes

TOWER = Layout("spot 11", "red cube", "blue cube")


@pytest.fixture(scope="module")
def library():
    return Library.load(shipped_library("cubes"))


@pytest.fixture(scope="module")
def world():
    return Cubes()


def test_two_entries_expand_into_every_move_with_one_policy(library):
    assert len(library.manifest.skills) == 2 and len({skill.policy for skill in library.skills}) == 1
    assert library.names == [goal.text for goal in GOALS] and len(GOALS) == 39


def test_our_cases_are_ogbenchs_tasks(root, world):
    for case in read_cases([root / "benchmarks" / "suites" / "cube_triple.jsonl"], CubeRules())[::4]:
        verdict = world.start_official(case.record["ogbench_task"], case.start, 0)
        assert world.scene == case.start and not verdict()
        for index, place in enumerate(Layout(**case.record["goal"]).positions()):
            world._env.data.joint(f"object_joint_{index}").qpos[:3] = place
        assert verdict()


def test_learned_skills_build_a_tower_by_colour(library, world):
    world.reset(Layout(), 5)
    for text in (
        "put the red cube on spot 11",
        "put the blue cube on the red cube",
        "put the orange cube on the blue cube",
    ):
        act = lambda actions: [world.apply(action) or world.observe() for action in actions]  # noqa: E731
        assert library.run(library.index(text), world.observe(), act, torch.Generator()).finished
    assert world.scene == TOWER


@pytest.mark.parametrize("layout", [Layout(), TOWER, Layout("orange cube", "spot 1", "spot 9")])
def test_values_and_effects_know_what_is_covered_or_taken(library, world, layout):
    def truth(layout):
        return [goal.holds(layout) or goal.possible(layout) for goal in GOALS], [goal.holds(layout) for goal in GOALS]

    world.reset(layout, 3)
    seen = library.assess(stack([world.observe()]))
    possible, achieved = truth(layout)
    assert (seen.achieved[0] > 0.5).tolist() == achieved and np.sum((seen.can[0] > 0.5) != possible) <= 1
    moves = [index for index, goal in enumerate(GOALS) if goal.possible(layout)]
    after = library.predict_effects(seen.can.repeat(len(moves), 0), seen.achieved.repeat(len(moves), 0), moves)
    assert np.mean((np.stack(after, 1) > 0.5) == [truth(GOALS[move].after(layout)) for move in moves]) > 0.99


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"red": "spot 4"}, "both rest on spot 4"),
        ({"red": "blue cube", "blue": "red cube"}, "must rest on a spot"),
        ({"green": "spot 1"}, "unknown fact"),
    ],
)
def test_a_start_that_could_not_stand(start, cause):
    with pytest.raises(AffordantError, match=cause):
        CubeRules().start({"start": start})
