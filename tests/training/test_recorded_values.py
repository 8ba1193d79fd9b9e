import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, STATE
from affordant.recordings import Recorder
from affordant.skills.editing import add_skills, remove_skill
from affordant.skills.library import Library
from affordant.training.critics import lambda_returns
from toy_data import CAMERA, dot, learned, record_dots, trained

SHUT, OPEN, LIT = [0, 0, 0, 0], [0, 0, 1, 0], [0, 0, 1, 1]


def library_for(dataset, folder, text="light the dot"):
    trained(dataset, folder / "policy", inputs=[STATE], steps=1, settings={"mlp_width": 8})
    add_skills(folder / "library", folder / "policy", [text], action_kind="absolute")
    return folder / "library"


def record_coins(folder, achieved=False):
    """A try from x succeeds with probability x, and only its end shows which way it went."""
    random = np.random.default_rng(0)
    channels = {STATE: ["x", "time", "heads"], ACTION: ["go"]} | ({"achieved": ["Toss <b>it</b>"]} if achieved else {})
    with Recorder(folder, 10, channels) as recorder:
        for x in random.uniform(size=20 if achieved else 300):
            won = bool(random.uniform() < x)
            for step in range(10):
                heads = won and step == 9
                recorder.add({STATE: [x, step, heads], "achieved": [heads]}, [x])
            recorder.save("toss <b>it</b>", won)
    return folder


@pytest.fixture(scope="module")
def coins(tmp_path_factory):
    return record_coins(tmp_path_factory.mktemp("coins"))


def test_demonstrations_give_familiarity_detectors_and_enabling_steps(toy_library, toy_demos):
    _, _, report = learned(toy_library, toy_demos)
    library = Library.load(toy_library)
    assert [(info.affordance, info.detector, info.lasts) for info in library.infos] == [
        ("familiarity", True, False)
    ] * 2
    assert "not a probability" in report.read_text() and "<svg" not in report.read_text()
    seen = library.assess({STATE: np.array([SHUT, OPEN, LIT], "f4")})
    assert (seen.can[:2] > 0.5).tolist() == [[True, False], [True, True]]
    assert (seen.achieved[[0, 1, 2], [0, 0, 1]] > 0.5).tolist() == [False, True, True]
    can, _ = library.predict_effects(seen.can[:1], seen.achieved[:1], [0])
    assert can[0, 1] > 0.5

    strange = library.assess({STATE: np.array([[400, 0, 1, 0], [0, 0, 3, 0], [0, 0, 1, -2]], "f4")})
    assert strange.can.max() < 0.05 and strange.achieved.max() < 0.05

    remove_skill(toy_library, "open the lid")
    np.testing.assert_array_equal(
        Library.load(toy_library).assess({STATE: np.array([SHUT, OPEN, LIT], "f4")}).can, seen.can[:, 1:]
    )


def test_a_new_policy_does_not_inherit_a_value_function(toy_library, toy_demos, toy_checkpoint):
    learned(toy_library, toy_demos, steps=10)
    with pytest.raises(AffordantError, match="learned of 'press the button'"):
        learned(toy_library, toy_demos, skill_of={"press the button": "open the lid"})
    add_skills(toy_library, toy_checkpoint, ["open the lid"], replace=True)
    library = Library.load(toy_library)
    assert [info.affordance for info in library.infos] == ["none", "familiarity"]
    seen = library.assess({STATE: np.array([[999, 0, 0, 0]], "f4")})
    assert seen.can.tolist() == [[1, 0]]
    np.testing.assert_array_equal(library.predict_effects(seen.can, seen.achieved, [0])[0], seen.can)


@pytest.mark.parametrize("targets", ["mc", "td"])
def test_labelled_rollouts_give_calibrated_probabilities(coins, tmp_path, targets):
    folder = library_for(coins, tmp_path, "flip it")
    with pytest.raises(AffordantError, match="pair them with --as"):
        learned(folder, coins)
    _, (finding,), report = learned(folder, coins, targets=targets, skill_of={"toss <b>it</b>": "Flip it"})
    starts = np.array([[x, 0, 0] for x in (0.1, 0.5, 0.9)], "f4")
    assert Library.load(folder).assess({STATE: starts}).can[:, 0] == pytest.approx([0.1, 0.5, 0.9], abs=0.2)
    assert (finding.affordance, finding.trusted) == ("probability", True) and finding.auroc > 0.7
    assert "<svg" in report.read_text()


def test_a_label_at_each_frame_makes_a_skill_last(tmp_path):
    data = record_coins(tmp_path / "data", achieved=True)
    _, _, report = learned(folder := library_for(data, tmp_path, "toss <b>it</b>"), data, steps=100)
    library = Library.load(folder)
    assert library.infos[0].lasts and "achieved" not in library.shapes
    assert (library.assess({STATE: np.array([[0.5, 9, 0], [0.5, 9, 1]], "f4")}).achieved[:, 0] > 0.5).tolist() == [
        False,
        True,
    ]
    assert "toss &lt;b&gt;it" in report.read_text()


def test_a_camera_sees_what_the_state_cannot(tmp_path):
    folder = library_for(data := record_dots(tmp_path / "data"), tmp_path)
    _, (blind,), _ = learned(folder, data, inputs=[STATE])
    assert not blind.trusted and not Library.load(folder).infos[0].detector
    assert Library.load(folder).assess({STATE: np.zeros((1, 1), "f4")}).achieved.max() == 0

    _, (seeing,), _ = learned(folder, data, inputs=[CAMERA])
    assert seeing.trusted and seeing.auroc > 0.95
    noise = np.random.default_rng(0).integers(0, 255, (32, 32, 3), np.uint8)
    seen = Library.load(folder).assess({CAMERA: np.stack([dot(0.2), dot(0.8), dot(0.2, lit=True), noise, 0 * noise])})
    assert (seen.can[:, 0] > 0.5).tolist() == [True, False, True, False, False]
    assert (seen.achieved[:, 0] > 0.5).tolist() == [False, False, True, False, False]


def test_too_few_episodes_are_refused(tmp_path):
    folder = library_for(data := record_dots(tmp_path / "data", 6), tmp_path)
    with pytest.raises(AffordantError, match="no skill has the 10 episodes"):
        learned(folder, data, inputs=[STATE])


def test_lambda_returns_blend_the_next_estimate_with_the_outcome():
    assert lambda_returns([0.9, 0.5, 0.25, 0.7], True) == pytest.approx([0.2 * 0.5 + 0.8 * 0.85, 0.85, 1, 1])
    assert lambda_returns([0.3], False) == [0]
