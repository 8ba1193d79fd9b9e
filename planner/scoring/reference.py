"""The plain scorer: one uncached pass for each option. It defines what a score is."""

from collections.abc import Sequence

import torch

from ...core.errors import AffordantError
from .language_model import LanguageModel
from .tokens import shared_length


def reference_scores(model: LanguageModel, prompt: str, options: Sequence[str]) -> list[float]:
    own = model.tokens.encode(prompt)
    scores = []
    for option in options:
        tokens = model.tokens.encode(prompt + option)
        start = shared_length(own, tokens)
        if start == len(tokens):
            scores.append(0.0)
            continue
        if start == 0:
            tokens, start = [_start_token(model), *tokens], 1
        model.check_fits(len(tokens))
        scored = tokens[start:]
        following = model.log_probabilities(torch.tensor(tokens[:-1]), len(scored))
        scores.append(following[range(len(scored)), scored].sum().item())
    return scores


def _start_token(model: LanguageModel) -> int:
    """A text's first token can be scored only after some token that marks a start."""
    for token in (model.tokenizer.bos_token_id, model.tokenizer.eos_token_id):
        if token is not None:
            return token
    raise AffordantError(f"{model.name} has no start token, so it needs a longer prompt")
