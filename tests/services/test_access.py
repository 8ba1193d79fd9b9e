"""TLS, tokens and client certificates."""

import ssl
import urllib.request
from dataclasses import replace

import pytest
from affordant.client import Controller, Credentials, PlannerClient, SkillClient
from affordant.client.planner import outcome_name
from affordant.core.errors import AffordantError
from affordant.planner.planner import Planner
from affordant.planner.prompt_file import load_prompt
from affordant.services.certificates import write_certificates
from affordant.services.endpoint import Endpoint
from affordant.services.server import serving
from grpc_health.v1 import health_pb2, health_pb2_grpc
from rigs import Arm, Statue, refused


@pytest.fixture
def issue(tmp_path):
    def issue(name, **options):
        write_certificates(tmp_path / name, **options)
        return tmp_path / name / "server", Credentials.load(tmp_path / name / "client")

    return issue


def test_a_token_guards_every_call_but_health(library, issue):
    folder, client = issue("keys", token=True)
    with serving(lambda: library, endpoint=Endpoint(credentials=folder)) as server:
        with SkillClient(server.address, client) as skills:
            assert skills.list_skills().skills
        for wrong in (replace(client, token=None), replace(client, token="x" * 43)):
            with SkillClient(server.address, wrong) as skills:
                for call in (skills.list_skills, skills.release_all, lambda: skills.execute("arm", None)):
                    with refused("UNAUTHENTICATED", "token"):
                        call()
                assert health_pb2_grpc.HealthStub(skills._channel).Check(health_pb2.HealthCheckRequest()).status
            with refused("UNAUTHENTICATED", "token"):
                Controller(server.address, "arm", Statue(), credentials=wrong)
    assert client.token not in repr(client)


def test_only_its_own_clients_get_in_and_the_planner_reaches_its_skills(library, quick_scorer, issue):
    (folder, client), (_, stranger) = issue("ours"), issue("theirs")
    endpoint = Endpoint(credentials=folder)
    with serving(
        lambda: library, lambda _, skills: Planner(quick_scorer, load_prompt("general"), skills), endpoint
    ) as server:
        arm = Arm()
        with Controller(server.address, "arm", arm, credentials=client, lockstep=True):  # noqa: SIM117
            with PlannerClient(server.address, client) as planner:
                assert outcome_name(planner.run("arm", "open the window")) == "done"
        for wrong in (None, Credentials(client.authority), replace(stranger, authority=client.authority), stranger):
            with SkillClient(server.address, wrong) as skills, refused("UNAVAILABLE", "cannot reach"):
                skills.list_skills()


def test_metrics_are_behind_the_same_certificates(issue):
    folder, _ = issue("keys")
    client, context = folder.parent / "client", ssl.create_default_context(cafile=folder / "clients.crt")

    def fetch():
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
        return urllib.request.build_opener(*handlers).open(url).read()

    with Endpoint(credentials=folder).publishing_metrics(0) as url:
        with pytest.raises(OSError, match=r"(?i)certificate|reset|closed|EOF"):
            fetch()
        context.load_cert_chain(client / "tls.crt", client / "tls.key")
        assert b"affordant_robots" in fetch()


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_beyond_loopback_needs_tls_and_a_way_to_know_clients(issue, host):
    with pytest.raises(AffordantError, match="needs --credentials"):
        Endpoint(host)
    folder, _ = issue("keys", token=True)
    assert Endpoint(host, credentials=folder).credentials.token
    (folder / "token").unlink()
    with pytest.raises(AffordantError, match="anyone could move a robot"):
        Endpoint(host, credentials=folder)


def test_damaged_credentials_name_their_fault(issue):
    (folder, _), (other, _) = issue("keys", token=True), issue("other")
    token = (folder / "token").read_text()
    (folder / "token").write_text(f"\ufeff{token}\r\n")
    assert Endpoint(credentials=folder).credentials.token == token
    for name, content, cause in [
        ("tls.key", (other / "tls.key").read_text(), "not its own"),
        ("token", "", "16 to 4,096"),
        ("tls.crt", "", "not a PEM file"),
    ]:
        (folder / name).write_text(content)
        with pytest.raises(AffordantError, match=cause):
            Endpoint(credentials=folder)


def test_keys_are_private_and_never_replaced(issue, tmp_path):
    folder, _ = issue("keys", hosts=["gpu.example", "192.0.2.1"])
    assert {path.stat().st_mode & 0o077 for path in folder.parent.glob("*/*")} == {0}
    with pytest.raises(AffordantError, match="never replaced"):
        issue("keys")
    with pytest.raises(AffordantError, match="give no port"):
        issue("new", hosts=["gpu.example:50051"])
    assert [path.name for path in tmp_path.iterdir()] == ["keys"]
