import pytest
from affordant.core.errors import AffordantError
from affordant.planner import LocalScorer
from affordant.planner.examples import Example
from affordant.planner.prompt_file import load_prompt
from affordant.planner.scoring.model_files import model_revision
from affordant.training import tuning
from affordant.training.tuning import tune

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
EXAMPLES = [Example(request="Zorp.", steps=["ring the bell"]), Example(request="Blick.", steps=["dim the lamp"])]


def test_an_adapter_learns_its_examples_and_loads_as_a_model(tmp_path, monkeypatch):
    def worst_score(model):
        scorer, options = LocalScorer(model), [" ring the bell,", " dim the lamp,"]
        assert scorer.searches_tree
        zorp, blick = (scorer.score(f"Request: {word}.\nCommands:", options) for word in ("Zorp", "Blick"))
        return min(zorp[0], blick[1])

    monkeypatch.setattr(tuning, "TOKENS_A_STEP", 96)
    tune(MODEL, load_prompt("general"), EXAMPLES, adapter := tmp_path / "adapter", steps=5, learning_rate=5e-3)
    assert worst_score(adapter) > worst_score(MODEL) + 4
    assert model_revision(str(adapter)).startswith(f"{model_revision(MODEL)}+")
    (adapter / "adapter_model.safetensors").rename(adapter / "adapter_model.bin")
    with pytest.raises(AffordantError, match=r"lacks adapter_model\.safetensors"):
        LocalScorer(adapter)


def test_another_folder_is_not_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(AffordantError, match="something other than an adapter"):
        tune(MODEL, load_prompt("general"), EXAMPLES, tmp_path, steps=1)
