"""`affordant eval` on the kitchen's shipped suite, a slice at a time. A question is the slice's start and end."""

from functools import cache
from pathlib import Path

from affordant.cli.process import start_quickly
from affordant.evaluation import sweep
from affordant.evaluation.arena import Arena
from affordant.evaluation.cases import read_cases, shipped_suite
from affordant.evaluation.configuration import TrialSettings
from affordant.evaluation.results import Results
from affordant.worlds.kitchen import Kitchen
from play import SETTINGS, play

start_quickly()
world, passes = Kitchen(), []
cases = read_cases([shipped_suite(world), *map(Path, SETTINGS.more)], world)
whole = sweep.Sweep(Arena(world), cases, [SETTINGS.model], [world.prompt], [TrialSettings()])
trials, results = whole.trials, Results(Path(SETTINGS.out))

# A real sweep makes these once. This one is run in slices, so that the two sides can take turns.
scorer = sweep.open_model(SETTINGS.model, "cpu")
planner = sweep.Planner(scorer, whole._prompts[world.prompt], world.skills, TrialSettings(), whole._examples)
sweep.open_model, scorer.twin = lambda *_: scorer, cache(scorer.twin)
sweep.Planner = lambda remembering, *_: planner.with_scorer(remembering)

run_pass = scorer.model.log_probabilities


def counted(tokens: list[int], last: int, *more: object, **settings: object) -> object:
    passes.append((len(tokens), last, settings["attention_mask"].shape[-1]))
    return run_pass(tokens, last, *more, **settings)


def answer(span: list[int]) -> dict:
    passes.clear()
    whole.trials = [trials[index % len(trials)] for index in range(*span)]
    results.rows.clear()
    return {
        "plans": [[row["outcome"], *row["steps"]] for row in whole.run(results, "cpu", SETTINGS.jobs)],
        "passes": passes,
    }


scorer.model.log_probabilities = counted
play(answer)
