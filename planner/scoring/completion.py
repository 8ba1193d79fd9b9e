"""Free text, chosen greedily."""

from collections.abc import Callable, Iterator

from torch import Tensor

GUESSED_TOKENS = 6


def greedy_tokens(following: Callable[[list[int], list[int]], Tensor], context: list[int]) -> Iterator[int]:
    """The likeliest next token, again and again.

    An answer mostly repeats phrases of its prompt, and a pass costs about the same for a few tokens as for one. So each
    pass also checks a guess at what follows. A wrong guess changes nothing.
    """
    tokens = list(context)
    while True:
        guess = _guess(tokens)
        chosen = following(tokens, guess).argmax(-1).tolist()
        for token, guessed in zip(chosen, [*guess, None], strict=True):
            tokens.append(token)
            yield token
            if token != guessed:
                break


def _guess(tokens: list[int]) -> list[int]:
    """What came after the latest occurrence of the last few tokens."""
    for length in (3, 2, 1):
        for end in range(len(tokens) - 1, length - 1, -1):
            if tokens[end - length : end] == tokens[-length:]:
                return tokens[end : end + GUESSED_TOKENS]
    return []
