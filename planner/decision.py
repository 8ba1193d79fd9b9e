"""One decision: say × weight, where a blocked skill weighs as much as its best enabling chain."""

from collections import Counter
from collections.abc import Collection, Sequence

from .chains import Chain, find_chains
from .events import Candidate, Decided, TaskEnded
from .robot import Affordances, Robot
from .say import DONE, Say, likeliest, option_name
from .settings import Settings

SHOWN_CANDIDATES = 4
# People seldom ask for what is already so. When the model is torn between opening and closing a window that is
# open, this tips it towards closing.
_ACHIEVED_WEIGHT = 0.7


class OutOfReach(TaskEnded):
    """Ends the task, unless there is another way to do what was asked."""


def choose(say: Say, weights: dict[int, float]) -> int:
    return max(say, key=lambda option: say[option] * weights[option])


class Decider:
    def __init__(self, robot: Robot, settings: Settings, permitted: Collection[int]) -> None:
        self._robot, self._permitted = robot, permitted
        self.skills, self.settings = robot.skills, settings
        self._words = [set(skill.name.split()) for skill in self.skills]
        self.forbidden: frozenset[int] = frozenset()
        self.failures: Counter[int] = Counter()
        self.spent: set[int] = set()
        """Enabling steps that have run for the present intent with no detector to stop them running again."""

    def forbid(self, skills: frozenset[int]) -> bool:
        """Returns whether any of them is news."""
        before, self.forbidden = self.forbidden, self.forbidden | skills
        return before != self.forbidden

    def weigh(
        self, say: Say, state: Affordances, earlier: Sequence[int], excluded: Collection[int] = ()
    ) -> tuple[dict[int, float], dict[int, Chain]]:
        """Each option's weight, and the chain of each skill within reach. `earlier` are the intents so far."""
        chains = self._chains([option for option in say if option not in (DONE, *excluded)], state, earlier)
        weights = {
            option: chains[option].probability / (1 + self.failures[option]) if option in chains else 0.0
            for option in say
        }
        if DONE in say:  # Done competes on `say`: it does not win because a wish is hard.
            weights[DONE] = weights[likeliest(say)] or 1.0
        return weights, chains

    def explain(self, say: Say, state: Affordances, earlier: Sequence[int], choice: int) -> Decided:
        weights, chains = self.weigh(say, state, earlier)

        def candidate(option: int) -> Candidate:
            can = 1.0 if option == DONE else float(state.can[option])
            chain = tuple(map(self.name, chains[option].steps)) if option in chains else ()
            kind = "probability" if option == DONE else self.skills[option].affordance
            return Candidate(self.name(option), say[option], can, weights[option], chain, kind)

        telling = sorted(say, key=lambda option: (option != choice, -say[option]))[:SHOWN_CANDIDATES]
        shown = sorted(telling, key=lambda option: -say[option] * weights[option])
        note = "" if choice == choose(say, weights) else "the whole plan is better this way"
        if choice != DONE and state.holds(choice):
            note = "already achieved"
        return Decided(tuple(map(candidate, shown)), self.name(choice), note)

    def within_reach(self, state: Affordances) -> Collection[int]:
        return self._chains(range(len(self.skills)), state, ()).keys()

    def chain_to(self, intent: int, state: Affordances, earlier: Sequence[int] = ()) -> Chain:
        if (chain := self._chains([intent], state, earlier).get(intent)) is None:
            raise self.out_of_reach(intent, state)
        return chain

    def after(self, intent: int, chain: Chain) -> Affordances:
        """Predicted once the chain, and then the intent, have succeeded."""
        return chain.state if chain.state.holds(intent) else self._robot.imagine([(chain.state, intent)])[0]

    def put_back_first(
        self, intent: int, state: Affordances, disturbed: Collection[int], kept: Collection[int]
    ) -> int | None:
        """A skill among `disturbed` that can run now and undoes none of `kept`, but that `intent` would block. This
        closes a drawer that was opened only on the way to something else, before the drawer is locked."""
        threshold = self.settings.threshold
        for skill in disturbed:
            if state.can[skill] >= threshold and not self._objection(skill):
                without, restored = self._robot.imagine([(state, intent), (state, skill)])
                if without.can[skill] < threshold <= restored.can[intent] and all(map(restored.holds, kept)):
                    return skill
        return None

    def name(self, option: int) -> str:
        return option_name(self.skills, option)

    def _chains(self, targets: Collection[int], state: Affordances, earlier: Sequence[int]) -> dict[int, Chain]:
        satisfied = {
            skill: Chain((), _ACHIEVED_WEIGHT, state)
            for skill in targets
            if state.holds(skill) and skill not in self.forbidden
        }
        runnable = [skill for skill in targets if skill not in satisfied and not self._ban(skill)]
        usable = [skill for skill in range(len(self.skills)) if not self._objection(skill)]
        return satisfied | self._search(state, runnable, usable, earlier)

    def _search(
        self, state: Affordances, targets: Collection[int], usable: Collection[int], earlier: Sequence[int] = ()
    ) -> dict[int, Chain]:
        # Of steps that do the same, the search takes the first: to pick up the coke, find it, not the tea beside it.
        wanted = {word for target in targets for word in self._words[target]}
        related = sorted(usable, key=lambda skill: -len(self._words[skill] & wanted))
        return find_chains(
            self._robot, state, targets, related, self.settings.threshold, self.settings.longest_chain, earlier
        )

    def _ban(self, skill: int) -> str:
        """Why the skill may not run at all, if so."""
        if skill in self.forbidden:
            return "the request forbids that"
        if self.failures[skill] >= self.settings.most_failures:
            return f"that has failed {self.failures[skill]} times"
        return ""

    def _objection(self, skill: int) -> str:
        """Why the skill may not be an enabling step, if so."""
        if skill in self.spent:
            return "that has run already, and did not help"
        enabling = self.skills[skill].enabling
        if enabling == "auto" or (enabling == "ask" and skill in self._permitted):
            return self._ban(skill)
        return self._ban(skill) or "the library does not allow that unasked"

    def going_in_circles(self, intent: int) -> TaskEnded:
        times = self.settings.most_repeats
        return TaskEnded("failed", f"The plan comes back to {self.name(intent)!r} more than {times} times.")

    def pursue_again(self, intent: int, pursued: Counter[int]) -> None:
        """Counts it in `pursued`, and ends the task once it has been undone too often."""
        pursued[intent] += 1
        if pursued[intent] > self.settings.most_repeats:
            raise TaskEnded("failed", f"I cannot {self.name(intent)} so that it lasts, given the rest.")

    def out_of_reach(self, intent: int, state: Affordances) -> TaskEnded:
        """Names the blocker, by searching again with the objections lifted."""
        wish, skills = self.name(intent), self.skills
        if ban := self._ban(intent):
            return OutOfReach("failed", f"I cannot {wish}: {ban}.")
        askable = [skill for skill, info in enumerate(skills) if info.enabling != "never" and not self._ban(skill)]
        askable = [skill for skill in askable if skill not in self.spent]
        for usable in (askable, range(len(skills))):
            chain = self._search(state, [intent], usable).get(intent)
            for step in chain.steps if chain else ():
                if usable is askable and self._objection(step):
                    question = f"To {wish}, I must first {self.name(step)}. May I?"
                    return OutOfReach("needs_answer", question, permission=self.name(step))
                if step not in askable:
                    return OutOfReach(
                        "failed", f"To {wish}, I must first {self.name(step)}, but {self._objection(step)}."
                    )
        can = state.can[intent]
        score = (
            f"familiarity here is {can:.2f}" if skills[intent].affordance == "familiarity" else f"chance is {can:.0%}"
        )
        return OutOfReach("failed", f"I cannot {wish}: its {score}, and I know no steps that raise it.")
