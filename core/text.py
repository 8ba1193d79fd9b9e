"""Comparing what people write."""

import re
from collections.abc import Collection
from unicodedata import normalize

from .errors import unknown


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def folded(text: str) -> str:
    """The same for any letter case, spacing and Unicode form, and with or without a closing full stop."""
    return " ".join(normalize("NFKC", text).casefold().split()).rstrip(". ")


def keyword(text: str) -> str:
    """As `folded`, and also the same for "step limit", "step-limit" and "step_limit"."""
    return re.sub(r"[ _-]+", "_", folded(text))


def one_of(kind: str, text: str, choices: Collection[str]) -> str:
    """The choice that `text` spells, as a keyword."""
    if text in choices:
        return text
    if (choice := {keyword(each): each for each in choices}.get(keyword(text))) is None:
        raise unknown(kind, text, choices)
    return choice
