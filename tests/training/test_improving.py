"""DAgger, IQ-Learn and GAIL, and every learner's way into a served library."""

import numpy as np
import puck
import pytest
import torch
from affordant.client import SkillClient
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, EXPERT, STATE
from affordant.recordings import Dataset, Recorder
from affordant.recordings.episode import INTERVENTION
from affordant.services.server import serving
from affordant.skills import load_policy
from affordant.skills.editing import add_skills
from affordant.skills.library import Library
from affordant.skills.weights import weights_hash
from affordant.training import gail
from affordant.training.environments import Environment, roll_out
from affordant.training.surveying import open_datasets
from affordant.training.training_run import Course, TrainingRun
from toy_data import trained

SMALL = {"encoder_dims": [64, 64]}
DAGGER = {"family": "bc", "environment": puck.NAME, "teacher": "puck:teacher", "rounds": 2, "episodes": 8}


@pytest.fixture(scope="module")
def narrow(tmp_path_factory):
    """Five demonstrations, which only show the puck come along one diagonal."""
    return puck.record(tmp_path_factory.mktemp("puck") / "demos", [(x, x) for x in (-1, -0.6, 0.4, 0.7, 1)])


def test_dagger_teaches_the_states_that_the_demonstrations_left_out(narrow, tmp_path):
    course = {"steps": 450, "batch_size": 64, "settings": SMALL | {"chunk_size": 2}}
    cloned = trained(narrow, tmp_path / "cloned", family="bc", **course).policy
    trained(narrow, tmp_path / "dagger", **DAGGER, **course)
    assert puck.success_rate(cloned) < 0.7 < 0.9 < puck.success_rate(load_policy(tmp_path / "dagger"))
    practice = list(Dataset(tmp_path / "dagger" / "practice"))
    assert len(practice) == 16
    np.testing.assert_allclose(practice[0].vectors[ACTION], puck.teacher(practice[0].vectors), atol=1e-5)


def test_a_dagger_run_that_is_resumed_ends_as_one_that_never_stopped(narrow, tmp_path):
    course, ticks = DAGGER | {"steps": 30, "episodes": 2}, iter(range(15))
    with pytest.raises(StopIteration):
        trained(narrow, tmp_path / "stopped", ticks.__next__, **course)
    assert trained(narrow, tmp_path / "stopped", **course).resumed_from == 10
    trained(narrow, tmp_path / "whole", **course)
    assert weights_hash(load_policy(tmp_path / "stopped")) == weights_hash(load_policy(tmp_path / "whole"))


def test_only_what_a_person_did_is_copied_from_a_recording_with_interventions(narrow, tmp_path):
    with Recorder(tmp_path / "corrected", 10, puck.CHANNELS | {INTERVENTION: [INTERVENTION]}) as recorder:
        for step, taken_over in enumerate([0, 1, 1, 0, 0, 1]):
            recorder.add({STATE: np.zeros(2), INTERVENTION: np.array([taken_over])}, np.full(2, step / 10))
        recorder.save(puck.TASK, success=False)
    with TrainingRun(
        open_datasets([narrow, tmp_path / "corrected"]), Course(validation=0), tmp_path / "run", "cpu", "float32"
    ) as run:
        run.read(lambda: None)
        seen = [np.round(10 * actions[:, 0]).tolist() for actions in run.training.episodes(ACTION)[5:]]
    assert seen == [[1, 2], [5]]


def test_one_soft_q_function_gives_a_policy_a_reward_and_a_served_affordance(tmp_path):
    """Above the line y = 0.5 the puck sticks, whatever is tried."""
    starts = np.random.default_rng(0).uniform(-1, 1, (80, 2))
    free, stuck = starts[:50] * (1, 0.4), starts[50:] * (1, 0.2) + (0, 0.8)
    recordings = [
        puck.record(tmp_path / "good", free),
        puck.record(tmp_path / "bad", stuck, success=False, strengths=[0] * 30),
    ]
    run = trained(
        recordings,
        tmp_path / "iq",
        family="iq",
        steps=600,
        batch_size=64,
        learning_rate=5e-3,
        validation=0.3,
        settings=SMALL,
    )
    assert {note[0] for note in run.training.notes[EXPERT]} == {0, 1}
    policy, places = load_policy(tmp_path / "iq"), np.array([[0.8, 0.0], [-0.7, 0.2]])
    right = np.stack([puck.teacher({STATE: places})] * 2, axis=1)
    np.testing.assert_allclose(policy.predict({STATE: places})[:, 0], right[:, 0], atol=0.3)
    good, bad = (policy.reward({STATE: places}, each, {STATE: places + 0.1 * each.sum(1)}) for each in (right, -right))
    assert (good > bad + 5).all()

    add_skills(tmp_path / "library", tmp_path / "iq", action_kind="delta")
    with serving(lambda: Library.load(tmp_path / "library")) as server, SkillClient(server.address) as client:
        can = [client.affordances({STATE: np.array([0.3, y], "f")}).affordances.can[0] for y in (0, 0.9)]
    assert can[0] > 0.7 > 0.3 > can[1]


def test_gail_learns_from_the_discriminator_alone(tmp_path, monkeypatch):
    """With no cloning first, and an environment whose reward is always zero."""

    def final_distance(steps):
        trained(
            demos,
            out := tmp_path / str(steps),
            family="gail",
            environment=puck.NAME,
            steps=steps,
            batch_size=128,
            settings=SMALL,
        )
        env = Environment(puck.NAME, (policy := load_policy(out)).config, 0)
        return np.mean([np.linalg.norm(roll_out(policy, env, seed).observations[-1][STATE]) for seed in range(30)])

    monkeypatch.setattr(gail, "_CLONING_STEPS", 1)
    demos = puck.record(tmp_path / "demos", np.random.default_rng(0).uniform(-1, 1, (20, 2)))
    assert final_distance(240) < 0.75 * final_distance(1)


@pytest.mark.parametrize("family", ["bc", "ibc", "beso", "mdn", "iq"])
def test_each_family_is_stored_and_served_as_it_predicts(toy_demos, tmp_path, family):
    trained(toy_demos, tmp_path / "policy", family=family)
    add_skills(tmp_path / "library", tmp_path / "policy")
    library, seen = Library.load(tmp_path / "library"), {STATE: np.array([1, 2, 0, 0], "f")}
    library.actions.admit = lambda actions, previous: actions  # Six steps of training may break any limit.
    with serving(lambda: library) as server, SkillClient(server.address) as client:
        served = client.predict("open the lid", seen, seed=3).actions
    policy = load_policy(tmp_path / "policy")
    given = {STATE: np.tile(seen[STATE], (1, policy.config.n_obs_steps, 1)), "task": "open the lid"}
    np.testing.assert_allclose(
        served, policy.predict_ahead(given, randoms=[torch.Generator().manual_seed(3)])[0], atol=1e-4
    )
    assert library.infos[0].affordance == "none"


@pytest.mark.parametrize(
    ("course", "cause"),
    [
        ({"family": "gail"}, "gail needs an --environment"),
        ({"family": "sac"}, "gail"),
        ({"environment": puck.NAME}, "only with a --teacher"),
        (DAGGER | {"family": "iq"}, "--teacher is not for iq"),
        (DAGGER | {"environment": "puck:Pluck-v0"}, "cannot make the environment"),
        (DAGGER | {"environment": "Pendulum-v1"}, "the policy gives 2 numbers"),
        (DAGGER | {"teacher": "puck:nobody"}, "cannot find the teacher"),
        (DAGGER | {"teacher": "puck:NAME"}, "cannot find the teacher"),
        (DAGGER | {"teacher": "puck:mute"}, "must return 2 finite numbers"),
        ({"family": "ibc", "settings": {"optimizer": "newton"}}, "derivative_free, langevin"),
        ({"family": "beso", "settings": {"goal_feature": "there"}}, "observation.state"),
    ],
)
def test_a_wrong_choice_names_the_cause_before_any_training(narrow, tmp_path, course, cause):
    with pytest.raises(AffordantError, match=cause):
        trained(narrow, tmp_path, pytest.fail, **course)
