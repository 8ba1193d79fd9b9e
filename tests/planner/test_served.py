"""Models that run elsewhere."""

import base64
import io
import json
import math
import os
import socket
import subprocess
import sys
import traceback
from pathlib import Path

import numpy as np
import pytest
from affordant.client import Controller, PlannerClient, SimpleHardware
from affordant.core.errors import AffordantError
from affordant.core.features import ACTION, STATE
from affordant.planner.models import KEY_VARIABLE, open_chat, open_model
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.planner.scoring.chat import NONE, ChatScorer
from affordant.planner.settings import Settings
from affordant.services.server import serving
from affordant.services.symbolic_robot import SymbolicRobot
from affordant.skills.library import Library
from affordant.worlds.registry import load_world
from affordant.worlds.tabletop.scene import Scene
from langchain_core.language_models import FakeListChatModel
from model_server import chatting, model_server
from PIL import Image
from rigs import eventually, free_port
from toy_data import CAMERA, dot, dot_library


def planned(scorer, request, start=None, **changes):
    """On the tabletop's own rules, with the prompt's fixed examples alone."""
    world, prompt = load_world("tabletop"), load_prompt("tabletop").model_copy(update={"pool": [], "filed": []})
    robot = SymbolicRobot(world, start or Scene())
    *_, result = Planner(scorer, prompt.model_copy(update=changes), world.skills).task(robot, request).events()
    return result


def test_served_log_probabilities_give_the_local_scores_and_plan(scorer):
    def answer(path, body, _):
        with scorer._lock:
            context = scorer.model.tokens.encode(body["prompt"])
            top = scorer._closest_cache(context).following(context, [])[-1].log_softmax(-1).topk(body["logprobs"])
        tokens = [scorer.model.tokenizer.decode(each) for each in top.indices.tolist()]
        return 200, {"text": "", "logprobs": {"top_logprobs": [dict(zip(tokens, top.values.tolist(), strict=True))]}}

    prompt, options = "It was cold, so she closed the", [" window.", " door behind her.", " door.", " xylophone."]
    with model_server(answer) as name:
        served = open_model(name)
        found = served.shortlist(prompt, options, math.inf)
        assert [found[0], found[1], found[2]] == pytest.approx(scorer.score(prompt, options[:3]), abs=0.01)
        assert found[3] < -20
        assert list(served.shortlist(prompt, options, 0, [1e-3, 1e3, 1e-3, 1])) == [1]
        result = planned(served, "open the drawer")
    assert (result.steps, result.scored_by) == (("unlock the drawer", "open the drawer"), "served log-probabilities")


@pytest.fixture
def transformers_server(small_model):
    command = [
        Path(sys.executable).parent / "transformers",
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        str(port := free_port()),
    ]
    with subprocess.Popen(
        [*command, "--device", "cpu", "--dtype", "float32"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            eventually(lambda: process.poll() is None and socket.socket().connect_ex(("127.0.0.1", port)) == 0, 120)
            yield f"{small_model}@http://127.0.0.1:{port}"
        finally:
            process.kill()


def test_a_real_server_without_log_probabilities_plans_by_choice(transformers_server):
    shown = load_prompt("tabletop").examples[:3]
    result = planned(open_model(transformers_server), "open the drawer", examples=shown)
    assert (result.steps, result.scored_by) == (("unlock the drawer", "open the drawer"), "constrained choice")


@pytest.mark.skipif("SERVED_MODEL" not in os.environ, reason="needs SERVED_MODEL, the URL of llama.cpp or vLLM")
def test_a_real_server_with_log_probabilities():
    result = planned(open_model(os.environ["SERVED_MODEL"]), "open the drawer")
    assert (result.steps, result.scored_by) == (("unlock the drawer", "open the drawer"), "served log-probabilities")


def test_only_affordable_skills_can_be_chosen_and_a_blocked_wish_is_named():
    offered = []

    def reply(body):
        offered.append(body["response_format"]["json_schema"]["schema"]["properties"]["next"]["enum"])
        return json.dumps({"next": next((each for each in offered[-1] if "open the drawer" in each), NONE)})

    world, prompt = load_world("tabletop"), load_prompt("tabletop").model_copy(update={"pool": [], "filed": []})
    with chatting(reply) as name:
        planner = Planner(open_model(name), prompt, world.skills, Settings(longest_chain=0))
        *_, result = planner.task(SymbolicRobot(world, Scene()), "open the drawer").events()
    assert {"blocked: open the drawer", "open the window", NONE} <= {*offered[-1]}
    assert "open the drawer" not in offered[-1]
    assert (result.outcome, result.steps) == ("failed", ()) and "open the drawer" in result.message


@pytest.mark.parametrize(
    ("replies", "outcome", "steps"),
    [
        (['```json\n{"next": "Open the window"}\n```', "done"], "done", ("open the window",)),
        (['{"next": "open the window"}', '{"next": "open the fridge"}'], "declined", ()),
        (["I would open the window, or the drawer."], "declined", ()),
    ],
)
def test_any_chat_model_plans_and_what_is_no_option_moves_nothing(replies, outcome, steps):
    result = planned(ChatScorer(FakeListChatModel(responses=replies)), "let some air in")
    assert (result.outcome, result.steps) == (outcome, steps)


def test_a_chats_log_probabilities_are_shared_among_the_options():
    def token(text, chance=1.0, **others):
        top = [{"token": f" {word}", "logprob": math.log(each)} for word, each in others.items()]
        return {"token": text, "logprob": math.log(chance), "top_logprobs": top}

    tokens = [token('{"next":'), token(' "open'), token(" the"), token(" door", 0.6, box=0.3, sky=0.1), token('"}')]
    message = {"role": "assistant", "content": "".join(each["token"] for each in tokens)}
    with chatting(lambda _: {"message": message, "logprobs": {"content": tokens}}) as name:
        scores = (served := open_model(name)).shortlist("", [" open the door,", " open the box,", " done"], 10)
    assert np.exp(list(scores.values())) == pytest.approx([2 / 3, 1 / 3])
    assert served.scored_by == "chat log-probabilities"


def test_a_refusal_declines_and_a_busy_server_is_tried_again_and_no_key_leaks(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-openai")
    monkeypatch.setenv(KEY_VARIABLE, "own-secret")
    statuses, proofs = [503, 429, 200, 401], []

    def answer(path, body, headers):
        proofs.append(str(headers))
        if (status := statuses[min(len(proofs), 4) - 1]) == 200:
            return 200, {"message": {"role": "assistant", "content": None, "refusal": "Not that."}}
        return status, {"message": f"I dislike {headers['Authorization']}"}

    with model_server(answer) as name:
        refused, broken = (planned(open_chat(name), "open the window") for _ in range(2))
        with pytest.raises(AffordantError, match="401") as caught:
            open_model(name)
    assert refused.outcome == "declined" and "Not that." in refused.message
    assert broken.outcome == "failed" and "I dislike Bearer [key]" in broken.message
    assert "own-secret" not in "".join(traceback.format_exception(caught.value)[-1:]) and not caught.value.__cause__
    assert all("own-secret" in each and "meant-for-openai" not in each for each in proofs)
    with pytest.raises(AffordantError, match="takes no password") as caught:
        open_model("model@http://user:hidden@127.0.0.1:1/v1")
    assert "hidden" not in str(caught.value)


def test_a_vision_model_puts_the_cameras_scene_in_words(tmp_path):
    def reply(body):
        url = body["messages"][0]["content"][0]["image_url"]["url"]
        picture = np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))))
        return f"The dot is\nat {picture[16, :, 1].argmin() // 8}."

    folder = dot_library(tmp_path)
    channels, chooser = {STATE: ["noise"], ACTION: ["aim"]}, ChatScorer(FakeListChatModel(responses=[NONE]))
    robot = SimpleHardware(lambda: {STATE: np.zeros(1), CAMERA: dot(1)}, print, 10, channels, "delta")
    with (
        chatting(reply) as name,
        serving(
            lambda: Library.load(folder),
            lambda _, skills: Planner(chooser, load_prompt("general"), skills),
            describe=open_chat(name).describe,
        ) as server,
        Controller(server.address, "eye", robot),
        PlannerClient(server.address) as planner,
    ):
        assert next(planner.events("eye", "look")).observed.scene == "The dot is at 3."
