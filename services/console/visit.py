"""One open page. It sends calls as JSON, and asks for the next view only when it has drawn the last."""

import base64
import json
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection

from ...client import PlannerClient, SkillClient
from ...client.connection import as_fields
from ...client.planner import Events, event_fields
from ...core.errors import AffordantError, unknown
from ...core.requests import check_request
from ...core.validation import validated
from ..logs import log

_MOST_CALLS = 16


class _Call(BaseModel, extra="forbid"):
    id: int
    do: str
    robot: str = ""
    request: str = ""
    plan_only: bool = False
    task: str = ""
    answer: str | bool = ""
    run: int = Field(default=0, ge=0, lt=2**32)
    good: bool = False


class Visit:
    def __init__(self, connection: ServerConnection, planner: PlannerClient, skills: SkillClient) -> None:
        self._connection, self._planner, self._skills = connection, planner, skills
        self._room = threading.BoundedSemaphore(_MOST_CALLS)
        self._doers: dict[str, Callable[[_Call], Any]] = {
            "skills": lambda _: as_fields(skills.list_skills()),
            "robots": lambda _: list(map(as_fields, skills.robots())),
            "affordances": lambda call: as_fields(skills.affordances(call.robot)),
            "view": self._view,
            "request": self._request,
            "answer": lambda call: self._relay(call, planner.answer_events(call.robot, call.task, call.answer)),
            "stop": self._stop,
            "release": lambda call: skills.release(call.robot),
            "runs": lambda call: list(map(as_fields, planner.runs(call.run))),
            "replay": self._replay,
            "mark": lambda call: planner.mark_run(call.run, call.good),
            "delete": lambda call: planner.delete_run(call.run),
        }

    def converse(self) -> None:
        """Each call has a thread, so a stop waits for nothing."""
        with suppress(ConnectionClosed):
            for message in self._connection:
                try:
                    call = validated(_Call, json.loads(message))
                except AffordantError, ValueError, RecursionError:
                    return self._connection.close(1003, "that is no call")
                if call.do == "stop" or self._room.acquire(blocking=False):
                    threading.Thread(target=self._answer, args=(call,), daemon=True).start()
                else:
                    self._send(call, error="too many calls are waiting")

    def _answer(self, call: _Call) -> None:
        try:
            if call.do not in self._doers:
                raise unknown("call", call.do, self._doers)
            self._send(call, reply=self._doers[call.do](call))
        except AffordantError as error:
            self._send(call, error=str(error))
        except Exception as error:
            log("failed", logging.ERROR, error, call=call.do)
            self._send(call, error="the console failed")
        finally:
            if call.do != "stop":
                self._room.release()

    def _send(self, call: _Call, **content: Any) -> None:
        with suppress(ConnectionClosed):
            self._connection.send(json.dumps({"id": call.id, **content}))

    def _view(self, call: _Call) -> dict[str, Any]:
        view = self._skills.view(call.robot)
        pictures = {each.name: base64.b64encode(each.data).decode() for each in view.pictures}
        return {"state": list(view.state), "pictures": pictures, "library_hash": view.library_hash}

    def _request(self, call: _Call) -> None:
        check_request(call.request)
        events = self._planner.events(
            call.robot, call.request, can_ask=True, plan_only=call.plan_only, task_id=call.task
        )
        self._relay(call, events)

    def _relay(self, call: _Call, events: Events) -> None:
        for event in events:
            self._send(call, event=event_fields(event))

    def _stop(self, call: _Call) -> dict[str, Any]:
        """Latched, whoever owns the robot. The task is cancelled too, or it would first finish thinking."""
        reply = self._skills.stop(call.robot)
        with suppress(AffordantError):
            self._planner.cancel(call.robot)
        return as_fields(reply)

    def _replay(self, call: _Call) -> dict[str, Any]:
        run = self._planner.past_run(call.run)
        moments = [
            {
                "seconds": each.seconds,
                **(event_fields(each.event) if each.HasField("event") else {"state": list(each.state)}),
            }
            for each in run.moments
        ]
        return {"channels": list(run.state_channels), "moments": moments}
