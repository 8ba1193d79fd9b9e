"""The tabletop prompt's large pool: requests composed from `phrases/tabletop.yaml`, each with its plan."""

from typing import NamedTuple

from ..planner.examples import Example
from .phrasing import Phrases

_FIXTURES = ("drawer", "window")
_STOWING = {
    "stow": ["put the cube in the drawer"],
    "hide": ["put the cube in the drawer", "close the drawer"],
    "lock_away": ["put the cube in the drawer", "close the drawer", "lock the drawer"],
    "fetch": ["take the cube out of the drawer"],
}


class _Clause(NamedTuple):
    words: str
    steps: list[str]
    forbids: tuple[str, ...] = ()
    before: str = ""


class _Composer:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.random = phrases, phrases.random

    def verb(self) -> str:
        return self.random.choice(list(self.phrases["verbs"]))

    def fixture(self, name: str | None = None) -> _Clause:
        verb, name = self.verb(), name or self.random.choice(_FIXTURES)
        words = self.phrases.one("verbs", verb).format(f"{self.random.choice(('the', 'the', 'that', 'my'))} {name}")
        return _Clause(words, [f"{verb} the {name}"])

    def fixture_twice(self) -> _Clause:
        name = self.random.choice(_FIXTURES)
        first, second = self.random.choice((("close", "lock"), ("close", "lock"), ("unlock", "open"), ("open", "lock")))
        wording = self.random.choice(("{0} the {2} and {1} it", "{0} and {1} the {2}", "{0} the {2}, then {1} it"))
        return _Clause(wording.format(first, second, name), [f"{first} the {name}", f"{second} the {name}"])

    def both(self) -> _Clause:
        verbs, words = ("close", "lock") if self.phrases.chance(0.3) else (self.verb(),), self.phrases.one("both")
        names = _FIXTURES[::-1] if words.startswith("the window") else _FIXTURES
        return _Clause(f"{' and '.join(verbs)} {words}", [f"{verb} the {name}" for verb in verbs for name in names])

    def cube(self, thing: str | None = None, spot: str | None = None) -> _Clause:
        said = f"{self.random.choice(('the', 'my', 'a'))} {thing}" if thing else self.phrases.one("cubes")
        if not spot and self.phrases.chance(0.35):
            way = self.random.choice(list(_STOWING))
            steps = [step.replace("cube", thing or "cube") for step in _STOWING[way]]
            return _Clause(self.phrases.one(way).format(said), steps)
        known = self.random.choice(list(self.phrases["spots"]))
        words = self.phrases.one("moves").format(said, spot or self.phrases.one("spots", known))
        return _Clause(words, [f"put the {thing or 'cube'} {spot or known}"])

    def possible(self) -> _Clause:
        return self.phrases.weighted({self.fixture: 10, self.cube: 7, self.fixture_twice: 1.5, self.both: 1.5})()

    def impossible(self) -> _Clause:
        match self.random.randrange(8):
            case 0 | 1 | 2:
                return self.cube(thing=self.phrases.one("unknown_things"))
            case 3 | 4:
                return self.fixture(self.phrases.one("unknown_fixtures"))
            case 5:
                return self.cube(spot=self.phrases.one("unknown_spots"))
            case 6:
                words = f"{self.phrases.one('unknown_actions')} the {self.random.choice((*_FIXTURES, 'cube'))}"
            case _:
                words = self.phrases.one("unknown_chores")
        return _Clause(words, [words])

    def joined(self, first: _Clause, second: _Clause) -> _Clause:
        if {*first.steps} & {*second.steps}:
            return first
        return _Clause(self.phrases.one("joins").format(first.words, second.words), first.steps + second.steps)

    def two(self) -> _Clause:
        return self.joined(self.possible(), self.possible())

    def three(self) -> _Clause:
        first, second, third = self.cube(), *map(self.fixture, self.random.sample(_FIXTURES, 2))
        if len({*first.steps, *second.steps, *third.steps}) < len(first.steps) + 2:
            return first
        clauses = self.random.sample([first, second, third], 3)
        return _Clause(
            "{}, {}, and {}".format(*(each.words for each in clauses)),
            [step for each in clauses for step in each.steps],
        )

    def partly_impossible(self) -> _Clause:
        return self.joined(*self.random.sample([self.possible(), self.impossible()], 2))

    def remark(self) -> _Clause:
        step = self.random.choice(list(self.phrases["remarks"]))
        return _Clause(self.phrases.one("helps"), [step], before=f"{self.phrases.one('remarks', step)}.")

    def prohibiting(self) -> _Clause:
        verb, (name, other) = self.verb(), self.random.sample(_FIXTURES, 2)
        wanted, spared = [f"{verb} the {name}"], (f"{verb} the {other}",)
        if self.phrases.chance(0.2):
            return _Clause(f"{verb} {self.phrases.one('all_but').format(other)}", wanted, spared)
        if self.phrases.chance(0.25):
            return _Clause(self.phrases.one("leave_alone").format(wanted[0], other), wanted, spared)
        clause = self.possible()
        if wanted[0] in clause.steps:
            return clause
        words = self.phrases.one("prohibitions").format(
            clause.words, wanted[0], f"{self.phrases.one('gerunds', verb)} the {name}"
        )
        return _Clause(words, clause.steps, (wanted[0],))

    def only_prohibiting(self) -> _Clause:
        clause = self.fixture()
        return _Clause(
            f"{self.random.choice(('never', 'do not', 'refuse to'))} {clause.words}", [], tuple(clause.steps)
        )

    def vague(self) -> _Clause:
        return _Clause(self.phrases.one("verbs", self.verb()).format(self.phrases.one("vague")), [])

    def example(self) -> Example:
        ways = {
            self.possible: 25, self.two: 22, self.three: 6, self.impossible: 22, self.partly_impossible: 5,
            self.remark: 5, self.prohibiting: 11, self.only_prohibiting: 2, self.vague: 3,
        }  # fmt: skip
        clause = self.phrases.weighted(ways)()
        before = clause.before or (self.phrases.one("asides") if self.phrases.chance(0.1) else "")
        return Example(
            request=self.phrases.sentence(clause.words, before),
            steps=clause.steps,
            forbids=list(clause.forbids),
            unclear=not clause.steps and not clause.forbids,
        )


def tabletop_examples(count: int) -> list[Example]:
    composer = _Composer(Phrases("tabletop"))
    return [composer.example() for _ in range(count)]
