import gc
import os
import signal
from pathlib import Path

import pytest
from affordant.evaluation.remembering import Remembering
from affordant.planner import LocalScorer
from affordant.skills.library import Library
from filelock import FileLock
from hypothesis import settings

gc.set_threshold(100_000)  # With torch loaded, each full collection takes a third of a second.
# After `make test &`, Ctrl-C is ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory):
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session", autouse=True)
def private_prompt_cache(run_folder):
    """Models stay in the user's cache; prompts written by tests do not. The processes of one run share theirs."""
    from huggingface_hub.constants import HF_HOME

    os.environ.update(HF_HOME=HF_HOME, XDG_CACHE_HOME=str(run_folder / "cache"), XDG_DATA_HOME=str(run_folder / "data"))


@pytest.fixture(scope="session")
def small_model():
    return "HuggingFaceTB/SmolLM2-360M-Instruct"


@pytest.fixture(scope="session")
def scorer(small_model):
    return LocalScorer(small_model)


@pytest.fixture(scope="session")
def quick_scorer(scorer):
    """The same model, for tests of other parts, which put the same few questions to it again and again."""

    class AnswersOnce(Remembering):
        def shortlist(self, *question, **options):
            with self.one_task():
                return super().shortlist(*question, **options)

    return AnswersOnce(scorer)


@pytest.fixture(scope="session")
def library():
    return Library.load()


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def outside_data(root):
    folder = root.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("outside data is absent")
    return folder


@pytest.fixture(scope="session")
def toy_demos(tmp_path_factory):
    import toy_arm

    toy_arm.demonstrate(folder := tmp_path_factory.mktemp("toy") / "demos")
    return folder


@pytest.fixture(scope="session")
def toy_checkpoint(toy_demos, run_folder):
    from toy_data import trained

    with FileLock(run_folder / "toy.lock"):
        if not (folder := run_folder / "toy_checkpoint").exists():
            trained(toy_demos, folder, steps=1500, batch_size=64, settings={"mlp_width": 128})
    return folder


@pytest.fixture
def toy_library(toy_checkpoint, tmp_path):
    """Two skills of one policy, with no value functions."""
    from affordant.skills.editing import add_skills

    add_skills(tmp_path / "toy", toy_checkpoint)
    return tmp_path / "toy"
