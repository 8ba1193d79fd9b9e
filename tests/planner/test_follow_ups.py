import pytest
from affordant.planner.follow_ups import FollowUps

TEXTS = [f"{verb} the {thing}" for verb in ("open", "close") for thing in ("lid", "red door")]
TEXTS += ["put the cup on the lid", "lift the cup"]


@pytest.mark.parametrize(
    ("earlier", "asked", "meant"),
    [
        (["open the red door"], "Now close it again.", "Now close the red door again."),
        (["put the cup on the lid"], "lift that!", "lift the cup!"),
        (["open the lid", "open the red door"], "Close them", "Close the lid and the red door"),
        (["open the lid"], "And the red door too", "open the red door"),
        (["open the lid", "open the red door"], "close it", None),
        (["open the lid"], "open the red door and close it", None),
        (["open the lid"], "close that door", None),
        (["open the lid"], "I think it's cold; make it warmer", None),
        (["open the lid"], "the cup too", None),
    ],
)
def test_only_what_the_last_task_settles_is_filled_in(earlier, asked, meant):
    assert FollowUps(TEXTS).in_full(asked, earlier, unclear=False) == (meant or asked)
