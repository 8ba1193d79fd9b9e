"""How soon the console shows an event, and how much a page that watches slows a run. Needs Chromium."""

import os
import shutil
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import numpy as np
import typer
from affordant.cli.loading import PlannerOptions, local_server
from affordant.cli.process import stay_responsive
from affordant.client import Controller, PlannerClient, SkillClient
from affordant.services.console import serving_console
from affordant.services.endpoint import Endpoint
from affordant.services.memory import Trace
from affordant.services.web import WebPort
from affordant.worlds.paced import Paced
from affordant.worlds.tabletop.simulator import Tabletop
from playwright.sync_api import expect, sync_playwright

# Each event but the first adds to the log in one call. The frame after that is when it shows.
_STOPWATCH = """() => {
  const log = document.getElementById("log"), append = log.append.bind(log);
  window.shown = [];
  log.append = (...parts) => (append(...parts), requestAnimationFrame(() => shown.push(Date.now() / 1000)));
}"""
_REQUESTS = ("open the window", "close the window")


def main(model: str = "HuggingFaceTB/SmolLM2-360M-Instruct", turns: int = 4, paced: bool = True) -> None:
    """Without --paced, the simulator runs flat out, and competes with the browser for the cores."""
    made, add = [], Trace.add
    Trace.add = lambda *given: (made.append(time.time()), add(*given))
    with ExitStack() as stack:
        runs = Path(stack.enter_context(tempfile.TemporaryDirectory()), "runs")
        address = stack.enter_context(local_server(PlannerOptions(model, runs=runs), None, "cpu")).address
        stack.enter_context(Controller(address, "arm", Paced(Tabletop()) if paced else Tabletop(), lockstep=True))
        port, planner = stack.enter_context(closing(WebPort(Endpoint(), ""))), PlannerClient(address)
        stack.enter_context(serving_console(port, lambda: (PlannerClient(address), SkillClient(address))))
        stay_responsive()
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.getuid() != 0,
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )

        def timed() -> float:
            began = time.perf_counter()
            for request in _REQUESTS:
                planner.run("arm", request)
            return time.perf_counter() - began

        ratios, delays, _ = [], [], timed()
        for _ in range(turns):
            alone, page = timed(), browser.new_page()
            page.goto(port.url("http"))
            expect(page.get_by_role("status")).to_have_text("Idle")
            ratios.append(timed() / alone)
            page.evaluate(_STOPWATCH)
            made.clear()
            for request in _REQUESTS:
                page.fill("#request", request)
                page.keyboard.press("Enter")
                page.wait_for_selector("#log .result")
            page.wait_for_timeout(200)
            delays += list(1000 * (np.array(page.evaluate("() => shown")) - made))
            page.close()
    print(f"{len(delays)} events: a median of {median(delays):.0f} ms, and at most {max(delays):.0f}")
    print(f"watched, a run takes {median(ratios):.2f} times as long ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    typer.run(main)
