"""The time of one decision on a cached prompt, beside batches over a cached prompt in plain transformers."""

import copy
import itertools
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
import transformers
import typer
from affordant.planner import LocalScorer

COLOURS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple", "brown", "grey")
THINGS = ("cup", "apple", "sponge", "bottle", "book", "towel", "plate", "fork", "pen", "ball")
PLACES = ["table", "shelf", "counter", "sofa", "bed", "desk", "chair", "floor", "stool", "tray"]
VERBS = ("put", "drop", "leave", "set", "throw", "place", "lay", "toss", "rest", "stand")
SKILLS = list(itertools.product(VERBS, COLOURS, THINGS, PLACES))


def turn(skill: tuple[str, ...]) -> tuple[str, str]:
    verb, colour, thing, place = skill
    return (
        f"Human: Please {verb} that {colour} {thing} onto the {place}.\nRobot:",
        f" {verb} the {colour} {thing} on the {place}\n",
    )


class BatchedPeer:
    def __init__(self, name: str, prefix: str) -> None:
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
        self._model: Any = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
        self._prefix = prefix
        with torch.inference_mode():
            self._cache = self._model(**self._tokenizer(prefix, return_tensors="pt"), use_cache=True).cache

    @torch.inference_mode()
    def best(self, prompt: str, options: list[str]) -> int:
        request = self._tokenizer(prompt.removeprefix(self._prefix), return_tensors="pt").input_ids
        asked = self._model(request, cache=copy.deepcopy(self._cache), logits_to_keep=1)
        scores = []
        for start in range(0, len(options), 16):
            batch = self._tokenizer(
                options[start : start + 16], padding=True, padding_side="right", return_tensors="pt"
            )
            cache = copy.deepcopy(asked.cache)
            cache.batch_repeat_interleave(len(batch.input_ids))
            later = self._model(batch.input_ids[:, :-1], cache=cache).logits
            logits = torch.cat([asked.logits.expand(len(later), -1, -1), later], dim=1)
            scores += (
                (logits.log_softmax(-1).gather(2, batch.input_ids[..., None])[..., 0] * batch.attention_mask)
                .sum(1)
                .tolist()
            )
        return int(np.argmax(scores))


def timed(
    decide: Callable[[str, list[str]], int], prompts: list[str], options: list[str]
) -> tuple[list[int], list[float]]:
    choices, seconds = [], []
    for prompt in prompts:
        began = time.perf_counter()
        choices.append(decide(prompt, options))
        seconds.append(time.perf_counter() - began)
    return choices, seconds


def main(model: str = "HuggingFaceTB/SmolLM2-360M-Instruct", decisions: int = 20, peer_decisions: int = 2) -> None:
    random = np.random.default_rng(0)
    skills = [SKILLS[index] for index in random.permutation(len(SKILLS))]
    prefix = "".join("".join(turn(skill)) for skill in skills[-42:])
    scorer, peer = LocalScorer(model), BatchedPeer(model, prefix)
    scorer.keep(prefix)
    print(
        f"{model}, float32, {torch.get_num_threads()} threads, {len(scorer.model.tokens.encode(prefix))} cached tokens"
    )
    for count in (50, 550, 10_000):
        options = [turn(skill)[1] for skill in skills[:count]]
        prompts = [prefix + turn(skills[index])[0] for index in random.integers(count, size=decisions)]
        choices, seconds = timed(scorer.best, prompts, options)
        median, slow = np.percentile(seconds, (50, 95))
        line = f"{count:6} skills: median {median:.2f} s, 95th percentile {slow:.2f} s"
        if count <= 550:
            theirs, seconds = timed(peer.best, prompts[:peer_decisions], options)
            line += (
                f"; transformers {statistics.median(seconds):.1f} s, same choices: {theirs == choices[:peer_decisions]}"
            )
        print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
