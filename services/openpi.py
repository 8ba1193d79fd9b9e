"""openpi's WebSocket protocol, in front of `Predict`: an observation in, a chunk out. `prompt` names the skill."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

import msgpack
import numpy as np
from affordant.v1.skills_pb2 import DescribeSkillResponse
from websockets.sync.server import ServerConnection

from ..client import SkillClient
from ..client.connection import MESSAGE_BYTES
from ..core.errors import AffordantError, one_line
from ..core.features import Observation
from ..core.skill_info import SkillFinder
from .logs import log
from .web import WebPort


def serving_openpi(port: WebPort, skills: SkillClient) -> AbstractContextManager[None]:
    return port.serving(lambda connection: _Caller(skills).converse(connection), max_size=MESSAGE_BYTES)


class _Caller:
    def __init__(self, skills: SkillClient) -> None:
        self._skills, self._prompt = skills, ""
        self._described: DescribeSkillResponse | None = None

    def converse(self, connection: ServerConnection) -> None:
        listing = self._skills.list_skills()
        connection.send(_packed({"library": listing.library, "skills": [each.texts[0] for each in listing.skills]}))
        for message in connection:
            try:
                reply = _packed(self._infer(_unpacked(message)))
            except AffordantError as error:
                reply, self._described = str(error), None  # The client raises any text. The library may have changed.
            except Exception as error:
                log("failed", logging.ERROR, error, method="openpi")
                reply = "the server failed; its log has the cause"
            connection.send(reply)

    def _infer(self, given: dict[str, Any]) -> dict[str, Any]:
        began = time.perf_counter()
        if not isinstance(prompt := given.get("prompt"), str):
            raise AffordantError("give `prompt`, the text of a skill")
        if self._described is None or prompt != self._prompt:
            self._prompt, self._described = prompt, self._skills.describe(self._skill_named(prompt))
        skill, previous = self._described, given.get("previous_action")
        previous = None if previous is None else _numbers("previous_action", previous).ravel()
        predicted = self._skills.predict(skill.skill.texts[0], _history(given, skill), previous)
        timing = {"infer_ms": 1000 * (time.perf_counter() - began)}
        return {"actions": predicted.actions, "finished": predicted.finished, "server_timing": timing}

    def _skill_named(self, prompt: str) -> str:
        skills = self._skills.list_skills().skills
        return skills[SkillFinder(skill.texts for skill in skills).place(prompt)].texts[0]


def _history(given: Mapping[str, Any], skill: DescribeSkillResponse) -> list[Observation]:
    """A feature may have one more dimension in front, for its latest steps."""
    named, features = list(_flattened(given)), {}
    for feature in skill.features:
        shape, wanted = tuple(feature.shape), _short(feature.name)
        if len(found := [value for name, value in named if _short(name) == wanted]) != 1:
            keys = ", ".join(name[:80] for name, _ in named[:24])
            raise AffordantError(f"give {feature.name} once, under that name or as {wanted!r}; the keys are: {keys}")
        array = _numbers(feature.name, found[0])
        if len(shape) == 3 and array.shape[-3:] != shape and array.shape[-3:] == (shape[2], *shape[:2]):
            array = np.moveaxis(array, -3, -1)
        if array.shape[-len(shape) :] != shape or array.ndim > len(shape) + 1 or not array.size:
            raise AffordantError(f"{feature.name} has shape {array.shape}; the library needs {shape}")
        features[feature.name] = array.reshape(-1, *shape)[-skill.history :]
    steps = range(-max(map(len, features.values())), 0)
    return [{name: rows[max(step, -len(rows))] for name, rows in features.items()} for step in steps]


def _flattened(given: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in given.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _short(name: str) -> str:
    return name.replace("/", ".").removeprefix("observation.").removeprefix("images.")


def _numbers(name: str, value: Any) -> np.ndarray:
    try:
        return value if isinstance(value, np.ndarray) and value.dtype == np.uint8 else np.asarray(value, np.float32)
    except (ValueError, TypeError) as error:
        raise AffordantError(f"{name} is not an array of numbers") from error


def _unpacked(message: str | bytes) -> dict[str, Any]:
    def revive(fields: dict[Any, Any]) -> Any:
        if b"__ndarray__" in fields:  # `frombuffer` refuses a dtype of objects.
            return np.frombuffer(fields[b"data"], np.dtype(fields[b"dtype"])).reshape(fields[b"shape"])
        return fields[b"data"] if b"__npgeneric__" in fields else fields

    try:
        content = msgpack.unpackb(message, object_hook=revive)
    except (ValueError, TypeError, KeyError) as error:
        raise AffordantError(f"the message is not openpi's msgpack: {one_line(error)}") from error
    if not isinstance(content, dict):
        raise AffordantError("the message must be a dict")
    return content


def _packed(content: Mapping[str, Any]) -> Any:
    def spelled(array: np.ndarray) -> dict[bytes, Any]:
        return {b"__ndarray__": True, b"data": array.tobytes(), b"dtype": array.dtype.str, b"shape": array.shape}

    return msgpack.packb(content, default=spelled)
