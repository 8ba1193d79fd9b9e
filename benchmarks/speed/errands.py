"""Ten thousand skills, and requests for them."""

import itertools

import numpy as np

COLOURS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple", "brown", "grey")
THINGS = ("cup", "apple", "sponge", "bottle", "book", "towel", "plate", "fork", "pen", "ball")
PLACES = ("table", "shelf", "counter", "sofa", "bed", "desk", "chair", "floor", "stool", "tray")
VERBS = ("put", "drop", "leave", "set", "throw", "place", "lay", "toss", "rest", "stand")

PLAIN = "Human: Please {0} that {1} {2} onto the {3}.\nRobot:"
VAGUE = "Human: My {2} belongs on the {3}. It is the {1} one.\nRobot:"
"""It names no verb, so several skills fit."""

_ALL = list(itertools.product(VERBS, COLOURS, THINGS, PLACES))
ERRANDS = [_ALL[index] for index in np.random.default_rng(0).permutation(len(_ALL))]
SKILLS = [" {} the {} {} on the {}\n".format(*errand) for errand in ERRANDS]
PREFIX = "".join(PLAIN.format(*errand) + skill for errand, skill in zip(ERRANDS[-43:], SKILLS[-43:], strict=True))


def questions(skills: int, count: int, wording: str = PLAIN) -> list[dict]:
    wanted = np.random.default_rng(skills + 1).choice(min(skills, len(ERRANDS) - 43), count, replace=False)
    return [{"request": wording.format(*ERRANDS[index]), "options": SKILLS[:skills]} for index in wanted]
