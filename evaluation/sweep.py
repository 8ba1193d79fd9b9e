"""Cases × prompts × models × settings × seeds."""

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import groupby, product
from pathlib import Path
from typing import cast

from ..core.files import digest
from ..core.text import words_of
from ..planner.examples import read_examples
from ..planner.models import open_model, revision_of
from ..planner.planner import Planner
from ..planner.prompt_file import load_prompt
from ..planner.scoring.protocol import Scorer
from .arena import Arena
from .cases import Case
from .configuration import Configuration, TrialSettings
from .reference_plans import shortest_length
from .remembering import Remembering
from .results import Key, Results, Row
from .side_by_side import side_by_side
from .trial import run_trial


@dataclass(frozen=True)
class Trial:
    configuration: Configuration
    case: Case
    seed: int

    @property
    def key(self) -> Key:
        return digest(self.configuration.provenance), self.case.id, self.seed


def open_remembering(model: str, device: str, precision: str) -> Remembering:
    return Remembering(open_model(model, device, precision))


class Sweep:
    def __init__(
        self,
        arena: Arena,
        cases: Sequence[Case],
        models: Sequence[str],
        prompts: Sequence[str],
        settings: Sequence[TrialSettings],
        example_files: Sequence[Path] = (),
        seeds: int = 1,
    ) -> None:
        self.arena, world = arena, arena.world
        self._prompts = {name: load_prompt(name) for name in prompts}
        self._examples = read_examples([*world.examples, *example_files], world.skills, world.scene_of)
        shared = {
            "affordant": version("affordant"),
            "world": world.name,
            "library_hash": arena.library_hash,
            "examples": len(self._examples),
            "examples_hash": digest(self._examples),
        }
        revisions = {model: revision_of(model) for model in models}
        hashes = {name: digest(prompt) for name, prompt in self._prompts.items()}
        configurations = [
            Configuration(
                model,
                prompt,
                each,
                shared
                | {"model_revision": revisions[model], "prompt_hash": hashes[prompt], "settings": each.model_dump()},
            )
            for model, prompt, each in product(models, prompts, settings)
        ]
        distinct = {digest(each.provenance): each for each in configurations}.values()
        # A case's seeds are apart, since trials that run side by side cannot use each other's answers.
        self.trials = [Trial(each, case, seed) for each, seed, case in product(distinct, range(seeds), cases)]
        self._shortest: dict[str, int | None] = {}

    def pending(self, results: Results) -> list[Trial]:
        return [trial for trial in self.trials if not results.has(trial.key, trial.case.fingerprint)]

    def run(self, results: Results, device: str = "auto", jobs: int | None = None) -> Iterator[Row]:
        """Runs what `results` lacks, `jobs` at a time, and yields each line once it is stored."""
        by_model = groupby(
            self.pending(results), lambda trial: (trial.configuration.model, trial.configuration.settings.precision)
        )
        for (model, precision), trials in by_model:
            for row in self._run_with(open_remembering(model, device, precision), list(trials), jobs):
                results.add(row)
                yield row
            gc.collect()  # One model leaves memory before the next comes in.

    def _run_with(self, scorer: Remembering, trials: list[Trial], jobs: int | None) -> Iterator[Row]:
        for configuration, own in groupby(trials, lambda trial: trial.configuration):
            planner, row = self.prepare(configuration, scorer)
            yield from side_by_side(row, list(own), planner, jobs)

    def prepare(
        self, configuration: Configuration, scorer: Remembering
    ) -> tuple[Planner, Callable[[Planner, Trial], Row]]:
        """A configuration's planner, and what runs one of its trials."""
        prompt, skills = self._prompts[configuration.prompt], self.arena.world.skills
        planner = Planner(cast(Scorer, scorer), prompt, skills, configuration.settings, self._examples)
        examples = (*prompt.examples, *prompt.pool, *prompt.filed, *self._examples)
        return planner, partial(self._row, {tuple(words_of(example.request)) for example in examples})

    def _row(self, shown: set[tuple[str, ...]], planner: Planner, trial: Trial) -> Row:
        case, configuration = trial.case, trial.configuration
        return {
            "id": case.id,
            "configuration": configuration.label,
            "seed": trial.seed,
            "family": case.family,
            "trajectory": case.trajectory,
            "instruction": case.instruction,
            "expect": list(case.expect),
            "among_examples": tuple(words_of(case.instruction)) in shown,
            "shortest": self._shortest_length(case),
            **run_trial(self.arena, planner, case, configuration.settings, trial.seed),
            "provenance": {"model": configuration.model, "prompt": configuration.prompt, **configuration.provenance},
            "configuration_hash": trial.key[0],
            "case_hash": case.fingerprint,
        }

    def _shortest_length(self, case: Case) -> int | None:
        if case.possible and case.id not in self._shortest:
            world, goal = self.arena.world, case.record.get("goal")
            ways_on = (lambda _: range(len(world.skills))) if goal is None else world.ways_on(goal, case.start)
            self._shortest[case.id] = shortest_length(world, case.start, case.goal_holds, ways_on)
        return self._shortest.get(case.id)
