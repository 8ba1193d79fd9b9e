"""The real openpi client, which `make install` adds without its pin of NumPy."""

import ssl
from contextlib import closing, contextmanager

import numpy as np
import pytest
from affordant.client import Credentials
from affordant.core.features import ENVIRONMENT, STATE
from affordant.services.certificates import write_certificates
from affordant.services.endpoint import Endpoint
from affordant.services.openpi import serving_openpi
from affordant.services.web import WebPort
from affordant.worlds.tabletop.scene import Scene
from affordant.worlds.tabletop.simulator import Tabletop
from rigs import first_sight
from toy_data import CAMERA, dot, dot_library
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import connect as open_socket

Policy = pytest.importorskip("openpi_client.websocket_client_policy").WebsocketClientPolicy
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:openpi_client")


@contextmanager
def offered(skills, credentials=None):
    with closing(WebPort(Endpoint(credentials=credentials), "--openpi-port")) as port, serving_openpi(port, skills):
        yield port.url("ws")


def test_its_client_opens_the_window_and_hears_what_is_wrong(skills):
    with offered(skills) as url:
        policy, arm = Policy("127.0.0.1", int(url.rpartition(":")[2])), Tabletop()
        assert "open the window" in policy.get_server_metadata()["skills"]
        good = {**first_sight(), "prompt": "open the window"}
        for change, cause in [
            ({"prompt": "fold the towel"}, "unknown skill 'fold the towel'"),
            ({"prompt": None}, "give `prompt`"),
            ({STATE: np.zeros(7)}, r"has shape \(7,\)"),
            ({STATE: np.full(6, np.nan)}, "finite"),
            ({"state": np.zeros(6)}, "once"),
        ]:
            with pytest.raises(RuntimeError, match=cause):
                policy.infer(good | change)
        for _ in range(25):
            seen = arm.observe()
            given = {"observation/state": seen[STATE], "environment_state": seen[ENVIRONMENT].astype(float)}
            if (reply := policy.infer(given | {"prompt": "Open the window."}))["finished"]:
                break
            for action in reply["actions"][:4]:
                arm.apply(action)
        assert reply["finished"] and arm.scene == Scene(window="open")
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(url, origin=url.replace("ws", "http"))


@pytest.mark.parametrize("token", [True, False])
def test_the_same_credentials_guard_it(skills, tmp_path, monkeypatch, token):
    write_certificates(tmp_path / "keys", token=token)
    own = tmp_path / "keys" / "client"
    monkeypatch.setenv("SSL_CERT_FILE", str(own / "ca.crt"))
    with offered(skills, tmp_path / "keys" / "server") as url:
        for wrong in (None, "x" * 43):
            with pytest.raises((WebSocketException, OSError)):
                Policy(url, api_key=wrong)
        if token:
            assert Policy(url, api_key=Credentials.load(own).token).get_server_metadata()["library"] == "tabletop"
        else:
            (context := ssl.create_default_context()).load_cert_chain(own / "tls.crt", own / "tls.key")
            with open_socket(url, ssl=context) as connection:
                assert b"tabletop" in connection.recv()


class TestCameras:
    @pytest.fixture
    def folder(self, tmp_path):
        return dot_library(tmp_path)

    def test_nested_pictures_with_channels_first_give_what_grpc_gives(self, skills):
        given = {"state": [0.5], "images": {"top": dot(0.3).transpose(2, 0, 1)}, "prompt": "light the dot"}
        with offered(skills) as url:
            actions = Policy(url).infer(given)["actions"]
        expected = skills.predict("light the dot", {STATE: np.array([0.5]), CAMERA: dot(0.3)}).actions
        np.testing.assert_array_equal(actions, expected)
