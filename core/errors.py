"""Failures that a user can cause and put right."""

import difflib
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MOST_LISTED = 24
_LONGEST_QUOTED = 200  # A name may come from the network, and looking for its like must stay quick.


class AffordantError(Exception):
    """The base of all of them. Its message is one line that names the cause."""


class ModelRefusal(AffordantError):
    """A language model would not answer."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> AffordantError:
    listed, name = list(choices), name[:_LONGEST_QUOTED] if isinstance(name, str) else name
    if len(listed) > _MOST_LISTED:
        listed = [*difflib.get_close_matches(str(name), listed, 5, 0), f"and {len(listed) - 5} more"]
    return AffordantError(f"unknown {kind} {name!r}; choose from: {', '.join(listed)}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Says where an error from within arose, such as in which line of which file."""
    try:
        yield
    except AffordantError as error:
        raise AffordantError(f"{place}: {error}") from error


def one_line(error: BaseException) -> str:
    """Another library's message, fit to be quoted inside one of ours."""
    return textwrap.shorten(str(error), 400) or type(error).__name__
