"""`say`, and the arithmetic on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.skill_info import SkillInfo

DONE, ASK, OTHER = -1, -2, -3
"""Options beside the skills, which are numbered from zero. `OTHER` is a step that is no skill."""

Say = dict[int, float]
"""The probability of each likely option. What is missing from 1 went to text that is no option."""

_FLOOR = 1e-3  # So that neither the model nor a habit can overrule the other by any amount.


@dataclass(frozen=True)
class Step:
    skill: int
    failed: bool = False
    scene: str = ""
    """As it was after a failure."""


History = tuple[Step, ...]


def option_name(skills: Sequence[SkillInfo], option: int) -> str:
    return "done" if option == DONE else skills[option].name


def likeliest(say: Mapping[int, float]) -> int:
    return max(say, key=say.__getitem__)


def scaled(say: Say, total: float = 1.0) -> Say:
    present = sum(say.values()) or 1.0
    return {option: probability / present * total for option, probability in say.items()}


def corrected(say: Say, factors: Sequence[float]) -> Say:
    """Moves probability among the skills by a factor for each. They have as much together as before."""
    skills = {option: probability for option, probability in say.items() if option >= 0}
    return say | scaled({skill: skills[skill] * factors[skill] for skill in skills}, sum(skills.values()))


def blended(say: Say, habit: Say, share: float) -> Say:
    """A weighted geometric mean. The two also weigh in on whether the step leaves the skills."""
    own = say | {OTHER: max(1 - sum(say.values()), 0)}
    options = sorted(own.keys() | {option for option in habit if habit[option] > _FLOOR})
    means = scaled(
        {
            option: (own.get(option, 0) + _FLOOR) ** (1 - share) * (habit.get(option, 0) + _FLOOR) ** share
            for option in options
        }
    )
    del means[OTHER]
    return means
