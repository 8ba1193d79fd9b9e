"""Whole-plan search, replanning and the baselines, in the kitchen, with a model whose answers each test dictates."""

import math

import pytest
from affordant.planner.events import Planned
from affordant.planner.examples import Example
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.planner.robot import Attempt
from affordant.planner.say import DONE, blended, corrected
from affordant.planner.settings import Settings
from affordant.services.symbolic_robot import SymbolicRobot
from affordant.worlds.kitchen import Kitchen

WORLD = Kitchen()
PROMPT = load_prompt("kitchen").model_copy(
    update={"pool": [], "filed": [], "examples": [], "substitute_above": 0.1, "failed_step": " {skill} (failed),"}
)
OBJECTS = [{"name": "coke", "at": "table"}, {"name": "apple", "at": "table"}, {"name": "tea", "at": "far counter"}]


class BranchingModel:
    """What follows each last step, or "" at the start. After any other comes "done"."""

    scored_by = "a script"

    def __init__(self, branches):
        self.branches, self.answers = branches, []

    def following(self, prompt):
        self.answers.append(answer := prompt.rsplit("Commands:", 1)[1])
        return self.branches.get(["", *answer.split(",")[:-1]][-1].strip(), {"done": 0.9})

    def shortlist(self, prompt, options, margin, weights=None, hunches=None):
        wanted = {"done": 1e-4} | self.following(prompt)
        return {i: math.log(wanted[text]) for i, each in enumerate(options) if (text := each.strip(" ,\n")) in wanted}

    def complete(self, prompt, stop, most_tokens):
        return next(iter(self.following(prompt)))

    def keep(self, prefix):
        pass

    def as_plain_text(self, text):
        return text


class Clumsy(SymbolicRobot):
    def execute(self, skill):
        return Attempt(False, 0) if self.skills[skill].name == "pick up the coke" else super().execute(skill)


def run(model, robot=SymbolicRobot, examples=(), **settings):
    model = BranchingModel(model) if isinstance(model, dict) else model
    planner = Planner(model, PROMPT, WORLD.skills, Settings(**settings), examples)
    return list(planner.task(robot(WORLD, WORLD.start({"objects": OBJECTS})), "please").events())


def test_an_absent_thing_gives_way_only_to_one_that_is_nearly_as_likely():
    assert run({"": {"find the pepsi": 0.6, "find the coke": 0.3}})[-1].steps == ("find the coke",)
    refusal = run({"": {"find the pepsi": 0.9, "find the coke": 0.05}})[-1]
    assert (refusal.outcome, refusal.steps) == ("failed", ())
    assert "find the pepsi" in refusal.message


def test_the_beam_steps_round_a_dead_end_that_greedy_search_walks_into():
    branches = {"": {"find the coke": 0.6, "find the tea": 0.3}, "find the coke": {"put down the pepsi": 0.9}}
    assert run(branches, beam=1)[-1].outcome == "failed"
    assert run(branches, beam=2)[-1].steps == ("find the tea",)


def test_without_length_correction_a_short_plan_beats_a_likelier_start():
    hedged = {"pick up the tea": 0.4, "go to the table": 0.3, "go to the trash can": 0.3}
    branches = {"": {"find the tea": 0.6, "find the coke": 0.4}, "find the tea": hedged}
    assert run(branches, plan_length_correction=1)[-1].steps == ("find the tea", "pick up the tea")
    assert run(branches, plan_length_correction=0)[-1].steps == ("find the coke",)


def test_a_plan_may_come_back_to_a_state_but_not_for_ever():
    there, back = {"go to the table": 0.9}, {"go to the user": 0.9}
    endless = run({"": there, "go to the table": back, "go to the user": there})[-1]
    assert (endless.outcome, endless.steps) == ("failed", ())
    assert "more than 3 times" in endless.message


def test_a_skill_that_keeps_failing_gives_way_to_one_that_the_request_also_allowed():
    model = BranchingModel(
        {
            "": {"find the coke": 0.5, "find the tea": 0.4},
            "find the coke": {"pick up the coke": 0.9},
            "find the tea": {"pick up the tea": 0.9},
        }
    )
    *events, result = run(model, Clumsy, most_failures=1)
    assert result.outcome == "done"
    assert result.steps == ("find the coke", "pick up the coke", "find the tea", "pick up the tea")
    assert sum(isinstance(event, Planned) for event in events) == 2
    assert "pick up the coke (failed), find the tea," in model.answers[-1]


def test_the_rest_of_a_request_is_no_substitute_for_a_part_that_failed():
    branches = {
        "": {"find the coke": 0.5, "find the tea": 0.4},
        "find the coke": {"pick up the coke": 0.9},
        "pick up the coke": {"find the tea": 0.9},
    }
    assert run(branches, Clumsy)[-1].outcome == "failed"


@pytest.mark.parametrize(
    ("method", "steps"),
    [
        ("affordant", ("find the coke", "pick up the coke")),
        ("language", ("pick up the coke",)),
        ("saycan", ("find the tea",)),
    ],
)
def test_methods_differ_on_a_blocked_wish(method, steps):
    assert run({"": {"pick up the coke": 0.8, "find the tea": 0.1}}, method=method)[-1].steps == steps


def test_free_text_is_mapped_to_the_nearest_skill():
    assert run({"": {"walk over to the trash": 1}}, method="generate")[-1].steps == ("go to the trash can",)


def test_the_nearest_plan_is_copied():
    examples = [
        Example(request="Dance!", steps=["go to the table"]),
        Example(request="Please.", steps=["find the tea"]),
    ]
    assert run({}, examples=examples, method="nearest")[-1].steps == ("find the tea",)


def test_affordances_alone_run_only_what_can_run():
    events = run({"": {"find the pepsi": 1}}, method="affordances")
    assert events[-1].steps
    assert all(getattr(event, "succeeded", True) for event in events)


def test_prior_correction_discounts_what_the_model_says_to_anything():
    class Biased(BranchingModel):
        def following(self, prompt):
            if "N/A" in prompt:
                return {"find the coke": 0.9, "find the tea": 0.01}
            return super().following(prompt)

    model = Biased({"": {"find the coke": 0.6, "find the tea": 0.3}})
    assert run(model)[-1].steps == ("find the coke",)
    assert run(model, prior_correction=0.5)[-1].steps == ("find the tea",)


def test_corrections_leave_done_and_the_lost_probability_alone():
    assert corrected({0: 0.3, 1: 0.3, DONE: 0.2}, [2, 1]) == pytest.approx({0: 0.4, 1: 0.2, DONE: 0.2})


def test_a_blend_lies_between_its_parts():
    say, habit = {0: 0.8, 1: 0.2}, {0: 0.2, 1: 0.8}
    assert blended(say, habit, 0.5) == pytest.approx({0: 0.5, 1: 0.5}, abs=0.01)
    assert blended(say, habit, 1) == pytest.approx(habit, abs=0.01)


@pytest.mark.parametrize(("carried", "outcome"), [("coke", "done"), ("tea", "failed")])
def test_an_unlikely_plan_may_add_a_skipped_step_but_not_change_a_wish(carried, outcome):
    branches = {
        "": {"put down the coke": 0.9, f"pick up the {carried}": 0.03},
        f"pick up the {carried}": {f"put down the {carried}": 0.9},
    }
    result = run(branches)[-1]
    assert (result.outcome, len(result.steps)) == (outcome, 3 if outcome == "done" else 0)
