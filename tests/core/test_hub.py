import socket

import pytest
from affordant.core.errors import AffordantError
from affordant.core.hub import transformer_folder
from affordant.planner import LocalScorer
from affordant.planner.text_encoder import TextEncoder
from huggingface_hub import close_session, constants

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def cut_network(monkeypatch):
    """Calling it cuts the network, and gives the list of what is asked of it from then on."""
    asked = []

    def refuse(address, *_, **__):
        asked.append(address)
        raise OSError("the network is unreachable")

    def cut():
        close_session()
        monkeypatch.setattr(socket, "create_connection", refuse)
        return asked

    return cut


def test_cached_models_load_without_asking_the_network(cut_network, scorer, small_model):
    transformer_folder(ENCODER)
    asked = cut_network()
    assert len(TextEncoder(ENCODER).encode(["a"]).meaning) == len(
        LocalScorer(small_model, brief=True).score("a", ["b"])
    )
    assert asked == []


def test_a_missing_model_is_named_with_its_remedy(cut_network, small_model, monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    cut_network()
    with pytest.raises(
        AffordantError, match=f"{small_model} is not in {tmp_path}.*unreachable.*Run once with a network"
    ):
        LocalScorer(small_model)
