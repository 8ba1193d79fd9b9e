from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from affordant.core.cuda_graphs import Replayed, StaysOnDevice
from affordant.core.devices import has_fast_bfloat16
from affordant.core.fast_layers import replace_layers
from affordant.planner import LocalScorer
from affordant.planner.scoring.reference import reference_scores
from affordant.skills.library import Library
from affordant.skills.policies.frozen_layers import frozen
from affordant.skills.skill import Query
from random_networks import CONFIGS, observed, random_policy
from speed.random_model import write_random_model

SHAPE = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "vocab_size": 400}
SHAPE |= {"num_attention_heads": 4, "num_key_value_heads": 2, "initializer_range": 0.3}
TEXT = "Robot: put the red cup on the table\n"
OPTIONS = [" put the red cup\n", " put the table\n", " the cup on the cup\n"]


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("bfloat16", 0.15)])
@pytest.mark.parametrize("name", CONFIGS)
def test_replayed_policies_follow_new_inputs_and_batch_sizes(device, name, precision, tolerance):
    if precision == "bfloat16" and not has_fast_bfloat16(torch.device(device)):
        pytest.skip("no bfloat16")
    plain, fast = random_policy(name), random_policy(name).to(device).accelerated(precision)
    for seed, rows in enumerate((1, 3, 1, 4)):
        chunks = []
        for policy in (plain, fast):
            torch.manual_seed(seed)
            chunks.append(policy.predict(observed(plain.config, rows, seed)))
        np.testing.assert_allclose(*chunks, atol=tolerance)
    assert len(fast._engine._replayed._graphs) == 2


@pytest.mark.parametrize("name", CONFIGS)
def test_a_prediction_never_leaves_the_device(name):
    """With tensors that have no data, on a device that the host cannot read."""
    policy = random_policy(name)
    given = [policy.draw_noise(2, None, ()), *map(torch.tensor, observed(policy.config, 2, 0).values())]
    replace_layers(policy.to("meta"), frozen)
    given = [each.to("meta") for each in given]
    with torch.inference_mode(), StaysOnDevice(torch.device("meta")):
        assert policy.infer(*given).device.type == "meta"


def test_work_that_needs_the_host_is_refused_before_it_is_recorded(device):
    with pytest.raises(RuntimeError, match="waits for the device"):
        Replayed(lambda given: given * given.sum().item(), torch.device(device))(torch.ones(3))
    with pytest.raises(RuntimeError, match="leaves the device"), StaysOnDevice(torch.device("meta")):
        torch.ones(3).to("meta")


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("bfloat16", 1.0)])
def test_the_static_cache_scores_as_the_reference_while_it_grows_and_rewinds(device, tmp_path, precision, tolerance):
    write_random_model(tmp_path, TEXT, **SHAPE)
    exact = LocalScorer(tmp_path, "cpu").model
    for _launch in range(2):  # The second reads the prefix from disk.
        scorer = LocalScorer(tmp_path, device, precision)
        assert scorer.model.replays
        scorer.keep(TEXT * 3)
        for prompt in (TEXT * 3 + "Robot:", TEXT * 3 + "cup:", TEXT * 100, TEXT * 4, TEXT * 3 + "red:"):
            assert scorer.score(prompt, OPTIONS) == pytest.approx(
                reference_scores(exact, prompt, OPTIONS), abs=tolerance
            )


def test_a_model_that_needs_the_host_is_scored_without_graphs(device, tmp_path):
    rope = {"rope_type": "dynamic", "factor": 2.0, "rope_theta": 1e4}
    write_random_model(tmp_path, TEXT, **SHAPE, rope_parameters=rope)
    scorer = LocalScorer(tmp_path, device)
    assert scorer.searches_tree and not scorer.model.replays
    assert scorer.score(TEXT, OPTIONS) == pytest.approx(reference_scores(scorer.model, TEXT, OPTIONS), abs=1e-3)


def test_a_planner_and_a_library_share_the_device(device, tmp_path):
    write_random_model(tmp_path, TEXT, **SHAPE)
    scorer, library, plain = LocalScorer(tmp_path, device), Library.load(device=device), Library.load(device="cpu")
    for skill in plain.skills:
        skill.policy.train().eval()

    def chunks(of, count):
        queries = [Query(skill, [of.blank_observation()], torch.Generator(), True) for skill in of.skills[-count:]]
        return np.concatenate([thought.chunk for thought in of.think(queries)])

    prompts, counts = [TEXT * count for count in (1, 3, 9)], (1, 5, 12)
    with ThreadPoolExecutor(1) as beside:
        scores = beside.map(lambda prompt: scorer.score(prompt, OPTIONS), prompts)
        for count in counts:
            np.testing.assert_allclose(chunks(library, count), chunks(plain, count), atol=1e-3)
    expected = [reference_scores(scorer.model, prompt, OPTIONS) for prompt in prompts]
    np.testing.assert_allclose(list(scores), expected, atol=1e-3)
