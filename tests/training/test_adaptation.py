import numpy as np
import puck
import pytest
import torch
from adaptation import van_der_pol
from affordant.core.errors import AffordantError
from affordant.core.features import DYNAMICS, STATE
from affordant.recordings import Dataset, Recorder
from affordant.skills.adapting import adapt_skills
from affordant.skills.editing import add_skills
from affordant.skills.function_encoder import least_squares
from affordant.skills.library import Library
from affordant.skills.skill import Query
from affordant.skills.values.adaptation import Outcome
from toy_data import learned, trained


def test_least_squares_finds_the_coefficients():
    torch.manual_seed(0)
    bases, wanted = torch.randn(2, 50, 3), torch.randn(2, 3)
    torch.testing.assert_close(
        least_squares(bases, (bases @ wanted[..., None])[..., 0], 1e-6), wanted, atol=1e-4, rtol=0
    )


def test_van_der_pol_is_identified_for_an_unseen_mu():
    adapted, single = van_der_pol(steps=450)
    assert adapted < single / 3


def test_a_skill_pushes_harder_once_it_has_seen_two_seconds_of_a_weak_robot(tmp_path):
    """Whoever demonstrated made up for each robot's strength, so every demonstration has the same speed."""
    random = np.random.default_rng(0)
    strengths, folder = random.uniform(0.5, 2, 40), tmp_path / "library"
    for start, strength in zip(random.uniform(-1, 1, (40, 1, 2)), strengths, strict=True):
        puck.record(
            tmp_path / "demos",
            start,
            lambda seen, by=strength: puck.teacher(seen) / 2 / by,
            strengths=[strength],
            noise=0.05,
        )
    settings = {"basis_functions": 2, "encoder_dims": [64], "lstm_width": 32, "chunk_size": 2}
    trained(
        tmp_path / "demos",
        tmp_path / "policy",
        family="mdn",
        steps=400,
        batch_size=64,
        learning_rate=5e-3,
        settings=settings,
    )
    add_skills(folder, tmp_path / "policy", action_kind="delta")

    def push_after_seeing(strength):
        recording = Dataset(puck.record(tmp_path / str(strength), [(-1, 1)], strengths=[strength], noise=0.2))
        adapt_skills(folder, [each.vectors for each in recording], recording.channels, recording.rate)
        library = Library.load(folder)
        assert DYNAMICS in library.entries[0].features
        history = [{STATE: np.array([x, 0.0])} for x in (0.75, 0.7)]
        return -library.think([Query(library.skills[0], history)])[0].chunk[0, 0]

    assert 1 > push_after_seeing(0.6) > 1.5 * push_after_seeing(1.8) > 0.3
    with pytest.raises(AffordantError, match="at least 10 frames"):
        adapt_skills(folder, [{name: np.zeros((4, 2)) for name in puck.CHANNELS}], puck.CHANNELS, 10)
    with pytest.raises(AffordantError, match="runs at 10 Hz"):
        adapt_skills(folder, [], puck.CHANNELS, 30)


def test_recordings_in_several_conditions_teach_which_skills_fail_together(toy_demos, toy_checkpoint, tmp_path):
    demos, folder = Dataset(toy_demos), tmp_path / "library"
    for name, works in (("sound", True), ("weak", False)):
        with Recorder(tmp_path / name, demos.rate, demos.channels) as recorder:
            for episode in list(demos)[:20]:
                recorder.add({STATE: episode.vectors[STATE][0]}, episode.vectors["action"][0])
                recorder.save(episode.task, works)
    add_skills(folder, toy_checkpoint)
    learned(folder, toy_demos, steps=300, conditions=[tmp_path / "sound", tmp_path / "weak"])
    library = Library.load(folder)
    lid, button = (
        each.stacked for each in library.assess_each([{STATE: np.array([0, 0, ajar, 0.0])} for ajar in (0, 1)])
    )
    correction = library.judge.correction([Outcome(0, lid, False)] * 2)
    assert library.judge.corrected(button[None], np.array([correction]))[0, 1] < 0.75 * button[0, 1]
    with pytest.raises(AffordantError, match="what was learned of adaptation"):
        learned(folder, toy_demos)
