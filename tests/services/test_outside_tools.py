"""Programs that we did not write: buf, grpcurl, and gRPC for C++. `.ci/run` installs them."""

import json
import shutil
import subprocess

import pytest
from affordant.client.skills import ending_name
from affordant.services.certificates import write_certificates
from affordant.services.endpoint import Endpoint
from affordant.services.server import serving
from rigs import ENDLESS, Arm, eventually


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def grpcurl(*arguments):
    return subprocess.run(["grpcurl", *arguments], capture_output=True, text=True, timeout=60)


@needs("buf")
def test_the_protos_pass_buf_lint(root):
    linted = subprocess.run(["buf", "lint"], cwd=root / "protos", capture_output=True, text=True)
    assert (linted.returncode, linted.stdout) == (0, "")


@needs("grpcurl")
def test_grpcurl_runs_a_skill_and_stops_a_robot_by_reflection_alone(server, connect):
    def call(method, **request):
        return grpcurl("-plaintext", "-d", json.dumps(request), server.address, method)

    arm, execute = connect(Arm(), lockstep=True), "affordant.v1.SkillService/ExecuteSkill"
    assert json.loads(call("grpc.health.v1.Health/Check").stdout) == {"status": "SERVING"}
    assert "affordant.v1.SkillService" in grpcurl("-plaintext", server.address, "list").stdout.split()
    events = call(execute, robot_id=arm.name, skill="open the window", execution_id="1").stdout
    assert (events.count('"result"'), "ENDING_SUCCEEDED" in events, arm.scene.window) == (1, True, "open")
    assert json.loads(call("affordant.v1.SkillService/StopRobot").stdout) == {"confirmed": [arm.name]}
    assert "FailedPrecondition" in call(execute, robot_id=arm.name, skill=ENDLESS, execution_id="2").stderr


@needs("grpcurl")
@pytest.mark.parametrize("token", [False, True])
def test_grpcurl_accepts_the_development_certificates(library, tmp_path, token):
    write_certificates(tmp_path, token=token)
    client = tmp_path / "client"
    proof = ("-cert", client / "tls.crt", "-key", client / "tls.key")
    if token:
        proof = ("-H", f"authorization: Bearer {(client / 'token').read_text()}")
    with serving(lambda: library, endpoint=Endpoint(credentials=tmp_path / "server")) as server:
        listing = ("-connect-timeout", "2", "-cacert", client / "ca.crt", server.address, "list")
        assert "affordant.v1.SkillService" in grpcurl(*proof, *listing).stdout
        assert grpcurl(*listing).returncode != 0


@needs("grpc_cpp_plugin")
def test_the_cpp_controller_presses_a_button_and_obeys_a_stop(root, tmp_path, server, skills, stack, background):
    subprocess.run(["make", "-j2", "-C", root / "examples" / "cpp", f"BUILD={tmp_path}"], check=True)
    command = [tmp_path / "controller", server.address, "toy"]
    toy = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(toy.kill)
    assert toy.stdout.readline() == "connected\n"
    assert skills.affordances("toy").affordances.achieved[3] < 0.5
    pressed = skills.execute("toy", "unlock the drawer")
    assert (ending_name(pressed), pressed.steps > 10) == ("succeeded", True)

    result = background(skills.execute, "toy", ENDLESS, "long")
    eventually(lambda: skills.robots()[0].moving and skills.execution("toy", "long").feedback.steps)
    assert list(skills.stop("toy").confirmed) == ["toy"]
    assert (ending_name(result.result()), result.result().halt_confirmed) == ("stopped", True)
