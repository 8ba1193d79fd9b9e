import json

import pytest
from affordant.cli.tables import show_summaries
from affordant.core.errors import AffordantError
from affordant.evaluation import sweep as sweep_module
from affordant.evaluation.arena import open_arena
from affordant.evaluation.calibration import conformity
from affordant.evaluation.cases import read_cases
from affordant.evaluation.configuration import parse_settings
from affordant.evaluation.remembering import Remembering
from affordant.evaluation.report import write_report
from affordant.evaluation.results import open_results
from affordant.evaluation.summary import summarise
from affordant.evaluation.sweep import Sweep
from affordant.planner import LocalScorer
from affordant.planner.examples import Example
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services.symbolic_robot import SymbolicRobot
from affordant.worlds.kitchen import Kitchen
from rigs import Gate

SCENE = {"objects": [{"name": "apple", "at": "table"}, {"name": "sponge", "at": "far counter"}]}
TOSS = {"id": "toss", "instruction": "Throw the apple away.", **SCENE}
TOSS |= {"goal": {"objects": [{"any_of": ["apple"], "at": "trash can"}]}}
TOSS |= {"plan": ["find the apple", "pick up the apple", "go to the trash can", "put down the apple"]}
MISLABELLED = TOSS | {"id": "<script>alert(1)</script>", "goal": {"robot_at": "user"}, "plan": ["find the sponge"]}


def quick_prompt(name):
    """These tests are of the harness. So the model is shown the answer, in place of a pool that is slow to learn."""
    shown = Example(request=TOSS["instruction"], scene=Kitchen().scene_of(SCENE), steps=TOSS["plan"])
    return load_prompt(name).model_copy(update={"filed": []} | ({"pool": [shown]} if name == "kitchen" else {}))


@pytest.fixture
def evaluate(tmp_path, quick_scorer, small_model, monkeypatch):
    monkeypatch.setattr(sweep_module, "load_prompt", quick_prompt)
    monkeypatch.setattr(sweep_module, "open_model", lambda *_: quick_scorer)

    def run(cases, *settings, world="kitchen", most=None, jobs=None, seeds=1):
        (path := tmp_path / "cases.json").write_text(json.dumps(cases))
        with open_arena(world) as arena, open_results(tmp_path / "out") as results:
            variants = [parse_settings(text) for text in settings or ["default"]]
            sweep = Sweep(arena, read_cases([path], arena.world), [small_model], [world], variants, seeds=seeds)
            return [row for _, row in zip(range(most or 99), sweep.run(results, jobs=jobs), strict=False)]

    return run


def test_a_sweep_resumes_with_nothing_lost_or_repeated(evaluate, tmp_path):
    cases, stored = [TOSS, MISLABELLED], tmp_path / "out" / "cases.jsonl"
    (first,) = evaluate(cases, "default", "method=nearest", most=1)
    assert (first["success"], first["outcome"], first["steps"], first["shortest"]) == (True, "done", TOSS["plan"], 4)
    assert first["among_examples"]
    assert len(first["provenance"]["model_revision"]) == 40
    whole = stored.read_text()
    stored.write_text(whole + whole[:50])
    assert len(evaluate(cases, "default", "method=nearest")) == 3
    assert evaluate(cases, "method=nearest", "default") == []
    assert stored.read_text().startswith(whole)

    (again,) = evaluate([TOSS, MISLABELLED | {"family": "edited"}])
    assert (again["success"], again["fault"]) == (False, "language")
    rows = [json.loads(line) for line in stored.read_text().splitlines()]
    assert len(rows) == 4

    default, nearest = summaries = summarise(rows)
    assert (default.overall.false_done.hits, default.overall.step_ratio, nearest.difference.pairs) == (1, 1.0, 1)
    write_report(tmp_path / "report.html", summaries)
    page = (tmp_path / "report.html").read_text()
    assert "&lt;script&gt;alert" in page
    assert "<script>alert" not in page
    assert "http" not in page


def test_a_trial_that_reuses_the_models_answers_has_the_same_result_and_no_time(
    evaluate, quick_scorer, monkeypatch, tmp_path
):
    monkeypatch.setattr(quick_scorer, "shortlist", asked := Gate(quick_scorer.shortlist))
    rows = evaluate([TOSS], "default", "most_failures=9", seeds=2, jobs=1)
    prompts = [call[0] for call in asked.calls]
    assert len(prompts) == len(set(prompts)) > 0
    assert [row["events"] for row in rows] == [rows[0]["events"]] * 4
    assert [row["seconds"] is None for row in rows] == [False, True, True, True]

    first, second = summaries = summarise(rows)
    assert (first.overall.seconds, second.overall.seconds) == ((rows[0]["seconds"],) * 2, None)
    show_summaries(summaries)
    write_report(tmp_path / "report.html", summaries)
    assert (tmp_path / "report.html").read_text().count("It took") == 1


def test_only_the_same_question_from_an_earlier_task_is_recalled():
    model = Remembering(LocalScorer("HuggingFaceTB/SmolLM2-135M-Instruct"))
    first = ("One, two,", [" three", " four"], 0.0)
    with model.one_task():
        assert model.shortlist(*first).keys() == model.shortlist(*first).keys() == {0}
    assert not model.recalled
    with (twin := model.twin()).one_task():
        assert twin.shortlist("Two, three,", *first[1:]).keys() == {1}
        assert twin.shortlist(first[0], first[1][::-1], 0.0).keys() == {1}
        assert twin.shortlist(*first[:2], 99.0).keys() == {0, 1}
        assert twin.shortlist(*first, [0, 1]).keys() == {1}
        assert not twin.recalled
        assert twin.shortlist(*first).keys() == {0} and twin.recalled


def test_failures_are_attributed(evaluate):
    rows = evaluate([TOSS], "fail_rate=1", "noise=1 threshold=0.99 longest_chain=0", "fail_rate=0.5 most_failures=9")
    assert [row["fault"] for row in rows] == ["control", "affordance", None]
    assert len(rows[2]["steps"]) > 4
    assert evaluate([MISLABELLED], "fail_rate=1")[0]["fault"] == "language"


def test_a_broken_trial_is_not_counted_and_is_run_again(evaluate, monkeypatch):
    def unplugged(*_):
        raise AffordantError("unplugged")

    with monkeypatch.context() as patch:
        patch.setattr(SymbolicRobot, "execute", unplugged)
        (summary,) = summarise(evaluate([TOSS]))
    assert (summary.broken, summary.overall.success.count) == (1, 0)
    assert [row["success"] for row in evaluate([TOSS])] == [True]


def test_the_tabletop_runs_on_the_simulated_arm(evaluate):
    cases = [{"instruction": "I'd like the drawer opened.", "goal": {"drawer": "open"}}]
    cases += [{"instruction": "I'd like the window opened.", "goal": {"window": "open"}}]
    row, beside = evaluate(cases, world="tabletop", jobs=2)
    assert (beside["success"], beside["steps"]) == (True, ["open the window"])
    assert (row["success"], row["steps"], row["shortest"]) == (True, ["unlock the drawer", "open the drawer"], 2)
    assert all(event["steps"] > 5 for event in row["events"] if event["event"] == "stopped")


def test_a_folder_is_never_shared_or_overwritten(tmp_path):
    with open_results(tmp_path), pytest.raises(AffordantError, match="another evaluation"), open_results(tmp_path):
        pass
    (tmp_path / "cases.jsonl").write_text(json.dumps(TOSS))
    with pytest.raises(AffordantError, match="not a result"), open_results(tmp_path):
        pass
    assert json.loads((tmp_path / "cases.jsonl").read_text()) == TOSS


def test_conformity_tells_a_right_plan_from_a_wrong_one(quick_scorer, tmp_path):
    (path := tmp_path / "cases.json").write_text(json.dumps([TOSS, MISLABELLED]))
    with open_arena("kitchen") as arena:
        planner = Planner(quick_scorer, quick_prompt("kitchen"), arena.world.skills)
        right, wrong = (conformity(planner, arena.world, case) for case in read_cases([path], arena.world))
    assert right == 1
    assert wrong < 0.1


@pytest.mark.parametrize(("text", "cause"), [("baem=2", "beam"), ("beam=0", "beam: .*1"), ("beam", "name=value")])
def test_a_wrong_setting_names_the_fault(text, cause):
    with pytest.raises(AffordantError, match=cause):
        parse_settings(text)
