"""A language model and a prompt, kept warm for one task after another."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..core.errors import AffordantError
from ..core.requests import check_request, check_scene
from ..core.skill_info import SkillFinder, SkillInfo
from ..core.text import folded
from ..prompts import GENERAL
from .baselines import BaselineTask
from .examples import Example, respelled, with_skill_examples
from .follow_ups import FollowUps
from .imagined_robot import ImaginedRobot
from .language import Reader, Reading
from .planned_task import PlannedTask
from .pool import Advice, Pool
from .prompt import Prompt
from .prompt_file import PromptFile, load_prompt
from .ranking import Choice, Ranked, rank
from .robot import Robot
from .say import DONE
from .scoring.protocol import Scorer
from .settings import Settings
from .task import Task


class Planner:
    def __init__(
        self,
        scorer: Scorer,
        prompt: PromptFile,
        skills: Sequence[SkillInfo],
        settings: Settings | None = None,
        examples: Sequence[Example] = (),
    ) -> None:
        """`skills` are those of the robots that it will plan for. `examples` join the prompt's pool."""
        self.settings = settings = settings or Settings()
        self._names = [skill.name for skill in skills]
        self._finder = SkillFinder(skill.texts for skill in skills)
        changes = settings.model_dump(include={"retrieved", "habits"}, exclude_none=True)
        changes |= {name: respelled(getattr(prompt, name), skills) for name in ("examples", "pool", "filed")}
        self._spec = prompt = prompt.model_copy(update=changes)
        self._pool = Pool(prompt, skills, examples)
        if settings.method == "nearest" and not (self._pool.examples and prompt.retrieved):
            raise AffordantError("the method `nearest` needs examples to retrieve")
        if settings.method in ("nearest", "affordances"):
            self.settings = settings = settings.model_copy(update={"reasoning": False})
        shown = prompt.model_copy(
            update={"examples": with_skill_examples(prompt.examples, prompt.skill_examples, skills)}
        )
        self._reader = Reader(scorer, Prompt(shown, self._names, settings, scorer.as_plain_text), skills, settings)
        self._follow_ups = FollowUps(self._reader.texts)
        self._advise("warm up", "")

    @property
    def scorer(self) -> Scorer:
        return self._reader.scorer

    def with_scorer(self, scorer: Scorer) -> Planner:
        """The same prompt and pool, for a scorer of the same model."""
        other = copy.copy(self)
        other._reader = Reader(scorer, self._reader.prompt, self._reader.skills, self.settings)
        return other

    def read(self, request: str, scene: str, earlier: Sequence[str] = (), good: Sequence[Example] = ()) -> Reading:
        advice = self._advise(request, scene, good)
        if not earlier or (full := self._follow_ups.in_full(request, earlier, advice.unclear)) == request:
            return Reading(self._reader, request, scene, advice)
        fuller = self._advise(full, scene, good)
        reading = Reading(self._reader, full, scene, replace(fuller, forbids=fuller.forbids or advice.forbids))
        reading.understood_as = full
        return reading

    def task(
        self,
        robot: Robot,
        request: str,
        permitted: Sequence[str] = (),
        answers: Sequence[str] = (),
        can_ask: bool = False,
        plan_only: bool = False,
        seed: int = 0,
        scene: str = "",
        earlier: Sequence[str] = (),
        good: Sequence[Example] = (),
    ) -> Task:
        """`permitted` names skills marked `enabling: ask` that may be enabling steps. `answers` are the choices taken
        for the questions that this request has ended with so far. `can_ask` says that someone is there to answer, so
        a close call is asked about instead of decided. With `plan_only`, the skills are imagined and nothing
        moves. `seed` breaks a baseline's ties. `scene` takes the place of the robot's own words. The request
        may refer to the `earlier` task's intents, and `good` runs join the examples."""
        check_request(request)
        check_scene(scene)
        if [skill.name for skill in robot.skills] != self._names:
            raise AffordantError("the robot's skills are not those that the planner was made for")
        if plan_only:
            robot = ImaginedRobot(robot)
        read = partial(self.read, request, earlier=earlier, good=good)
        if self.settings.method != "affordant":
            return BaselineTask(robot, read, self.settings, lambda: self._pool.encoder, seed, scene)
        chosen = [DONE if folded(answer) == "done" else self._finder.place(answer) for answer in answers]
        return PlannedTask(robot, read, self.settings, set(map(self._finder.place, permitted)), chosen, can_ask, scene)

    def rank(self, choice: Choice) -> list[Ranked]:
        """Options that are all this robot's skills get its prompt and examples. Others get the general prompt."""
        reader, texts = self._reader, [text for text, _ in choice.options if text != "done"]
        if set(texts) <= set(reader.texts):
            advice = self._pool.advise(choice.request, choice.scene, self._spec.retrieved, habits=False)
            return rank(choice, reader.scorer, reader.prompt, advice.nearest)
        return rank(
            choice, reader.scorer, Prompt(load_prompt(GENERAL), texts, self.settings, reader.scorer.as_plain_text)
        )

    def _advise(self, request: str, scene: str, good: Sequence[Example] = ()) -> Advice:
        habits = self.settings.method == "affordant" and self._spec.habits > 0
        return self._pool.advise(request, scene, self._spec.retrieved, habits, good)
