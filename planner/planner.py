"""A language model and a prompt, kept warm for one task after another."""

from collections.abc import Sequence
from functools import partial

from ..core.errors import AffordantError, unknown
from ..core.requests import check_request
from .decision import Settings
from .language import Reading, Scorer
from .prompt import Prompt
from .prompt_file import PromptFile
from .robot import Robot
from .task import Task


class Planner:
    def __init__(
        self, scorer: Scorer, prompt: PromptFile, skills: Sequence[str], settings: Settings | None = None
    ) -> None:
        """`skills` are the names of the skills of the robots that it will plan for."""
        self._scorer, self._skills, self._settings = scorer, list(skills), settings or Settings()
        self._prompt = Prompt(prompt, skills)
        scorer.keep(self._prompt.prefix)

    def task(self, robot: Robot, request: str, permitted: Sequence[str] = ()) -> Task:
        """`permitted` names skills marked `enabling: ask` that may be enabling steps."""
        check_request(request)
        if [skill.name for skill in robot.skills] != self._skills:
            raise AffordantError("the robot's skills are not those that the planner was made for")
        for name in set(permitted) - set(self._skills):
            raise unknown("skill", name, self._skills)
        read = partial(Reading, self._scorer, self._prompt, robot.skills, request)
        return Task(robot, read, {self._skills.index(name) for name in permitted}, self._settings)
