"""How a prompt and its options become tokens.

An option is tokenised together with the prompt, as the model would meet the text. Its score covers every
token from the first that differs from the prompt's own, so a token that spans the join belongs to the option.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from .token_tree import TokenTree

_TAIL_TOKENS = 6
_WORD_START = re.compile(r"\S \w|\n\w")  # Of a tail, with the character before it. No token spans these.


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    return next(
        (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )


class Tokens:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        # Tokens that the model expects before any text. Those that a tokenizer adds after it would end the prompt.
        bare, dressed = self.bare(["a"])[0], tokenizer("a")["input_ids"]
        self._lead: list[int] = dressed[: dressed.index(bare[0])]
        self._tree = lru_cache(maxsize=64)(self._build_tree)
        self.control: list[str] = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]

    def as_plain_text(self, text: str) -> str:
        """`text` with a space put into each control token, such as the one that ends a turn."""
        for token in self.control:
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return text

    def encode(self, text: str) -> list[int]:
        return self._lead + self.bare([text])[0]

    def tree(
        self, prompt: str, options: Sequence[str], check_length: Callable[[int], None] = lambda _: None
    ) -> tuple[list[int], TokenTree]:
        """The context that all options share, and their tree. The context is empty if no token is left for it."""
        own = self.encode(prompt)
        check_length(len(own))  # Before each option may be tokenised with all of it.
        # An option can change only the last few tokens, so each is tokenised with the prompt's tail alone. The shorter
        # the tail, the more prompts share its tree.
        for length in range(2, min(_TAIL_TOKENS + 1, len(own))):
            tail = self._tokenizer.decode(own[-length:], clean_up_tokenization_spaces=False)
            if prompt.endswith(tail) and (length == _TAIL_TOKENS or _WORD_START.match(prompt[-len(tail) - 1 :])):
                kept, dropped, tree = self._tree(tail, tuple(options))
                if len(kept) >= 2 and own[-len(dropped) - 2 :] == kept[-2:] + dropped:
                    return own[: len(own) - len(dropped)], tree
        kept, _, tree = self._tree(prompt, tuple(options))
        return self._lead + kept, tree

    def _build_tree(self, text: str, options: tuple[str, ...]) -> tuple[list[int], list[int], TokenTree]:
        """The tokens of `text` that every option leaves alone, the others, and the tree that follows the former."""
        own, *joined = self.bare([text, *(text + option for option in options)])
        shared = min(shared_length(own, tokens) for tokens in joined)
        return own[:shared], own[shared:], TokenTree([tokens[shared:] for tokens in joined], own[shared:])

    def bare(self, texts: list[str]) -> list[list[int]]:
        return self._tokenizer(texts, add_special_tokens=False, return_attention_mask=False, verbose=False)["input_ids"]
