import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.core.features import ENVIRONMENT, STATE, stack
from affordant.skills.library import SHIPPED, Library
from affordant.worlds.tabletop.goals import GOALS
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.simulator import Tabletop
from rigs import edit


@pytest.fixture(scope="module")
def world():
    return Tabletop()


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "library")


def succeeds(library, world, goal):
    opposite = {
        "open": "closed",
        "closed": "open",
        "locked": "unlocked",
        "unlocked": "locked",
        "middle": "in the drawer",
    }
    world.reset(replace(Scene("open", drawer_lock="unlocked"), **{goal.fact: opposite.get(goal.value, "middle")}), 91)
    before = world.observe()

    def act(actions):
        return [world.apply(action) or world.observe() for action in actions]

    ending = library.run(library.index(goal.text), before, act, torch.Generator().manual_seed(0))
    return ending.finished and ending.steps > 0 and goal.succeeded(before, world.observe())


@pytest.mark.parametrize("goal", GOALS, ids=lambda goal: goal.text)
def test_each_shipped_skill_works_and_knows_when_it_has(library, world, goal):
    assert succeeds(library, world, goal)


@pytest.mark.parametrize(
    ("policy", "settings", "goal"),
    [
        ("cube", {"temporal_ensemble_coeff": 0.01}, GOALS[10]),
        ("fixtures", {"noise_scheduler_type": "DDPM", "num_inference_steps": 20}, GOALS[4]),
    ],
)
def test_other_ways_to_run_a_policy(copy, world, policy, settings, goal):
    edit(copy / "policies" / policy / "policy.yaml", lambda content: content.update(settings))
    assert succeeds(Library.load(copy), world, goal)


def test_the_shipped_library_is_small_and_uses_both_families(library):
    assert {skill.policy.config.family for skill in library.skills} == {"act", "diffusion"}
    assert sum(path.stat().st_size for path in SHIPPED.parent.rglob("*")) < 15e6


def test_copies_of_a_checkpoint_share_one_network(library, copy):
    shutil.copytree(copy / "policies" / "fixtures", copy / "policies" / "twin")
    edit(copy / "library.yaml", lambda content: content["skills"][0].update(policy="twin"))
    changed = Library.load(copy)
    assert changed.skills[0].policy is changed.skills[1].policy
    assert changed.hash != library.hash == Library.load().hash


def test_affordances_detectors_and_effects_agree_with_the_simulator(library, world):
    scenes = [
        Scene(drawer, "open", lock, "locked", cube)
        for drawer in ("open", "closed")
        for lock in ("locked", "unlocked")
        for cube in ("in the drawer", "by the window")
    ]
    seen = library.assess(stack([world.reset(scene, 7) or world.observe() for scene in scenes]))

    def truth(scene):
        holds = [scene.meets({goal.fact: goal.value}) for goal in GOALS]
        return [held or goal.possible(scene) for goal, held in zip(GOALS, holds, strict=True)], holds

    for scene, can, achieved in zip(scenes, seen.can, seen.achieved, strict=True):
        assert ((can > 0.5).tolist(), (achieved > 0.5).tolist()) == truth(scene)
        for index, goal in enumerate(GOALS):
            if goal.possible(scene) and achieved[index] < 0.5:
                after = library.predict_effects(can[None], achieved[None], [index])
                assert tuple((part[0] > 0.5).tolist() for part in after) == truth(
                    replace(scene, **{goal.fact: goal.value})
                )


def test_an_observation_unlike_the_training_data_gets_no_confidence(library, world):
    world.reset(Scene(), 0)
    seen = stack([world.observe()] * 3)
    seen[ENVIRONMENT][1, 0] += 1.5  # The cube is off the table.
    seen[STATE][2] *= 100  # Centimetres for metres.
    assert library.assess(seen).can.max(1).round(2).tolist() == [1, 0, 0]


def test_skills_may_be_listed_in_any_order(library, copy, world):
    edit(copy / "library.yaml", lambda content: content["skills"].reverse())
    reversed_library, observation = Library.load(copy), stack([world.observe()])
    ours, theirs = library.assess(observation), reversed_library.assess(observation)
    np.testing.assert_array_equal(ours.can, theirs.can[:, ::-1])
    np.testing.assert_array_equal(
        library.predict_effects(ours.can, ours.achieved, [3])[0],
        reversed_library.predict_effects(theirs.can, theirs.achieved, [8])[0][:, ::-1],
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content.update(format=2), "has format 2"),
        (lambda content: content["skills"][1].update(step_limit=0), r"skills\.1\.step_limit"),
        (lambda content: content["skills"][1].update(policy="../../elsewhere"), r"skills\.1\.policy"),
        (lambda content: content["skills"][1].update(texts=["open the drawer"]), "used 2 times"),
        (lambda content: content["skills"][1].update(policy="cube"), "needs the sizes"),
        (lambda content: content["value_features"][0].update(of=["elbow"]), "unknown channel 'elbow'"),
        (lambda content: content["actions"].pop("grip"), "`actions` must describe each"),
        (lambda content: content["actions"]["grip"].pop("kind"), r"actions\.grip\.kind"),
        (lambda content: content["actions"]["grip"].update(jmup=1), r"actions\.grip\.jmup"),
        (lambda content: content["actions"]["grip"].update(high=float("nan")), r"actions\.grip\.high"),
        (lambda content: content["actions"]["grip"].update(kind="absolute"), "needs `jump`"),
        (lambda content: content["actions"]["grip"].update(low=0.5), "must hold zero"),
    ],
)
def test_a_wrong_manifest_names_the_fault(copy, change, cause):
    edit(copy / "library.yaml", change)
    with pytest.raises(AffordantError, match=cause):
        Library.load(copy)


@pytest.mark.parametrize("name", [str(path.relative_to(SHIPPED)) for path in sorted(SHIPPED.rglob("*.*"))])
def test_a_damaged_or_missing_file_is_one_clear_line(copy, name):
    for damage in (lambda path: path.write_bytes(path.read_bytes()[:40]), lambda path: path.unlink()):
        damage(copy / name)
        with pytest.raises(AffordantError, match="cannot load the skill library") as caught:
            Library.load(copy)
        assert "\n" not in str(caught.value)


def test_saving_never_replaces_other_files(library, copy):
    (copy / "notes.txt").write_text("mine")
    with pytest.raises(AffordantError, match="something other than a skill library"):
        library.save(copy)
    assert (copy / "notes.txt").read_text() == "mine"
