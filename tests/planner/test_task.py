"""The decision rules, on a robot and a model whose answers each test dictates."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.planner.events import Decided, Result, Started
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.planner.robot import Affordances, Attempt, View
from affordant.planner.settings import Settings
from affordant.services.symbolic_robot import SymbolicRobot as RuleRobot
from affordant.worlds.cubes.rules import CubeRules
from affordant.worlds.tabletop.goals import GOALS
from affordant.worlds.tabletop.rules import TabletopRules
from affordant.worlds.tabletop.scene import CHOICES, Scene
from hypothesis import given
from hypothesis import strategies as st

NAMES = [goal.text for goal in GOALS]
OPEN, CLOSE, LOCK, UNLOCK, OPEN_WINDOW, CLOSE_WINDOW, _, _, STOW, MIDDLE, *_ = NAMES
PROMPT = load_prompt("tabletop").model_copy(update={"pool": [], "filed": []})


class ScriptedModel:
    """Each item is what comes next: a text, or several with their probabilities. Then comes "done"."""

    scored_by = "a script"

    def __init__(self, script):
        self.script, self.prompts = script, []

    def shortlist(self, prompt, options, margin, hunches=None):
        self.prompts.append(prompt)
        answer = prompt.rsplit("Commands:", 1)[1]
        position = answer.count(",") - answer.count("(failed)")
        item = self.script[position] if position < len(self.script) else "done"
        wanted = item if isinstance(item, dict) else {item: 0.9}
        if answer.endswith("do not"):
            wanted = {text.removeprefix("do not "): p for text, p in wanted.items()}
        return {
            i: math.log(wanted[text]) for i, option in enumerate(options) if (text := option.strip(" ,\n")) in wanted
        } or {0: -20}

    def keep(self, prefix):
        pass

    def as_plain_text(self, text):
        return text


class SymbolicRobot:
    def __init__(self, scene=None, enabling="auto", failures=(), accidents=None, can=None):
        self.scene, self.failures, self.accidents, self.can = (
            scene or Scene(),
            list(failures),
            accidents or {},
            can or {},
        )
        self.moves, self.ready, self.threshold = [], True, 0.5
        self.skills = [
            replace(skill, enabling=enabling, side_effect=f"{goal.fact} {goal.value}")
            for skill, goal in zip(TabletopRules().skills, GOALS, strict=True)
        ]

    def affordances(self, scene):
        achieved = np.array([scene.meets({goal.fact: goal.value}) for goal in GOALS], float)
        return Affordances(
            np.maximum(achieved, [goal.possible(scene) * self.can.get(goal.text, 0.98) for goal in GOALS]), achieved
        )

    def observe(self):
        return View(self.affordances(self.scene), "", self.ready)

    def imagine(self, transitions):
        def after(state, skill):
            facts = {goal.fact: goal.value for i, goal in enumerate(GOALS) if state.holds(i)}
            return self.affordances(Scene(**facts | {GOALS[skill].fact: GOALS[skill].value}))

        return [after(*transition) for transition in transitions]

    def execute(self, skill):
        goal = GOALS[skill]
        assert self.ready
        assert self.threshold <= self.affordances(self.scene).can[skill] < 1, "it is impossible, or already achieved"
        self.moves.append(goal.text)
        if self.failures and self.failures.pop(0):
            self.ready = False
            return Attempt(False, 9)
        self.scene = replace(self.scene, **{goal.fact: goal.value} | self.accidents.get(goal.text, {}))
        return Attempt(True, 9)

    def recover(self):
        self.moves.append("recover")
        self.ready = True
        return Attempt(True, 9)

    def stop(self):
        pass


def make_task(robot, script, permitted=(), answers=(), can_ask=False, plan_only=False, **settings):
    planner = Planner(ScriptedModel(script), PROMPT, robot.skills, Settings(**settings))
    return planner.task(robot, "please", permitted, answers, can_ask, plan_only)


def run(robot, *script, **options):
    return list(make_task(robot, script, **options).events())[-1]


def test_a_blocked_skill_is_enabled_and_the_trace_says_why():
    *events, result = make_task(SymbolicRobot(), [{OPEN: 0.8, OPEN_WINDOW: 0.1}]).events()
    assert (result.outcome, result.steps, result.side_effects) == ("done", (UNLOCK, OPEN), ("drawer_lock unlocked",))
    best = next(event for event in events if isinstance(event, Decided)).candidates[0]
    assert (best.skill, best.can, best.chain) == (OPEN, 0, (UNLOCK,))
    assert (best.say, best.weight) == pytest.approx((0.8, 0.98**2))
    assert OPEN in next(event for event in events if isinstance(event, Started)).reason


def test_the_product_decides():
    result = run(SymbolicRobot(can={UNLOCK: 0.6}), {UNLOCK: 0.5, OPEN_WINDOW: 0.4})
    assert result.steps == (OPEN_WINDOW,)


def test_done_does_not_win_because_a_wish_is_hard():
    assert run(SymbolicRobot(can={UNLOCK: 0.6}), {UNLOCK: 0.5, "done": 0.4}).steps == (UNLOCK,)


def test_what_is_achieved_needs_no_motion():
    robot = SymbolicRobot(Scene(drawer="open"))
    assert (run(robot, OPEN).outcome, robot.moves) == ("done", [])


@pytest.mark.parametrize(
    ("script", "outcome", "cause"),
    [
        ([{"open the fridge": 0.9, OPEN: 0.05}], "declined", "5%"),
        ([OPEN_WINDOW, "do not water the plants"], "declined", "what follows 'open the window'"),
        ([], "declined", "nothing in that request"),
        ([f"do not {OPEN}"], "done", "Nothing needed"),
        ([OPEN_WINDOW, "water the plants"], "declined", "what follows 'open the window'"),
        ([{OPEN: 0.3, OPEN_WINDOW: 0.2, "ask which one": 0.4}], "needs_answer", f"{OPEN}, or {OPEN_WINDOW}"),
        ([OPEN_WINDOW, STOW, f"do not {UNLOCK}"], "failed", f"first {UNLOCK}, but the request forbids"),
        ([f"do not {OPEN}", STOW], "failed", f"first {OPEN}, but the request forbids"),
        ([OPEN_WINDOW, CLOSE_WINDOW] * 20, "failed", "more than 3 times"),
    ],
)
def test_what_cannot_be_finished_is_not_begun(script, outcome, cause):
    robot = SymbolicRobot()
    result = run(robot, *script)
    assert (result.outcome, robot.moves) == (outcome, [])
    assert cause in result.message


def test_a_blocked_wish_never_becomes_a_wrong_possible_skill():
    robot = SymbolicRobot()
    result = run(robot, {OPEN: 0.6, OPEN_WINDOW: 0.3}, longest_chain=0)
    assert (result.outcome, robot.moves) == ("failed", [])


def test_enabling_steps_need_the_permission_that_the_library_asks_for():
    robot = SymbolicRobot(enabling="ask")
    assert run(robot, STOW).permission == UNLOCK
    assert run(robot, STOW, permitted=[UNLOCK]).permission == OPEN
    assert robot.moves == []
    assert run(robot, STOW, permitted=[UNLOCK, OPEN]).steps == (UNLOCK, OPEN, STOW)
    refusal = run(SymbolicRobot(enabling="never"), OPEN, permitted=[UNLOCK])
    assert (refusal.outcome, refusal.steps) == ("failed", ())
    assert UNLOCK in refusal.message


def test_a_failure_is_recovered_from_and_retried():
    result = run(robot := SymbolicRobot(failures=[True]), OPEN_WINDOW)
    assert (result.outcome, robot.moves) == ("done", [OPEN_WINDOW, "recover", OPEN_WINDOW])


def test_a_plan_past_the_limit_is_declined():
    result = run(SymbolicRobot(), OPEN_WINDOW, UNLOCK, OPEN, most_attempts=2)
    assert (result.outcome, result.steps, result.message) == ("declined", (), "The request reads as more than 2 steps.")


def test_a_plan_alone_is_what_would_run_and_moves_nothing():
    robot = SymbolicRobot()
    assert run(robot, STOW, LOCK, plan_only=True).steps == (UNLOCK, OPEN, STOW, CLOSE, LOCK)
    assert (robot.moves, robot.scene) == ([], Scene())


def test_a_close_call_is_asked_about_only_where_someone_can_answer():
    script = [UNLOCK, {OPEN: 0.5, OPEN_WINDOW: 0.45}]
    assert run(SymbolicRobot(), *script).steps == (UNLOCK, OPEN)
    asked = run(SymbolicRobot(), *script, can_ask=True)
    assert (asked.outcome, asked.choices, asked.steps) == ("needs_answer", (OPEN, OPEN_WINDOW), ())
    assert run(SymbolicRobot(), *script, can_ask=True, answers=[OPEN_WINDOW]).steps == (UNLOCK, OPEN_WINDOW)
    assert run(SymbolicRobot(), {UNLOCK: 0.9, OPEN_WINDOW: 0.001}, can_ask=True).outcome == "done"


def test_mere_order_is_not_asked_about():
    assert run(SymbolicRobot(), {UNLOCK: 0.5, OPEN_WINDOW: 0.45}, OPEN_WINDOW, can_ask=True).outcome == "done"


def test_an_ambiguous_request_goes_on_from_its_answer():
    robot = SymbolicRobot()
    robot.ready = False
    script = {OPEN: 0.3, OPEN_WINDOW: 0.2, "ask which one": 0.4}
    assert (run(robot, script).outcome, robot.moves) == ("needs_answer", [])
    assert (run(robot, script, answers=[OPEN_WINDOW]).outcome, robot.moves) == ("done", ["recover", OPEN_WINDOW])
    with pytest.raises(AffordantError, match="unknown skill 'fly'"):
        run(robot, script, answers=["fly"])


def test_a_step_that_keeps_failing_is_named():
    result = run(SymbolicRobot(failures=[True] * 9), OPEN)
    assert (result.outcome, result.steps) == ("failed", (UNLOCK,) * 4)
    assert f"{UNLOCK}, but that has failed 4 times" in result.message


def test_done_is_refused_while_an_intent_is_undone_by_accident():
    robot = SymbolicRobot(accidents={UNLOCK: {"window": "closed"}})
    assert run(robot, OPEN_WINDOW, UNLOCK).steps == (OPEN_WINDOW, UNLOCK, OPEN_WINDOW)
    assert run(SymbolicRobot(), LOCK, OPEN).steps == (UNLOCK, OPEN, LOCK)


def test_what_is_undone_on_purpose_stays_undone():
    assert run(SymbolicRobot(), OPEN_WINDOW, CLOSE_WINDOW).steps == (OPEN_WINDOW, CLOSE_WINDOW)


def test_a_side_effect_is_not_locked_in():
    assert run(SymbolicRobot(), STOW, LOCK).steps == (UNLOCK, OPEN, STOW, CLOSE, LOCK)
    assert run(SymbolicRobot(), STOW, OPEN, LOCK).steps == (UNLOCK, OPEN, STOW, LOCK)
    assert run(SymbolicRobot(), STOW, LOCK, f"do not {CLOSE}").steps == (UNLOCK, OPEN, STOW, LOCK)


def test_nothing_is_put_back_that_undoes_a_wish_even_if_the_skills_do_not_say_so():
    robot = SymbolicRobot(Scene(drawer="open", drawer_lock="unlocked"))
    robot.skills = [replace(skill, undoes=frozenset()) for skill in robot.skills]
    result = run(robot, STOW, CLOSE)
    assert (result.outcome, result.steps) == ("done", (STOW, CLOSE))


def test_wishes_that_turn_out_to_undo_each_other_are_soon_given_up():
    robot = SymbolicRobot(accidents={UNLOCK: {"window": "closed"}, OPEN_WINDOW: {"drawer_lock": "locked"}})
    result = run(robot, OPEN_WINDOW, UNLOCK)
    assert (result.outcome, result.steps) == ("failed", (OPEN_WINDOW, UNLOCK) * 4) and "lasts" in result.message


def test_enabling_steps_that_turn_out_to_undo_each_other_are_soon_given_up():
    robot = SymbolicRobot(accidents={OPEN: {"drawer": "closed", "drawer_lock": "locked"}})
    result = run(robot, STOW)
    assert (result.outcome, result.steps) == ("failed", (UNLOCK, OPEN) * 3) and "comes back" in result.message


@pytest.mark.parametrize(
    ("world", "steps"),
    [
        (TabletopRules(), (OPEN_WINDOW, CLOSE_WINDOW)),
        (CubeRules(), ("put the red cube on the blue cube", "put the red cube on spot 9")),
    ],
    ids=["tabletop", "cubes"],
)
def test_a_worlds_rules_know_what_is_undone_on_purpose(world, steps):
    result = run(RuleRobot(world, world.start({})), *steps)
    assert (result.outcome, result.steps) == ("done", steps)


def test_no_skill_starts_after_cancel():
    robot = SymbolicRobot()
    task = make_task(robot, [STOW])
    for event in task.events():
        if isinstance(event, Started) and event.skill == OPEN:
            task.cancel()
    assert (event.outcome, event.steps, robot.moves) == ("cancelled", (UNLOCK,), [UNLOCK])


@pytest.mark.parametrize(
    ("request_text", "cause"), [(" \n\u200b", "empty"), ("a" * 1001, "limit"), ("a\udcff", "UTF-8")], ids=range(3)
)
def test_bad_requests_are_refused(request_text, cause):
    with pytest.raises(AffordantError, match=cause):
        Planner(ScriptedModel([]), PROMPT, SymbolicRobot().skills).task(SymbolicRobot(), request_text)


SKILLS = st.sampled_from(NAMES)
FACTS = st.sampled_from([{goal.fact: goal.value} for goal in GOALS])
SCENES = st.builds(Scene, **{fact: st.sampled_from(choices) for fact, choices in CHOICES.items()})
SCRIPTS = st.lists(SKILLS, min_size=1, max_size=6).filter(lambda each: all(a != b for a, b in itertools.pairwise(each)))


@given(SCENES, SCRIPTS)
def test_a_flawless_robot_finishes_what_it_begins(scene, script):
    result = run(SymbolicRobot(scene), *script)
    assert result.outcome == "done" or not result.steps


@given(
    SCENES,
    SCRIPTS,
    st.lists(st.booleans(), max_size=12),
    st.dictionaries(SKILLS, FACTS, max_size=4),
    st.dictionaries(SKILLS, st.floats(0, 0.99), max_size=3),
    st.floats(0.01, 1),
    st.sampled_from(["auto", "ask", "never"]),
)
def test_a_task_ends_keeps_to_its_threshold_and_done_is_true(
    scene, script, failures, accidents, can, threshold, enabling
):
    robot = SymbolicRobot(scene, enabling, failures, accidents, can)
    robot.threshold = threshold
    *events, result = make_task(robot, script, threshold=threshold).events()
    assert not any(isinstance(event, Result) for event in events)
    assert list(result.steps) == [move for move in robot.moves if move != "recover"]
    assert len(result.steps) <= 40
    assert result.outcome in ("done", "failed", *["needs_answer"] * (enabling == "ask"))
    if result.outcome == "done":
        assert robot.scene.meets({GOALS[NAMES.index(name)].fact: GOALS[NAMES.index(name)].value for name in script})


def test_the_last_of_many_prohibitions_counts():
    result = run(SymbolicRobot(), OPEN, *(f"do not {name}" for name in (*NAMES[4:], UNLOCK)))
    assert (result.outcome, result.steps) == ("failed", ()) and "the request forbids" in result.message


@pytest.mark.parametrize(("script", "steps"), [([OPEN_WINDOW], (OPEN_WINDOW,)), ([OPEN], (UNLOCK,))])
def test_an_operators_word_is_not_answered_with_the_same_motion(script, steps):
    """The operator says that it is done, though the detectors see no change."""
    robot = SymbolicRobot()
    robot.execute = lambda skill: Attempt(True, 9, "operator")
    result = run(robot, *script)
    assert (result.outcome, result.steps) == ("done" if script == [OPEN_WINDOW] else "failed", steps)


def test_wishes_that_exclude_each_other_are_not_begun():
    world, pairs = CubeRules(), (("blue", "red"), ("red", "orange"), ("orange", "blue"))
    ring = [f"put the {upper} cube on the {lower} cube" for upper, lower in pairs]
    result = run(RuleRobot(world, world.start({})), *ring)
    assert (result.outcome, result.steps) == ("failed", ()) and "so that it lasts" in result.message
