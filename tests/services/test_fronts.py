"""Memory, LangChain and the console, on one server with a real model and real MuJoCo."""

import asyncio
import json
import os
import shutil
import socket
import sqlite3
from contextlib import closing

import langchain_agent
import langchain_planner
import numpy as np
import pytest
from affordant.cli.main import app
from affordant.client import Controller, PlannerClient, SimpleHardware, SkillClient
from affordant.client.planner import outcome_name
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, STATE
from affordant.planner.examples import read_examples
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services import memory
from affordant.services.console import serving_console
from affordant.services.endpoint import Endpoint
from affordant.services.langchain import planner_runnable, robot_tools
from affordant.services.runs import Runs
from affordant.services.server import serving
from affordant.services.web import WebPort
from affordant.skills.library import Library
from affordant.worlds.tabletop.scene import Scene
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from playwright.sync_api import expect, sync_playwright
from rigs import ENDLESS, Arm, Gate, Statue, assert_holds_still, eventually, moves, refused
from toy_data import CAMERA, dot, dot_library
from typer.testing import CliRunner
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_socket


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return Runs(tmp_path_factory.mktemp("memory") / "runs.sqlite")


@pytest.fixture(scope="module")
def server(library, quick_scorer, runs):
    with serving(
        lambda: library, lambda name, skills: Planner(quick_scorer, load_prompt(name), skills), runs=runs
    ) as server:
        yield server


class TestMemory:
    def test_a_follow_up_refers_to_the_same_robots_last_task_for_a_while(self, planner, connect, monkeypatch):
        arm, other = (connect(Arm(Scene(window="open")), lockstep=True) for _ in range(2))
        planner.run(arm.name, "open the drawer")
        for robot, alone in ((other, False), (arm, True)):
            assert outcome_name(planner.run(robot.name, "now close it again", standalone=alone)) == "needs_answer"
        monkeypatch.setattr(memory, "FOLLOW_UP_SECONDS", 0)
        assert planner.run(arm.name, "now close it again").steps == ["close the drawer"]
        assert "drawer" in planner.runs()[0].planned.understood_as
        assert outcome_name(planner.run(arm.name, "now open it again")) == "needs_answer"

    def test_a_good_run_is_an_example_until_it_is_deleted(
        self, planner, connect, runs, quick_scorer, monkeypatch, tmp_path
    ):
        def command(*words):
            return (
                CliRunner().invoke(app, ["runs", *map(str, words), "--runs", runs.path], catch_exceptions=False).stdout
            )

        def is_shown():
            reading.calls.clear()
            planner.run(arm.name, "open the window, mate", plan_only=True, standalone=True)
            return f"{request}\nCommands: open the window, done" in reading.calls[0][0]

        arm, request = connect(Arm(), lockstep=True), "Open the window, matey"
        planner.run(arm.name, request)
        run = planner.past_run(planner.runs()[0].id)
        assert (run.library, run.result.scored_by) == ("tabletop", "exact scores")
        slides = [each.state[list(run.state_channels).index("window.x")] for each in run.moments if each.state]
        assert slides[-1] - slides[0] > 0.15

        monkeypatch.setattr(quick_scorer, "shortlist", reading := Gate(quick_scorer.shortlist))
        assert not is_shown()
        command("good", run.id)
        assert is_shown()
        assert f"{run.id}*" in command("list") and "succeeded" in command("show", run.id)
        command("export", tmp_path / "all.jsonl")
        assert [(each.request, each.steps) for each in read_examples([tmp_path / "all.jsonl"])] == [
            (request, ["open the window"])
        ]
        with pytest.raises(AffordantError, match="there is no run 9999"):
            command("delete", run.id, 9999)
        command("delete", run.id)
        assert not is_shown()
        assert b"matey" not in runs.path.read_bytes() and runs.path.stat().st_mode & 0o077 == 0
        with refused("NOT_FOUND", "no run"):
            planner.past_run(run.id)

    def test_only_a_run_that_is_done_can_be_good(self, planner, connect):
        planner.run(connect(Arm()).name, "Make me a coffee")
        with refused("INVALID_ARGUMENT", "ended as declined"):
            planner.mark_run(planner.runs()[0].id)

    @pytest.mark.parametrize(
        ("change", "cause"), [("user_version = 2", "has format 2"), ("application_id = 0", "another program's")]
    )
    def test_a_file_that_is_not_ours_is_left_alone(self, tmp_path, change, cause):
        with closing(sqlite3.connect(path := Runs(tmp_path / "runs").path)) as database:
            database.execute(f"PRAGMA {change}")
        before = path.read_bytes()
        with pytest.raises(AffordantError, match=cause):
            Runs(path)
        assert path.read_bytes() == before


class Scripted(GenericFakeChatModel):
    def bind_tools(self, tools, **_):
        return self


class TestLangChain:
    def test_the_chain_example(self, server, capsys):
        langchain_planner.main(server.address)
        assert capsys.readouterr().out == "running: unlock the drawer\nrunning: open the drawer\ndone\n"

    def test_the_agent_example_is_held_to_the_affordances(self, server, capsys):
        skills = ("open the fridge", "open the drawer", "unlock the drawer", "open the drawer", "Open the drawer")
        calls = [("look", {}), *(("run_skill", {"skill": each}) for each in skills)]
        replies = [AIMessage("", tool_calls=[{"name": name, "args": given, "id": name}]) for name, given in calls]
        langchain_agent.main(Scripted(messages=iter([*replies, "Done."])), server.address)
        shown = capsys.readouterr().out
        look, *answers = (json.loads(line) for line in shown.splitlines() if line.startswith("{"))
        assert "unknown skill 'open the fridge'" in shown
        assert [each["outcome"][:7] for each in answers] == ["refused", "succeed", "succeed", "already"]
        assert look["skills"]["open the drawer"]["can"] < 0.5 < answers[1]["skills"]["open the drawer"]["can"]

    def test_a_second_skill_at_the_same_time_is_refused(self, skills, connect, background):
        arm = connect(Arm(pause_at=5), lockstep=True)
        _, run_skill = robot_tools(skills, arm.name)
        first = background(run_skill.invoke, "open the window")
        assert arm.paused.wait(30)
        assert "is owned by" in run_skill.invoke("unlock the drawer")
        arm.resume.set()
        assert first.result()["outcome"] == "succeeded" and arm.scene == Scene(window="open")

    @pytest.mark.parametrize("awaited", [False, True])
    def test_leaving_the_stream_stops_the_robot(self, planner, skills, connect, awaited):
        runnable = planner_runnable(planner, (robot := connect(Statue())).name)

        async def leave():
            task = asyncio.create_task(runnable.ainvoke(ENDLESS))
            await asyncio.to_thread(eventually, lambda: moves(robot))
            task.cancel()

        if awaited:
            asyncio.run(leave())
        else:
            for event in runnable.stream(ENDLESS):
                if event["event"] == "started" and eventually(lambda: moves(robot)):
                    break
        eventually(lambda: not skills.robots()[-1].moving)
        assert moves(robot) < 100
        assert_holds_still(robot)


@pytest.fixture(scope="module")
def console(server):
    port = WebPort(Endpoint(), "--port")
    with closing(port), serving_console(port, lambda: (PlannerClient(server.address), SkillClient(server.address))):
        yield port.url("http")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as driver:
        # Nothing but the console may be looked up.
        options = {"args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]}
        yield driver.chromium.launch(executable_path=chromium, chromium_sandbox=os.getuid() != 0, **options)


@pytest.fixture
def visit(browser, console):
    complaints, context = [], browser.new_context(viewport={"width": 360, "height": 740})
    expect.set_options(timeout=60_000)

    def visit(robot):
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(console)
        page.get_by_label("Robot", exact=True).select_option(robot.name)
        expect(page.get_by_role("status")).to_have_text("Idle")
        return page

    yield visit
    context.close()
    assert complaints == []


def send(page, request):
    page.get_by_role("textbox", name="Request").fill(request)
    page.keyboard.press("Enter")


class TestConsole:
    def test_a_question_is_answered_by_keyboard_on_a_phone_and_the_run_replayed(self, visit, connect):
        page = visit(arm := connect(Arm(), lockstep=True))
        expect(page.locator("#skills tr", has_text="open the drawer")).to_contain_text("0.0")
        before = page.locator("canvas").screenshot()
        send(page, "please open it")
        expect(page.locator("#question")).to_be_focused()
        for _ in range(1 + page.locator("#question button").all_inner_texts().index("open the window")):
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#log .done")).to_be_visible()
        assert arm.scene == Scene(window="open")
        assert page.locator("#log th").all_inner_texts()[:4] == ["skill", "say", "can", "product"]
        expect(page.locator("#skills tr", has_text="open the window")).to_contain_text("yes")
        assert page.locator("canvas").screenshot() != before
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 360

        moved, latest = len(arm.actions), page.locator("#runs li").first
        expect(latest.locator(".done")).to_be_visible()
        latest.get_by_text("Replay").press("Enter")
        expect(page.locator("#log .done")).to_be_hidden()
        expect(page.locator("#log .succeeded")).to_be_visible()
        assert len(arm.actions) == moved
        for pressed in ("true", "false"):
            latest.get_by_text("Good").press("Enter")
            expect(latest.get_by_text("Good")).to_have_attribute("aria-pressed", pressed)

    def test_text_stays_text_and_escape_or_closing_the_page_stops_the_robot(self, visit, connect, skills):
        markup = "<img src=x onerror=alert(1)><b>"
        page = visit(robot := connect(Statue(name=markup, describe=lambda: markup)))
        send(page, markup)
        for place in ("#scene", "#log h3", "#runs li:first-child"):
            expect(page.locator(place)).to_contain_text(markup)
        assert page.locator("img, b").count() == 0

        for end in (lambda: page.keyboard.press("Escape"), page.close):
            robot.actions.clear()
            send(page, ENDLESS)
            eventually(lambda: moves(robot))
            end()
            eventually(lambda: not skills.robots()[-1].moving)
            assert moves(robot) < 100
            assert_holds_still(robot)
            if not page.is_closed():
                expect(page.locator("#log .cancelled")).to_be_visible()
                page.get_by_role("button", name="Release").press("Enter")
                expect(page.get_by_role("status")).to_have_text("Idle")

    def test_a_camera_is_shown(self, browser, tmp_path):
        folder, port = dot_library(tmp_path), WebPort(Endpoint(), "--port")
        seen, channels = {STATE: np.zeros(1), CAMERA: dot(1)}, {STATE: ["noise"], ACTION: ["aim"]}
        with (
            serving(lambda: Library.load(folder)) as own,
            Controller(own.address, "eye", SimpleHardware(lambda: seen, print, 10, channels, "delta")),
            serving_console(port, lambda: (PlannerClient(own.address), SkillClient(own.address))),
            browser.new_page() as page,
        ):
            page.goto(port.url("http"))
            expect(page.get_by_alt_text(CAMERA)).to_have_js_property("naturalWidth", 32)

    @pytest.mark.parametrize(
        ("host", "origin"), [("127.0.0.1", "http://other.test"), ("127.0.0.1", "null"), ("other.test", None)]
    )
    def test_other_origins_and_hosts_are_refused(self, console, host, origin):
        port = int(console.rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as link, pytest.raises(InvalidStatus, match="403"):
            open_socket(f"ws://{host}:{port}/socket", sock=link, origin=origin or f"http://{host}:{port}")
