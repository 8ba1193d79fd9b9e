"""The meaning of PDDL's conditions and effects. A state is the set of facts that hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

from pddl.logic.base import And, ExistsCondition, ForallCondition, Imply, Not, Or
from pddl.logic.effects import Forall, When
from pddl.logic.predicates import EqualTo, Predicate
from pddl.logic.terms import Variable

from ...core.errors import AffordantError, unknown

MOST_BINDINGS = 20_000

Fact = tuple[str, ...]
Facts = frozenset[Fact]
Binding = Mapping[str, str]
Test = Callable[[Facts], bool]
Effect = tuple[Test, bool, Fact]
"""If the test passes before the action, the fact becomes true or false."""


class Logic:
    """Names are in lower case, as PDDL ignores it."""

    def __init__(self, domain: Any, problem: Any) -> None:
        parents = {kind.lower(): (parent or "object").lower() for kind, parent in domain.types.items()}

        def lineage(kind: str) -> set[str]:
            return {kind} if kind == "object" else {kind} | lineage(parents.get(kind, "object"))

        self.objects: dict[str, set[str]] = {}
        """Each with all of its types."""
        for each in sorted([*domain.constants, *problem.objects], key=lambda each: each.name.lower()):
            if (kind := (each.type_tag or "object").lower()) not in (known := {"object", *parents, *parents.values()}):
                raise unknown("type", kind, sorted(known))
            self.objects[each.name.lower()] = lineage(kind)
        self.predicates = {each.name.lower(): each.terms for each in domain.predicates}

    def bindings(self, variables: Iterable[Any], outer: Binding) -> Iterator[Binding]:
        choices = {each.name.lower(): self._of_type(each) for each in variables}
        if prod(map(len, choices.values())) > MOST_BINDINGS:
            raise AffordantError(f"its parameters have more than the limit of {MOST_BINDINGS} combinations")
        return ({**outer, **dict(zip(choices, values, strict=True))} for values in product(*choices.values()))

    def test(self, formula: Any, binding: Binding) -> Test:
        match formula:
            case None:
                return lambda _: True
            case Predicate():
                fact = self.fact(formula, binding)
                return lambda facts: fact in facts
            case EqualTo():
                same = self._object(formula.left, binding) == self._object(formula.right, binding)
                return lambda _: same
            case Not():
                inner = self.test(formula.argument, binding)
                return lambda facts: not inner(facts)
            case Imply():
                premise, conclusion = (self.test(each, binding) for each in formula.operands)
                return lambda facts: not premise(facts) or conclusion(facts)
            case And() | Or():
                tests = [self.test(each, binding) for each in formula.operands]
                # The parser gives an empty `or` for `()`, which means no condition.
                combine = any if isinstance(formula, Or) and tests else all
            case ForallCondition() | ExistsCondition():
                tests = [self.test(formula.condition, each) for each in self.bindings(formula.variables, binding)]
                combine = any if isinstance(formula, ExistsCondition) else all
            case _:
                raise _unsupported(formula)
        return lambda facts: combine(test(facts) for test in tests)

    def effects(self, formula: Any, binding: Binding, condition: Any = None) -> list[Effect]:
        match formula:
            case Predicate():
                return [(self.test(condition, binding), True, self.fact(formula, binding))]
            case Not():
                return [(self.test(condition, binding), False, self.fact(formula.argument, binding))]
            case When():
                return self.effects(formula.effect, binding, formula.condition)
            case Forall():
                inner = self.bindings(formula.variables, binding)
                return [effect for each in inner for effect in self.effects(formula.effect, each, condition)]
            case And() | Or() | None:
                parts = formula.operands if formula else ()
                return [effect for part in parts for effect in self.effects(part, binding, condition)]
            case _:
                raise _unsupported(formula)

    def fact(self, formula: Any, binding: Binding) -> Fact:
        if not isinstance(formula, Predicate):
            raise _unsupported(formula)
        if (name := formula.name.lower()) not in self.predicates:
            raise unknown("predicate", name, sorted(self.predicates))
        if len(formula.terms) != len(self.predicates[name]):
            raise AffordantError(f"{formula}: {name} takes {len(self.predicates[name])} arguments")
        return (name, *(self._object(term, binding) for term in formula.terms))

    def check_types(self, fact: Fact) -> None:
        for name, parameter in zip(fact[1:], self.predicates[fact[0]], strict=True):
            if name not in self._of_type(parameter):
                raise unknown(f"?{parameter.name} of ({' '.join(fact)})", name, self._of_type(parameter))

    def _of_type(self, variable: Any) -> list[str]:
        wanted = {kind.lower() for kind in variable.type_tags} or {"object"}
        return [name for name, kinds in self.objects.items() if kinds & wanted]

    def _object(self, term: Any, binding: Binding) -> str:
        name, is_variable = term.name.lower(), isinstance(term, Variable)
        if name not in (known := binding if is_variable else self.objects):
            raise unknown("variable" if is_variable else "object", name, known)
        return binding[name] if is_variable else name


def changed(facts: Facts, effects: list[Effect]) -> Facts:
    """What is both deleted and added holds afterwards."""
    active = [(value, fact) for test, value, fact in effects if test(facts)]
    return facts - {fact for value, fact in active if not value} | {fact for value, fact in active if value}


def _unsupported(formula: Any) -> AffordantError:
    return AffordantError(f"{formula} is not supported: numbers, `oneof` and derived predicates are not")
