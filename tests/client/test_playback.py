import numpy as np
import pytest
from affordant.client.playback import Playback
from affordant.core.actions import ActionChannel, ActionSpace, UnsafeAction
from hypothesis import given
from hypothesis import strategies as st


def playback(blend_steps, jump=2000):
    space = ActionSpace({"x": ActionChannel("absolute", -1000, 1000, jump, "at")}, {"state": ["at"]})
    return Playback(space, 0, np.zeros(1, dtype="f4"), blend_steps)


def column(values):
    return np.array(values, dtype="f4")[:, None]


@given(st.lists(st.integers(0, 12), min_size=1, max_size=20), st.integers(0, 5))
def test_under_any_delays_each_step_gets_its_own_action_once(delays, blend_steps):
    player, applied = playback(blend_steps), []
    for delay in [*delays, 1]:
        asked_at = player.step
        applied += [player.take()[0] for _ in range(min(delay, player.remaining))]
        player.add(asked_at, column(range(asked_at, asked_at + 8)))
    assert applied == list(range(player.step))
    assert applied


def test_one_chunk_fades_into_the_next():
    player = playback(3)
    player.add(0, column([0] * 8))
    player.take()
    player.add(0, column([99, 8, 8, 8, 8, 8]))
    assert [player.take()[0] for _ in range(player.remaining)] == [2, 4, 6, 8, 8]
    assert player.hold().tolist() == [8]


@pytest.mark.parametrize(("jump", "first"), [(100, 2), (2000, 8)])
def test_by_default_only_a_channel_with_a_jump_limit_fades(jump, first):
    player = playback(None, jump)
    for value in (0, 8):
        player.add(0, column([value] * 8))
    assert player.take()[0] == first


def test_a_jump_between_two_safe_chunks_is_refused():
    player = playback(0, jump=1)
    player.add(0, column([0, -1, -2]))
    player.take(), player.take()
    player.add(0, column([0, 1, 2]))
    with pytest.raises(UnsafeAction, match="jump by 3"):
        player.take()
    assert (player.step, player.hold().tolist()) == (2, [-1])
