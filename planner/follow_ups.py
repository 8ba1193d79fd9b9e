"""A request that leans on the last task, such as "now close it again", is written out in full before it is read.

Only a pronoun, or a verb that was left out, is ever filled in. A small model that may reword a request also rewords
those that stand alone, and into other motions.
"""

import re
from collections.abc import Sequence

from ..core.text import folded, words_of

_THING = re.compile(r"\b(?:the|an?) ((?:(?!(?:in|into|on|onto|by|to|at|of|from|with|near|next|out|and)\b)\w+ ?)+)")
_PRONOUN = re.compile(r"(\w+) +(it|them|(?:that|this) one|(?:that|this)(?= *(?:again|[.,!?]|$)))\b(?!['\u2019])", re.I)
_LINKS = {"and", "now", "then", "too", "also", "as", "well", "do", "same", "for", "with", "the", "please"}


class FollowUps:
    def __init__(self, texts: Sequence[str]) -> None:
        """`texts` are all the wordings of the robot's skills."""
        self._texts = [folded(text) for text in texts]
        self._verbs = {text.partition(" ")[0] for text in self._texts}
        self._things = set(_things(self._texts))
        self._nouns = {thing.rpartition(" ")[2] for thing in self._things}

    def in_full(self, request: str, earlier: Sequence[str], unclear: bool) -> str:
        """`earlier` are the last task's intents, and `unclear` says that the request would be asked about. One that
        stands alone, or could mean two things, is returned as it is."""
        things, rest = _things(earlier), " ".join(word for word in words_of(request) if word not in _LINKS)
        if rest in self._things and len(things) == 1 and rest != things[0]:
            steps = [folded(step).replace(things[0], rest) for step in earlier]
            return ", ".join(steps) if set(steps) <= set(self._texts) else request
        found = _PRONOUN.search(request)
        if not found or self._nouns.intersection(words_of(request[: found.start(2)])):
            return request
        if (verb := found[1].casefold()) in self._verbs:
            fitting = [thing for thing in things if any(f"{verb} the {thing} " in f"{text} " for text in self._texts)]
            things = fitting or things
        elif not unclear:
            return request
        if len(things) != 1 and not (things and found[2].casefold() == "them"):
            return request
        return request[: found.start(2)] + " and ".join(f"the {thing}" for thing in things) + request[found.end(2) :]


def _things(texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(thing.strip() for text in texts for thing in _THING.findall(folded(text))))
