import numpy as np
import pytest
from affordant.core.actions import ActionChannel, ActionSpace, UnsafeAction
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

SPACE = ActionSpace(
    {
        "elbow": ActionChannel("absolute", -2, 2, jump=0.5, measured_by="elbow.angle"),
        "wheel": ActionChannel("velocity", -1, 1, jump=1),
        "fingers": ActionChannel("absolute", 0, 1, jump=1),
    },
    {"observation.state": ["wrist.angle", "elbow.angle"]},
)
REST = SPACE.at_rest({"observation.state": np.array([9.0, 1.5])})


@given(arrays("f4", (2, 3), elements=st.floats(-2.5, 2.5, width=32) | st.sampled_from([0, 1, 1.5, np.nan, np.inf])))
def test_whatever_is_admitted_keeps_every_limit(actions):
    try:
        admitted = SPACE.admit(actions, REST)
    except UnsafeAction:
        return
    assert ((admitted >= [-2, -1, 0]) & (admitted <= [2, 1, 1])).all()
    assert (np.abs(np.diff(admitted[:, :2], axis=0, prepend=[[1.5, 0]])) <= [0.5, 1]).all()


def test_a_small_overshoot_is_trimmed():
    assert SPACE.admit(np.array([[2.25, -1.125, 0.5]]), REST).tolist() == [[2, -1, 0.5]]


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([[0.9, 0, 0]], "elbow would jump by 0.6"),  # From where it is measured to be.
        ([[1.5, 1, 0], [1.5, -0.5, 0]], "wheel would jump by 1.5"),
        ([[1.5, 0, 0], [1.5, 0, 1.2]], "fingers would be 1.2, outside"),
        ([[1.5, np.nan, 0]], "wheel would be nan"),
    ],
)
def test_a_refusal_names_the_channel(actions, cause):
    with pytest.raises(UnsafeAction, match=cause):
        SPACE.admit(np.array(actions), REST)


def test_holding_keeps_targets_and_zeroes_the_rest():
    assert SPACE.hold(np.array([1.25, 0.5, 0.75], dtype="f4")).tolist() == [1.25, 0, 0.75]


def test_a_jump_limit_needs_something_to_count_from():
    with pytest.raises(ValueError, match="measured_by"):
        ActionChannel("absolute", -2, 2, jump=0.5)
