"""Comparing what people write."""

import re


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def folded(text: str) -> str:
    """The same for any letter case and spacing."""
    return " ".join(text.casefold().split())
