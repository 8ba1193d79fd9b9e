"""One decision: a new request after a cached prompt of 1,000 tokens, and the best of many skills."""

from collections.abc import Iterator
from contextlib import ExitStack

import torch
import transformers
from affordant.core.devices import has_fast_bfloat16
from affordant.core.fast_layers import has_int8_products
from affordant.planner.scoring.model_files import model_folders
from errands import PLAIN, PREFIX, SKILLS, VAGUE, questions
from floors import language_work
from report import Check, Row, Setting
from turns import Player, Record, alternate

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_TURNS = 12


def rows(setting: Setting) -> Iterator[Row]:
    cpu = torch.device("cpu")
    with Player("our_scorer", model=MODEL, prefix=PREFIX, precision="float32") as exact:
        yield from _beside_transformers(setting, exact)
        yield from _beside_ourselves(exact)
        yield from _beside_llama_cpp(setting, exact, "float32", "f32")
        if has_fast_bfloat16(cpu):
            yield from _beside_llama_cpp(setting, exact, "bfloat16", "bf16")
        if has_int8_products(cpu):
            yield from _beside_llama_cpp(setting, exact, "int8", "q8_0")


def floor(precision: str = "float32") -> float:
    """One pass over the request and the right skill alone."""
    if precision == "int8":
        return floor() / 4  # VNNI does four products where float32 does one, on a quarter of the bytes.
    tokenizer, config = (
        transformers.AutoTokenizer.from_pretrained(MODEL),
        transformers.AutoConfig.from_pretrained(MODEL),
    )
    prefix, request, skill = map(len, tokenizer([PREFIX, questions(50, 1)[0]["request"], SKILLS[0]]).input_ids)
    return language_work(config, request + skill - 1, skill, prefix).floor(precision)


def _beside_transformers(setting: Setting, ours: Player) -> Iterator[Row]:
    with Player("transformers_scorer", model=MODEL, prefix=PREFIX) as peer:
        for skills, turns in setting.sizes((50, 2), (550, 1)):
            warm_up, *asked = questions(skills, 1 + turns)
            ours(warm_up)
            peer(warm_up | {"options": SKILLS[:16]})
            own, theirs = alternate({"ours": ours, "peer": peer}, asked, warm_up=0).values()
            check = Check(own.answers == theirs.answers, f"same choice in {_matches(own, theirs)}")
            yield Row(f"decision, {skills} skills", "transformers", own.seconds, theirs.seconds, floor(), check)


def _beside_ourselves(ours: Player) -> Iterator[Row]:
    for name, wording in (("", PLAIN), (", vague", VAGUE)):
        asked = questions(100, 1 + _TURNS, wording)
        plays = {count: lambda each, count=count: ours(each | {"options": SKILLS[:count]}) for count in (10_000, 100)}
        many, few = alternate(plays, asked).values()
        check = _no_worse(ours, asked[1:], many, few, 0)
        yield Row(f"decision, 10,000 skills{name}", "ourselves, 100 skills", many.seconds, few.seconds, floor(), check)


def _beside_llama_cpp(setting: Setting, exact: Player, precision: str, their_precision: str) -> Iterator[Row]:
    name, own = f"llama.cpp, {their_precision}", precision != "float32"
    if not setting.llama_cpp:
        yield Row(f"decision, {precision}", name, note="NOT RUN: give --llama-cpp")
        return
    given = {"folder": model_folders(MODEL)[0], "scratch": setting.scratch, "threads": torch.get_num_threads()}
    with ExitStack() as stack:
        peer = stack.enter_context(
            Player("llama_cpp_scorer", setting.llama_cpp, prefix=PREFIX, precision=their_precision, **given)
        )
        ours = (
            stack.enter_context(Player("our_scorer", model=MODEL, prefix=PREFIX, precision=precision)) if own else exact
        )
        for skills, wording in setting.sizes((50, PLAIN), (550, PLAIN), (550, VAGUE)):
            asked = questions(skills, 1 + _TURNS, wording)
            mine, theirs = alternate({"ours": ours, "peer": peer}, asked).values()
            path = f"decision, {skills} skills{', vague' * (wording == VAGUE)}{f', {precision}' * own}"
            check = _no_worse(exact, asked[1:], mine, theirs, 0.5 * own)
            yield Row(path, name, mine.seconds, theirs.seconds, floor(precision), check)


def _no_worse(exact: Player, asked: list[dict], ours: Record, theirs: Record, slack: float) -> Check:
    """Greedy decoding, or fewer skills, may end at another skill. By the exact scores, ours must then be the better."""
    passed = True
    for question, *chosen in zip(asked, ours.answers, theirs.answers, strict=True):
        if chosen[0] != chosen[1]:
            _, scores = exact(question | {"options": [SKILLS[index] for index in chosen], "scores": True})
            passed &= scores[0] >= scores[1] - slack - 1e-3
    rest = "" if ours.answers == theirs.answers else ", else no worse"
    return Check(passed, f"same choice in {_matches(ours, theirs)}{rest}")


def _matches(first: Record, second: Record) -> str:
    return f"{sum(a == b for a, b in zip(first.answers, second.answers, strict=True))} of {len(first.answers)}"
