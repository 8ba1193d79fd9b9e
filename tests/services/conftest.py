from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from affordant.client import Controller, PlannerClient, SkillClient
from affordant.services.server import serving
from affordant.skills.library import Library
from rigs import Gate


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def background():
    """Runs a call in a thread, and returns its future."""
    pool = ThreadPoolExecutor(128)
    yield pool.submit
    pool.shutdown(wait=False)


@pytest.fixture
def folder():
    """The library's, if not the shipped one."""


@pytest.fixture
def server(library, folder):
    with serving(lambda: Library.load(folder) if folder else library) as server:
        yield server


@pytest.fixture
def skills(server):
    with SkillClient(server.address) as client:
        yield client


@pytest.fixture
def planner(server):
    with PlannerClient(server.address) as client:
        yield client


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def connect(robot, address=server.address, **options):
            robot.controller = stack.enter_context(Controller(address, robot.name, robot, **options))
            if hasattr(robot, "resume"):
                stack.callback(robot.resume.set)
            return robot

        yield connect


@pytest.fixture
def thinking(library, server, monkeypatch):
    monkeypatch.setattr(library, "think", gate := Gate(library.think))
    return gate
