"""Failures that a user can cause and put right."""

import textwrap
from collections.abc import Iterable


class AffordantError(Exception):
    """The base of all of them. Its message is one line that names the cause."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> AffordantError:
    return AffordantError(f"unknown {kind} {name!r}; choose from: {', '.join(choices)}")


def one_line(error: BaseException) -> str:
    """Another library's message, fit to be quoted inside one of ours."""
    return textwrap.shorten(str(error), 400) or type(error).__name__
