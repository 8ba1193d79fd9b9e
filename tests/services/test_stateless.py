"""Calls that need no robot, on one server and across replicas."""

import threading
from copy import deepcopy

import grpc
import numpy as np
import pytest
import torch
from affordant.client import SkillClient
from affordant.client.tensors import encode, encode_observation
from affordant.core.errors import AffordantError
from affordant.core.features import STATE, stack
from affordant.services.endpoint import Endpoint
from affordant.services.inference import MOST_WAITING_CALLS
from affordant.services.server import serving
from affordant.skills.checkpoints import save_policy
from affordant.skills.library import Library
from affordant.skills.policies import ActConfig, DiffusionConfig, create_policy
from affordant.v1 import control_pb2 as control
from affordant.v1 import features_pb2 as wire
from affordant.v1 import skills_pb2 as pb
from affordant.worlds.tabletop.scene import CHANNELS, Scene
from grpc_health.v1 import health_pb2, health_pb2_grpc
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rigs import ENDLESS, Arm, Gate, Statue, edit, edited_library, eventually, first_sight, free_port, refused

CAMERA = "observation.images.top"
PICTURE = np.tile(np.arange(64, dtype="u1")[None, :, None], (48, 1, 3))


@pytest.mark.parametrize("name", ["put the cube by the drawer", "open the window"])
def test_a_prediction_equals_the_local_one(library, skills, name):
    arm, skill = Arm(), library.skills[library.index(name)]
    history = [arm.apply(np.ones(5)) or arm.observe() for _ in range(skill.history)]
    noise = torch.randn(1, 8, 5, generator=torch.Generator().manual_seed(3)).numpy()
    (local,) = skill.policy.predict(skill.inputs(stack([stack(history)])), noise)
    served = skills.predict(name, history, seed=3)
    np.testing.assert_array_equal(served.actions[: len(local)], local.clip(-1, 1))
    assert (len(served.actions), served.finished) == (skills.describe(name).chunk_steps, False)


def test_a_controller_can_sequence_skills_itself(skills):
    arm = Arm()
    for name in ("unlock the drawer", "open the drawer"):
        assert skills.affordances(arm.observe()).affordances.can[0 if name.startswith("open") else 3] > 0.9
        terms, history = skills.describe(name), [arm.observe()]
        while not (prediction := skills.predict(name, history[-terms.history :], seed=len(history))).finished:
            history += [arm.apply(action) or arm.observe() for action in prediction.actions[: terms.action_steps]]
            assert len(history) < terms.step_limit
    assert arm.scene == Scene(drawer="open", drawer_lock="unlocked")


def test_a_description_has_shapes_units_rate_and_hash(skills):
    opening, closing, cube = map(skills.describe, ("open the drawer", "close the drawer", ENDLESS))
    state = opening.features[0]
    assert (state.name, list(state.shape), state.units[3], opening.rate) == (STATE, [6], "rad", 20)
    assert (opening.action[0].kind, opening.action[0].high) == (wire.ACTION_KIND_DELTA, 1)
    assert opening.checkpoint_hash == closing.checkpoint_hash != cube.checkpoint_hash


def with_state(**fields):
    """A good observation, but for these fields of its state."""
    message = encode_observation(first_sight())
    for name in fields:
        message.features[0].ClearField(name)
    message.features[0].MergeFrom(wire.Tensor(**fields))
    return message


MALFORMED = [
    (with_state(data=bytes(23)), "has 23 bytes"),
    (with_state(dtype="object"), "unknown dtype"),
    (with_state(shape=[2, 3]), r"has shape \(2, 3\)"),
    (with_state(shape=[2**31] * 1000), "has shape"),
    (with_state(data=np.full(6, np.inf, "f4").tobytes()), "not finite"),
    (with_state(name="other"), f"lacks {STATE}"),
    (with_state(name="observation.environment_state", shape=[12], data=bytes(48)), "twice"),
    (with_state(encoding=wire.ENCODING_JPEG), "must be raw"),
]


@pytest.mark.parametrize(("observation", "cause"), MALFORMED, ids=[cause for _, cause in MALFORMED])
def test_malformed_tensors_get_invalid_argument_on_every_path(skills, observation, cause):
    def control_stream():
        features = [wire.Feature(name=name, channels=names) for name, names in CHANNELS.items()]
        action = [wire.ActionChannel(name=name, kind=wire.ACTION_KIND_DELTA) for name in CHANNELS["action"]]
        asked, over = threading.Event(), threading.Event()

        def requests():
            yield control.ControlRequest(hello=control.Hello(robot_id="raw", features=features, action=action, rate=20))
            asked.wait(30)
            yield control.ControlRequest(report=control.Report(ticket=1, observations=[observation]))
            over.wait(30)

        try:
            for command in skills._stub.Control(requests()):
                assert command.HasField("observe")
                asked.set()
        finally:
            over.set()

    for call in (
        lambda: skills._stub.Predict(pb.PredictRequest(skill=ENDLESS, observations=[observation])),
        lambda: skills._stub.GetAffordances(pb.GetAffordancesRequest(observation=observation)),
        control_stream,
    ):
        with refused("INVALID_ARGUMENT", cause), skills._plain_errors():
            call()


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["float32", "float64", "uint8", "int64", "", "f4"]),
    st.just([6]) | st.lists(st.integers(0, 7), max_size=3),
    st.sampled_from([6, 24, 48]).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_no_tensor_is_a_failure_of_the_server(skills, dtype, shape, data):
    request = pb.PredictRequest(skill=ENDLESS, observations=[with_state(dtype=dtype, shape=shape, data=data)])
    call = skills._stub.Predict.future(request)
    assert call.code().name in ("OK", "INVALID_ARGUMENT", "ABORTED")


def test_mistaken_calls_name_their_cause(skills):
    for code, cause, call in [
        ("NOT_FOUND", "no robot named 'nobody'", lambda: skills.execute("nobody", ENDLESS)),
        ("INVALID_ARGUMENT", "execution_id must be", lambda: skills.execute("nobody", ENDLESS, "")),
        ("INVALID_ARGUMENT", "choose from: open the drawer", lambda: skills.describe("../../policies/cube")),
        ("INVALID_ARGUMENT", "unknown skill", lambda: skills.describe("😀" * 100_000)),
        ("INVALID_ARGUMENT", "12 numbers", lambda: skills.predict_effects([pb.Transition(skill=ENDLESS)])),
        ("INVALID_ARGUMENT", "give from 1 to 1", lambda: skills.predict(ENDLESS, [first_sight()] * 2)),
        ("INVALID_ARGUMENT", "5 finite numbers", lambda: skills.predict(ENDLESS, first_sight(), np.zeros(4))),
        ("RESOURCE_EXHAUSTED", "larger than max", lambda: skills.predict(ENDLESS, {"x": np.zeros(2**26, "u1")})),
    ]:
        with refused(code, cause):
            call()


class TestCameras:
    @pytest.fixture
    def folder(self, tmp_path):
        return edited_library(tmp_path, lambda content: content.update(cameras={CAMERA: [48, 64]}))

    @pytest.mark.parametrize("quality", [None, 95])
    def test_pictures_arrive_raw_or_as_jpeg(self, server, skills, connect, monkeypatch, quality):
        library, robot = server._shelf.get(), Statue()
        monkeypatch.setattr(library, "think", thinking := Gate(library.think))
        robot.sight |= {CAMERA: PICTURE, "unused": np.array(["never sent"])}
        skills.execute(connect(robot, lockstep=True, jpeg_quality=quality).name, "unlock the drawer")
        skills.predict(ENDLESS, first_sight() | {CAMERA: PICTURE}, jpeg_quality=quality)
        for (queries,) in (thinking.calls[0], thinking.calls[-1]):
            np.testing.assert_allclose(queries[0].history[-1][CAMERA], PICTURE, atol=2 if quality else 0)

    @pytest.mark.parametrize("config", [ActConfig, DiffusionConfig])
    def test_a_served_camera_policy_equals_the_local_one(self, skills, connect, folder, config):
        torch.manual_seed(0)
        policy = create_policy(config(inputs={STATE: 5}, cameras=[(CAMERA, 48, 64)], action_size=5)).eval()
        policy.normalizers.of("action").spread.fill_(0.1)
        save_policy(policy, folder / "policies" / "seeing")

        def change(content):
            content["skills"][0].update(policy="seeing", step_limit=8)
            del content["skills"][0]["features"]["observation.environment_state"]

        class Filming(Statue):
            def observe(self):  # One buffer for every frame, as a camera's driver may have.
                self.frame[:] = np.roll(PICTURE, 5 * len(self.actions), axis=1)
                return self.sight | {CAMERA: self.frame}

        def act(actions):
            return [local.apply(action) or deepcopy(local.observe()) for action in actions]

        edit(folder / "library.yaml", change)
        skills.reload()
        local, served = Filming(frame=PICTURE.copy()), connect(Filming(frame=PICTURE.copy()), lockstep=True)
        Library.load(folder).run(0, deepcopy(local.observe()), act, torch.Generator().manual_seed(0))
        assert skills.execute(served.name, "open the drawer").steps == 8
        np.testing.assert_array_equal(served.actions, local.actions)

        edit(folder / "library.yaml", lambda content: content.update(cameras={CAMERA: [64, 48]}))
        with refused("FAILED_PRECONDITION", rf"needs `cameras` to have {CAMERA}: \[48, 64\]"):
            skills.reload()

    def test_a_wrong_or_missing_picture_is_refused(self, skills, connect):
        with pytest.raises(AffordantError, match=f"lacks {CAMERA}"):
            connect(Statue())
        whole, larger = encode(CAMERA, PICTURE, 90), encode(CAMERA, np.zeros((480, 640, 3), "u1"), 90)
        for data, cause in [(whole.data[:-80], "not a whole JPEG"), (b"PNG", "not a whole"), (larger.data, "480, 640")]:
            observation, whole.data = encode_observation(first_sight()), data
            observation.features.append(whole)
            with refused("INVALID_ARGUMENT", cause), skills._plain_errors():
                skills._stub.Predict(pb.PredictRequest(skill=ENDLESS, observations=[observation]))


def test_a_full_queue_refuses_calls_but_not_robots_or_stops(skills, connect, background, thinking):
    arm = connect(Arm(), lockstep=True)
    with thinking.shut():
        calls = [background(skills.predict, ENDLESS, first_sight()) for _ in range(MOST_WAITING_CALLS + 5)]
        eventually(lambda: sum(call.done() for call in calls) == 5)
        assert {call.exception().code for call in calls if call.done()} == {grpc.StatusCode.RESOURCE_EXHAUSTED}
        result = background(skills.execute, arm.name, "open the window")
        view = background(skills.affordances, arm.name)
        assert skills.stop("another").unconfirmed
    assert (result.result().ending, len(view.result().affordances.can)) == (pb.ENDING_SUCCEEDED, 12)
    assert sum(call.exception() is None for call in calls) == MOST_WAITING_CALLS


def test_health_says_ready_only_when_warm(library, background):
    port, warming, over = free_port(), Gate(Library.load), threading.Event()

    def serve():
        with serving(warming, endpoint=Endpoint(port=port)):
            over.wait(60)

    def status():
        return health_pb2_grpc.HealthStub(skills._channel).Check(health_pb2.HealthCheckRequest()).status

    with warming.shut():
        server = background(serve)
        assert warming.reached.wait(30)
        skills = SkillClient(f"127.0.0.1:{port}")
        assert status() == health_pb2.HealthCheckResponse.NOT_SERVING
        with refused("UNAVAILABLE", "warming up"):
            skills.list_skills()
    eventually(lambda: status() == health_pb2.HealthCheckResponse.SERVING)
    assert skills.list_skills().library_hash == library.hash
    skills.close()
    over.set()
    server.result()


def test_replicas_take_turns_and_one_that_drains_is_passed_over(server, tmp_path):
    twin = edited_library(tmp_path, lambda content: content.update(name="twin"))

    def answering():
        return sorted(skills.list_skills().library for _ in range(4))

    with serving(lambda: Library.load(twin)) as other:
        skills = SkillClient(f"ipv4:{server.address},{other.address}", replicas=True)
        eventually(lambda: answering() == ["tabletop", "tabletop", "twin", "twin"])
        assert len({skills.predict("open the window", first_sight(), seed=1).actions.tobytes() for _ in range(4)}) == 1
        other.drain(0)
        eventually(lambda: answering() == ["tabletop"] * 4)
    with skills:
        assert answering() == ["tabletop"] * 4
        with refused("FAILED_PRECONDITION", "without `replicas`"):
            skills.stop()


def test_a_second_server_does_not_share_the_port(server):
    endpoint = Endpoint(port=int(server.address.split(":")[1]))
    with pytest.raises(AffordantError, match="already in use"), serving(Library.load, endpoint=endpoint):
        pass
