import itertools

import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.worlds.tabletop.goals import GOALS
from affordant.worlds.tabletop.scene import CHOICES, Scene
from affordant.worlds.tabletop.simulator import Tabletop
from affordant.worlds.tabletop.teacher import teach


@pytest.fixture(scope="module")
def world():
    return Tabletop()


def test_every_start_is_what_was_asked_for_and_stays_so(world):
    for seed, facts in enumerate(itertools.product(*CHOICES.values())):
        start = Scene(**dict(zip(CHOICES, facts, strict=True)))
        world.reset(start, seed)
        for _ in range(10):
            world.apply(np.zeros(5))
        assert world.scene == start


def test_a_lock_really_holds(world):
    goal = GOALS[0]
    for lock, expected in (("locked", "closed"), ("unlocked", "open")):
        world.reset(Scene(drawer_lock=lock), 0)
        for _ in range(70):
            world.apply(teach(goal, world.observe()))
        assert world.scene.drawer == expected


def test_the_scene_in_words(world):
    world.reset(Scene(window="open", cube="in the drawer"), 0)
    assert (
        world.describe()
        == "The drawer is closed and locked. The window is open and unlocked. The cube is in the drawer."
    )
    assert not world.scene.meets({"cube": "on the table"})
    assert Scene(cube="by the window").meets({"cube": "on the table", "drawer": "closed"})


def test_an_unknown_start_lists_the_choices(world):
    with pytest.raises(AffordantError, match="'ajar'; choose from: open, closed"):
        world.reset(Scene(drawer="ajar"), 0)
