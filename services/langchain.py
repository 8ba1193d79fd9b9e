"""For LangChain: the planner as a Runnable, and a robot as an agent's tools. Both are clients of the servers."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Generator, Iterator, Mapping
from contextlib import closing
from typing import Any

from langchain_core.prompt_values import PromptValue
from langchain_core.runnables import Runnable, RunnableLambda
from langchain_core.tools import BaseTool, ToolException, tool

from ..client import PlannerClient, SkillClient
from ..client.planner import event_fields
from ..core.errors import AffordantError
from ..core.skill_info import SkillFinder
from ..planner.events import Stopped, TaskEnded
from ..planner.motion import Motion
from ..planner.settings import Settings
from .remote_robot import RemoteRobot

Request = str | PromptValue | Mapping[str, Any]
"""The words, or the arguments of `PlannerClient.events` from `request` on."""


def planner_runnable(planner: PlannerClient, robot_id: str) -> Runnable[Request, dict[str, Any]]:
    """`stream` gives each event as a dict, and `invoke` the last one, the result. Leaving early stops the robot."""

    def arguments(given: Request) -> dict[str, Any]:
        given = given.to_string() if isinstance(given, PromptValue) else given
        return {"task_id": uuid.uuid4().hex, **({"request": given} if isinstance(given, str) else given)}

    def events(given: Request) -> Generator[dict[str, Any]]:
        with closing(planner.events(robot_id, **arguments(given))) as stream:
            yield from map(event_fields, stream)

    async def awaited_events(given: Request) -> AsyncIterator[dict[str, Any]]:
        named, event = arguments(given), None
        stream: Iterator[dict[str, Any]] = events(named)
        try:
            while following := await asyncio.to_thread(next, stream, None):
                yield (event := following)
        finally:
            if not event or event["event"] != "result":  # A thread that waits for an event cannot be interrupted.
                planner.cancel(robot_id, named["task_id"])

    return RunnableLambda(events, awaited_events, name="affordant")


def robot_tools(skills: SkillClient, robot_id: str) -> list[BaseTool]:
    """`look` and `run_skill`. Each skill claims the robot, so the server refuses a second at the same time."""

    @tool
    def look() -> dict[str, Any]:
        """See the robot's scene and its skills. `can` is a skill's chance of success if it started now, and `achieved`
        says that its aim holds already. Nothing moves."""
        try:
            motion = Motion(RemoteRobot(skills, robot_id, None))
            motion.observe()
        except AffordantError as error:
            raise ToolException(str(error)) from error
        return _situation(motion)

    @tool
    def run_skill(skill: str) -> dict[str, Any]:
        """Have the robot run one skill, by its exact name from `look`, and wait for its end. Call it once at a time. A
        skill with a low `can` is refused: first run one that makes it possible. The answer has the new scene."""
        try:
            with skills.claim(robot_id, "a LangChain agent's other call") as claim:
                motion = Motion(RemoteRobot(skills, robot_id, claim))
                return {"outcome": _attempt(motion, skill), **_situation(motion)}
        except (AffordantError, TaskEnded) as error:
            raise ToolException(str(error)) from error

    look.handle_tool_error = run_skill.handle_tool_error = True
    return [look, run_skill]


def _attempt(motion: Motion, name: str) -> str:
    skill = SkillFinder(info.texts for info in motion.robot.skills).place(name)
    motion.observe()
    if not motion.state.holds(skill):
        list(motion.get_ready())
    if motion.state.holds(skill):
        return "already achieved"
    if motion.state.can[skill] < Settings().threshold:
        return "refused, as it cannot succeed now"
    ending, *_ = (event for event in motion.run(skill) if isinstance(event, Stopped))
    return "unverified" if ending.judged_by == "nothing" else "succeeded" if ending.succeeded else "failed"


def _situation(motion: Motion) -> dict[str, Any]:
    state = motion.state
    skills = {
        info.name: {
            "can": "unknown" if info.affordance == "none" else round(float(state.can[index]), 2),
            "achieved": state.holds(index) if info.detector else "unknown",
        }
        for index, info in enumerate(motion.robot.skills)
    }
    return {"scene": motion.view.scene, "skills": skills}
