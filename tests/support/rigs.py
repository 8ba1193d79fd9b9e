"""Robots, libraries and waits for the tests of services and clients."""

import shutil
import socket
import threading
import time
import uuid
from contextlib import contextmanager
from functools import cache

import grpc
import numpy as np
import pytest
import yaml
from affordant.client import Refusal
from affordant.skills.library import SHIPPED
from affordant.worlds.tabletop.scene import CHANNELS
from affordant.worlds.tabletop.simulator import Tabletop

ENDLESS = "put the cube by the window"
"""A `Statue` never gets it done, so it runs for 160 steps: 8 s against the clock."""


class Arm(Tabletop):
    """Keeps its actions, and can be made to wait at one of them."""

    def __init__(self, start=None, pause_at=None, seed=0):
        super().__init__(start, seed)
        self.name, self.actions, self.pause_at = uuid.uuid4().hex, [], pause_at
        self.paused, self.resume = threading.Event(), threading.Event()

    def apply(self, action):
        self.actions.append(action)
        if len(self.actions) == self.pause_at:
            self.paused.set()
            self.resume.wait(30)
        super().apply(action)


@cache
def first_sight():
    return Tabletop().observe()


class Statue:
    """Sees the tabletop's start whatever it does, and keeps its actions."""

    channels, action_kind, rate = CHANNELS, "delta", 20

    def __init__(self, **changes):
        self.name, self.actions, self.sight = uuid.uuid4().hex, [], dict(first_sight())
        vars(self).update(changes)

    def observe(self):
        return self.sight

    def apply(self, action):
        self.actions.append(action)

    def describe(self):
        return ""


def moves(robot):
    """The number of its actions that were not holds."""
    return sum(np.any(action) for action in robot.actions)


def assert_holds_still(robot):
    count = len(robot.actions)
    time.sleep(0.3)
    assert len(robot.actions) == count
    assert not np.any(robot.actions[-1])


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


@contextmanager
def refused(code, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        yield
    assert caught.value.code == grpc.StatusCode[code]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


def edit(path, change):
    content = yaml.safe_load(path.read_text())
    change(content)
    path.write_text(yaml.safe_dump(content))


def edited_library(folder, change=lambda _: None):
    copy = shutil.copytree(SHIPPED, folder / "library")
    edit(copy / "library.yaml", change)
    return copy


class Gate:
    """Stands before a function, and while shut keeps its callers waiting."""

    def __init__(self, function):
        self.function, self.open, self.reached, self.calls = function, threading.Event(), threading.Event(), []
        self.open.set()

    def __call__(self, *arguments, **options):
        if not self.open.is_set():
            self.reached.set()
            assert self.open.wait(60)
        self.calls.append(arguments)
        return self.function(*arguments, **options)

    @contextmanager
    def shut(self):
        self.open.clear()
        try:
            yield
        finally:
            self.open.set()
