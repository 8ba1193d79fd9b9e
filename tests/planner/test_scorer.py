import math

import numpy as np
import pytest
import torch
import transformers
from affordant.core.devices import has_fast_bfloat16
from affordant.core.errors import AffordantError
from affordant.core.fast_layers import has_int8_products, packing_helps
from affordant.core.files import cache_folder
from affordant.planner import LocalScorer
from affordant.planner.scoring.reference import reference_scores
from hypothesis import given
from hypothesis import strategies as st
from speed.errands import PREFIX, SKILLS, questions

PROMPT = "Human: I spilled my drink, can you help?\nRobot: 1. find the sponge\n2."
OPTIONS = [" pick up the sponge\n", " pick up the cup", " pick up the cupboard", " go to the table\n", " done\n"]
TINY = {
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
}
ARCHITECTURES = {
    "llama": TINY,
    "gpt2": {"n_embd": 32, "n_layer": 2, "n_head": 4, "n_positions": 2048},
    "mistral": TINY | {"sliding_window": 24},
    "gemma3_text": TINY | {"sliding_window": 8, "head_dim": 8, "layer_types": ["sliding_attention", "full_attention"]},
    "lfm2": TINY | {"layer_types": ["conv", "full_attention"]},
    "mamba": {"hidden_size": 32, "num_hidden_layers": 2},
    "bloom": {"hidden_size": 32, "n_layer": 2, "n_head": 4},
}


@pytest.fixture(scope="module")
def save_model(tmp_path_factory, small_model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(small_model)

    def save(kind, dtype=torch.float32):
        torch.manual_seed(0)
        folder = tmp_path_factory.mktemp(kind)
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(tokenizer), initializer_range=0.3, **ARCHITECTURES[kind]
        )
        transformers.AutoModelForCausalLM.from_config(config).to(dtype).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return save


@pytest.fixture(scope="module", params=["llama", "gpt2"])
def tiny(request, save_model):
    return LocalScorer(save_model(request.param))


@torch.inference_mode()
def by_hand(name, prompt, options):
    """Shares no code with the product."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    start, scores = len(tokenizer(prompt).input_ids), []
    for option in options:
        tokens = tokenizer(prompt + option, return_tensors="pt").input_ids
        following = model(tokens).logits[0].log_softmax(-1)
        scores.append(sum(following[index - 1, tokens[0, index]].item() for index in range(start, tokens.shape[1])))
    return scores


def count_tokens_run(scorer, monkeypatch):
    counts, run = [], scorer.model.log_probabilities
    monkeypatch.setattr(
        scorer.model, "log_probabilities", lambda tokens, *a, **k: counts.append(len(tokens)) or run(tokens, *a, **k)
    )
    return counts


@pytest.mark.parametrize("name", ["HuggingFaceTB/SmolLM2-135M-Instruct", "distilbert/distilgpt2"])
def test_real_models_score_as_plain_transformers_does(name):
    scorer = LocalScorer(name)
    assert scorer.searches_tree
    assert scorer.score(PROMPT, OPTIONS) == pytest.approx(by_hand(name, PROMPT, OPTIONS), abs=1e-3)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_sliding_hybrid_and_half_precision_models_get_right_scores(save_model, kind, dtype):
    folder = save_model(kind, dtype)
    scorer = LocalScorer(folder)
    for prompt in ("Go on, then:", PROMPT * 3):
        expected = by_hand(folder, prompt, OPTIONS)
        assert scorer.score(prompt, OPTIONS) == pytest.approx(expected, abs=1e-3)
        assert scorer.best(prompt, OPTIONS, [1] * len(OPTIONS)) == np.argmax(expected)


PIECES = st.sampled_from(
    [" the", " cup", "board", "s", " ", "  ", "\n", "1", "23", ".", "é", "日本", "🤖", "{x}", "<|im_end|>"]
)
TEXTS = st.lists(PIECES | st.text(max_size=3), max_size=5).map("".join)


@given(
    st.sampled_from(["", PROMPT]),
    TEXTS,
    st.lists(st.tuples(TEXTS, st.sampled_from([0, 1e-6, 0.5, 1, 1e5])), min_size=1, max_size=8),
)
def test_search_agrees_with_the_reference(tiny, start, ending, weighted):
    prompt, (options, weights) = start + ending, zip(*weighted, strict=True)
    expected = reference_scores(tiny.model, prompt, options)
    assert tiny.score(prompt, options) == pytest.approx(expected, abs=1e-3)
    if any(weights):
        totals = [
            score + math.log(weight) if weight else -math.inf for score, weight in zip(expected, weights, strict=True)
        ]
        assert totals[tiny.best(prompt, options, weights)] == pytest.approx(max(totals), abs=1e-3)


def test_a_flat_distribution_over_many_options_is_searched_exactly(tiny):
    options = [f" take {a} of {b} to {c}\n" for a in "abcdefgh" for b in "ijklmnop" for c in "qrstuvwx"]
    weights = np.random.default_rng(0).uniform(size=len(options))
    scores = np.array(tiny.score(PROMPT, options))
    assert scores[::37] == pytest.approx(reference_scores(tiny.model, PROMPT, options[::37]), abs=1e-3)
    totals = scores + np.log(weights)
    assert set(tiny.shortlist(PROMPT, options, 3.0, weights)) == set(np.flatnonzero(totals >= totals.max() - 3))


def test_a_decision_runs_few_tokens_whatever_the_prompt_and_the_number_of_skills(scorer, monkeypatch):
    prefix = "".join(f"Human: fetch item {n}\nRobot: fetch item {n}\n" for n in range(4711, 4731))
    options = [f" fetch item {n}\n" for n in range(10_000)]
    scorer.keep(prefix)
    counts = count_tokens_run(scorer, monkeypatch)
    for wanted in (8153, 2906):
        counts.clear()
        assert scorer.best(f"{prefix}Human: fetch item {wanted}\nRobot:", options, np.ones(10_000)) == wanted
        assert sum(counts) < 200


def test_a_kept_prefix_is_read_from_disk_unless_the_file_is_damaged(save_model, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    folder, prefix = save_model("llama"), PROMPT * 30
    expected, costs = by_hand(folder, prefix, OPTIONS), []
    for launch in range(3):
        scorer = LocalScorer(folder)
        counts = count_tokens_run(scorer, monkeypatch)
        if launch == 2:
            max((cache_folder() / "prompts").iterdir(), key=lambda path: path.stat().st_mtime).write_bytes(b"damaged")
        scorer.keep(prefix)
        costs.append(sum(counts))
        assert scorer.score(prefix, OPTIONS) == pytest.approx(expected, abs=1e-3)
    assert costs[0] == costs[2] > costs[1] == 0


def test_ties_go_to_the_first(tiny):
    assert tiny.best(PROMPT, [" a", " b", " b", " b"], [0, 0, 1, 1]) == 2


@pytest.mark.parametrize(
    ("prompt", "weights", "cause"),
    [
        (PROMPT, [0, 0], "no option"),
        (PROMPT, [1], "2 options but 1 weights"),
        (PROMPT, [1, -1], "not negative"),
        (PROMPT, [1, math.nan], "finite"),
        (PROMPT * 200, [1, 1], "holds 2048"),
    ],
    ids=range(5),
)
def test_bad_input_is_refused(tiny, prompt, weights, cause):
    with pytest.raises(AffordantError, match=cause):
        tiny.best(prompt, [" a", " b"], weights)


@pytest.mark.parametrize("kind", ["llama", "mamba"])
def test_free_text_is_what_plain_greedy_decoding_writes(save_model, kind):
    folder = save_model(kind)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    tokens = tokenizer(PROMPT, return_tensors="pt").input_ids
    written = transformers.AutoModelForCausalLM.from_pretrained(folder).generate(
        tokens, do_sample=False, max_new_tokens=8
    )
    expected = tokenizer.decode(written[0, tokens.shape[1] :]).partition("\n")[0]
    assert LocalScorer(folder).complete(PROMPT, "\0", 8) == expected != ""


def test_free_text_that_repeats_the_prompt_takes_few_passes(scorer, monkeypatch):
    line = " find the sponge and then take it over to the far counter"
    counts = count_tokens_run(scorer, monkeypatch)
    assert scorer.complete(f"Robot:{line}.\n" * 4 + "Robot:", ".", 30) == line
    assert len(counts) <= 4


@pytest.mark.parametrize("kind", ["llama", "gpt2"])
def test_a_brief_scorer_is_exact(save_model, kind):
    folder = save_model(kind, torch.bfloat16)
    assert LocalScorer(folder, brief=True).score(PROMPT, OPTIONS) == pytest.approx(
        by_hand(folder, PROMPT, OPTIONS), abs=1e-3
    )


@pytest.mark.parametrize(("precision", "brief"), [("bfloat16", False), ("bfloat16", True), ("int8", False)])
def test_lower_precision_is_close(save_model, precision, brief):
    folder = save_model("llama")
    cpu = torch.device("cpu")
    able, cause = has_fast_bfloat16(cpu) or not packing_helps(cpu), "no instructions"
    if precision == "int8":
        able, cause = has_int8_products(cpu), "VNNI"
    if not able:
        with pytest.raises(AffordantError, match=cause):
            LocalScorer(folder, "cpu", precision, brief)
        return
    rounded = LocalScorer(folder, "cpu", precision, brief)
    scores, exact = rounded.score(PROMPT, OPTIONS), by_hand(folder, PROMPT, OPTIONS)
    assert rounded.searches_tree
    assert scores == pytest.approx(exact, abs=0.3)
    assert scores != pytest.approx(exact, abs=1e-4)


def test_hunches_save_passes_and_never_change_the_result(scorer, monkeypatch):
    options = [f" fetch item {n}\n" for n in range(1000, 2000)]
    prompt = "".join(f"Human: fetch item {n}\nRobot: fetch item {n}\n" for n in range(4711, 4721))
    prompt += "Human: fetch item 1987\nRobot:"
    counts, found, passes = count_tokens_run(scorer, monkeypatch), [], []
    for hunches in (None, np.eye(1000)[987], np.eye(1000)[123]):
        counts.clear()
        found.append(scorer.shortlist(prompt, options, 2.0, hunches=hunches))
        passes.append(len(counts))
    assert found[1:] == [pytest.approx(found[0], abs=1e-3)] * 2
    assert passes[1] == 1 < passes[2]


def test_a_request_that_names_its_skill_takes_one_pass(scorer, monkeypatch):
    scorer.keep(prefix := PREFIX[-700:].partition("\n")[2])
    counts = count_tokens_run(scorer, monkeypatch)
    for question in questions(550, 3):
        counts.clear()
        chosen = SKILLS[scorer.best(prefix + question["request"], question["options"])]
        assert len(counts) == 1 and set(chosen.split()[2:4]) < set(question["request"].split())
