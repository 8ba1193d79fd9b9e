"""One decision: say × weight, where a blocked skill weighs as much as its best enabling chain."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from .chains import Chain, find_chains
from .events import Candidate, Decided, TaskEnded
from .language import DONE, Say, likeliest
from .robot import Affordances, Robot

_SHOWN_CANDIDATES = 4
# People seldom ask for what is already so. When the model is torn between opening and closing a window that is
# open, this tips it towards closing.
_ACHIEVED_WEIGHT = 0.7


@dataclass(frozen=True)
class Settings:
    threshold: float = 0.5
    """Nothing runs whose `can` is lower, and no chain starts whose probability is."""
    longest_chain: int = 4
    """Zero is plain SayCan."""
    most_failures: int = 3
    """Of one skill in one task. Each failure before that discounts the skill's weight."""
    most_attempts: int = 40


def choose(say: Say, weights: dict[int, float]) -> int:
    return max(say, key=lambda option: say[option] * weights[option])


class Decider:
    def __init__(
        self, robot: Robot, settings: Settings, forbidden: Collection[int], permitted: Collection[int]
    ) -> None:
        self._robot, self._settings, self._forbidden, self._permitted = robot, settings, forbidden, permitted
        self.failures: Counter[int] = Counter()

    def decide(self, say: Say, state: Affordances) -> tuple[int, Decided]:
        """A plain product would hide a blocked wish behind some wrong, possible skill. Here it ends the task."""
        chains = self._chains([option for option in say if option != DONE], state)
        weights = {option: self._weight(option, chains) for option in say}
        if weights[wanted := likeliest(say)] == 0:
            raise self._out_of_reach(wanted, state)
        weights[DONE] = weights[wanted]  # Done competes on `say`: it does not win because a wish is hard.
        choice = choose(say, weights)

        def candidate(option: int) -> Candidate:
            can = 1.0 if option == DONE else float(state.can[option])
            chain = tuple(map(self.name, chains[option].steps)) if option in chains else ()
            return Candidate(self.name(option), say[option], can, weights[option], chain)

        shown = sorted(say, key=lambda option: -say[option] * weights[option])[:_SHOWN_CANDIDATES]
        return choice, Decided(tuple(map(candidate, shown)), self.name(choice))

    def chain_to(self, intent: int, state: Affordances) -> Chain:
        if (chain := self._chains([intent], state).get(intent)) is None:
            raise self._out_of_reach(intent, state)
        return chain

    def put_back_first(self, intent: int, state: Affordances, disturbed: Collection[int]) -> int | None:
        """A skill among `disturbed` that can run now, but that `intent` would block. This closes a drawer that was
        opened only on the way to something else, before the drawer is locked."""
        threshold = self._settings.threshold
        for skill in disturbed:
            if state.can[skill] >= threshold and not self._objection(skill):
                without, restored = self._robot.imagine([(state, intent), (state, skill)])
                if without.can[skill] < threshold <= restored.can[intent]:
                    return skill
        return None

    def name(self, option: int) -> str:
        return "done" if option == DONE else self._robot.skills[option].name

    def _weight(self, option: int, chains: dict[int, Chain]) -> float:
        if option == DONE:
            return 1.0
        if option not in chains:
            return 0.0
        return chains[option].probability / (1 + self.failures[option])

    def _chains(self, targets: Collection[int], state: Affordances) -> dict[int, Chain]:
        satisfied = {
            skill: Chain((), _ACHIEVED_WEIGHT, state)
            for skill in targets
            if state.holds(skill) and skill not in self._forbidden
        }
        runnable = [skill for skill in targets if skill not in satisfied and not self._ban(skill)]
        usable = [skill for skill in range(len(self._robot.skills)) if not self._objection(skill)]
        return satisfied | self._search(state, runnable, usable)

    def _search(self, state: Affordances, targets: Collection[int], usable: Collection[int]) -> dict[int, Chain]:
        return find_chains(self._robot, state, targets, usable, self._settings.threshold, self._settings.longest_chain)

    def _ban(self, skill: int) -> str:
        """Why the skill may not run at all, if so."""
        if skill in self._forbidden:
            return "the request forbids that"
        if self.failures[skill] >= self._settings.most_failures:
            return f"that has failed {self.failures[skill]} times"
        return ""

    def _objection(self, skill: int) -> str:
        """Why the skill may not be an enabling step, if so."""
        enabling = self._robot.skills[skill].enabling
        if enabling == "auto" or (enabling == "ask" and skill in self._permitted):
            return self._ban(skill)
        return self._ban(skill) or "the library does not allow that unasked"

    def _out_of_reach(self, intent: int, state: Affordances) -> TaskEnded:
        """Names the blocker, by searching again with the objections lifted."""
        wish, skills = self.name(intent), self._robot.skills
        if ban := self._ban(intent):
            return TaskEnded("failed", f"I cannot {wish}: {ban}.")
        askable = [skill for skill, info in enumerate(skills) if info.enabling != "never" and not self._ban(skill)]
        for usable in (askable, range(len(skills))):
            chain = self._search(state, [intent], usable).get(intent)
            for step in chain.steps if chain else ():
                if usable is askable and self._objection(step):
                    question = f"To {wish}, I must first {self.name(step)}. May I?"
                    return TaskEnded("needs_answer", question, permission=self.name(step))
                if step not in askable:
                    return TaskEnded(
                        "failed", f"To {wish}, I must first {self.name(step)}, but {self._objection(step)}."
                    )
        return TaskEnded(
            "failed", f"I cannot {wish}: its chance is {state.can[intent]:.0%}, and I know no steps that raise it."
        )
