"""Guesses at which tokens come next. They set the order of a search's work, and never its result."""

_RECENT_TOKENS = 48
_LIFT, _HALF_LIFE = 1000.0, 5


def echoes(context: list[int]) -> dict[int, float]:
    """How much likelier each token is for having just been said: an answer mostly takes its words from the request."""
    recent = context[-_RECENT_TOKENS:]
    return {token: 1 + _LIFT * 0.5 ** ((len(recent) - at) / _HALF_LIFE) for at, token in enumerate(recent)}
