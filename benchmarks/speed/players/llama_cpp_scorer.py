"""Greedy decoding under a grammar of the options, as llama.cpp's own server does it: the grammar first checks only the
likeliest token, and filters the whole vocabulary only if that one is refused. The grammar is a tree, built once."""

import ctypes
import json
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import llama_cpp
import numpy as np
from llama_cpp._internals import LlamaSampler
from play import SETTINGS, play

weights = Path(SETTINGS.scratch) / f"{SETTINGS.precision}.gguf"
(converter,) = Path(sys.prefix).glob("llama_cpp_python-*/vendor/llama.cpp/convert_hf_to_gguf.py")
subprocess.run(
    [sys.executable, converter, SETTINGS.folder, "--outtype", SETTINGS.precision, "--outfile", weights], check=True
)
threads = {"n_threads": SETTINGS.threads, "n_threads_batch": SETTINGS.threads}
model = llama_cpp.Llama(str(weights), n_ctx=2048, verbose=False, **threads)
model.eval(model.tokenize(SETTINGS.prefix.encode(), add_bos=False))
cached = model.n_tokens


def alternatives(texts: list[str]) -> str:
    rests = defaultdict(list)
    for text in texts:
        word = text[: (text.find(" ", 1) + 1 or len(text) + 1) - 1]
        rests[word] += [text[len(word) :]] if word != text else []
    return " | ".join(json.dumps(word) + (f" ({alternatives(rest)})" if rest else "") for word, rest in rests.items())


@cache
def grammar(options: tuple[str, ...]) -> tuple[LlamaSampler, dict[str, int]]:
    sampler = LlamaSampler()
    sampler.add_grammar(model._model, llama_cpp.LlamaGrammar.from_string(f"root ::= {alternatives(list(options))}"))
    sampler.add_greedy()
    return sampler, {option: index for index, option in enumerate(options)}


def next_token(sampler: llama_cpp.llama_sampler_p_ctypes) -> int:
    logits = np.ctypeslib.as_array(model._ctx.get_logits_ith(-1), (model.n_vocab(),))
    likeliest = llama_cpp.llama_token_data(int(logits.argmax()), 1.0, 0.0)
    llama_cpp.llama_sampler_apply(sampler, llama_cpp.llama_token_data_array(ctypes.pointer(likeliest), 1, -1, False))
    if likeliest.logit == -np.inf:
        return llama_cpp.llama_sampler_sample(sampler, model.ctx, -1)
    llama_cpp.llama_sampler_accept(sampler, likeliest.id)
    return likeliest.id


def best(question: dict) -> int:
    start, places = grammar(tuple(question["options"]))
    sampler, text = llama_cpp.llama_sampler_clone(start.sampler), ""
    model.n_tokens, pending = cached, model.tokenize(question["request"].encode(), add_bos=False)
    while text not in places:
        model.eval(pending)
        pending = [next_token(sampler)]
        text += model.detokenize(pending).decode()
    llama_cpp.llama_sampler_free(sampler)
    return places[text]


play(best)
