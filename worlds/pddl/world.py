"""A world file as a `SymbolicWorld`."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pddl.logic.base import Not

from ...core.documents import read_document
from ...core.errors import AffordantError, located, unknown
from ...core.files import digest, read_text
from ...core.skill_info import SkillInfo
from ...core.text import folded
from ...core.validation import validated
from ..symbolic import SymbolicWorld
from .logic import Effect, Fact, Facts, Logic, Test, changed
from .parsing import parse_case, parse_domain, parse_problem
from .world_file import FORMAT, SkillEntry, WorldFile, check_template, fill


class _Action(NamedTuple):
    allowed: Test
    effects: list[Effect]


class PddlWorld(SymbolicWorld[Facts]):
    """Actions that have the same text are one skill, which runs the first of them that can. So "go to the {to}" need
    not say where from."""

    start_fields = ("start",)

    def __init__(self, path: Path) -> None:
        self._file = file = read_document(path, WorldFile, FORMAT)
        self.name, self.examples = path.stem, [path.parent / each for each in file.examples]
        self._prompt = str(path.parent / file.prompt) if file.prompt else "general"
        with located(str(domain_path := path.parent / file.domain)):
            domain = parse_domain(domain_text := read_text(domain_path))
            if domain.derived_predicates:
                raise AffordantError("derived predicates are not supported")
        with located(str(problem_path := path.parent / file.problem)):
            problem = parse_problem(problem_text := read_text(problem_path))
            self._logic = Logic(domain, problem)
            self._usual = self._facts(problem)
        self._fingerprint = digest((file, domain_text, problem_text))
        with located(str(path)):
            self._names = {name: name.replace("-", " ").replace("_", " ") for name in self._logic.objects}
            self._names |= _by_known_key("object", file.names, self._names)
            self._sentences = _by_known_key("predicate", file.facts, self._logic.predicates)
            for predicate, template in self._sentences.items():
                with located(f"facts.{predicate}"):
                    check_template(template, [term.name.lower() for term in self._logic.predicates[predicate]])
            self._ground({action.name.lower(): action for action in domain.actions})

    @property
    def prompt(self) -> str:
        return self._prompt

    @property
    def fingerprint(self) -> str:
        return self._fingerprint

    def start(self, fields: Mapping[str, Any]) -> Facts:
        """`start` lists changes to the problem's initial state: facts that hold, and `(not ...)` for others."""
        if "start" not in fields:
            return self._usual
        with located("start"):
            problem = parse_case(init=_joined(fields["start"]))
            removed = {self._logic.fact(each.argument, {}) for each in problem.init if isinstance(each, Not)}
            return self._usual - removed | self._facts(problem)

    def goal(self, goal: Any, start: Facts) -> Callable[[Facts], bool]:
        with located("goal"):
            problem = parse_case(goal=_joined(goal))
            return self._logic.test(problem.goal, {})

    def apply(self, state: Facts, skill: int) -> Facts | None:
        return next((changed(state, each.effects) for each in self._actions[skill] if each.allowed(state)), None)

    def achieved(self, state: Facts, skill: int) -> bool:
        """Its effects are already so. A skill that can run is judged by what it would do, and may have no effects."""
        if (after := self.apply(state, skill)) is not None:
            return after == state and any(each.effects for each in self._actions[skill])
        return any(_in_effect(state, each.effects) for each in self._actions[skill])

    def describe(self, state: Facts) -> str:
        return " ".join(self._sentence(fact) for fact in sorted(state) if fact[0] in self._sentences)

    def _sentence(self, fact: Fact) -> str:
        parameters = [term.name.lower() for term in self._logic.predicates[fact[0]]]
        return self._worded(self._sentences[fact[0]], dict(zip(parameters, fact[1:], strict=True)))

    def _worded(self, template: str, binding: Mapping[str, str]) -> str:
        return fill(template, {parameter: self._names[name] for parameter, name in binding.items()})

    def _facts(self, problem: Any) -> Facts:
        facts = frozenset(self._logic.fact(each, {}) for each in problem.init if not isinstance(each, Not))
        for fact in facts:
            self._logic.check_types(fact)
        return facts

    def _ground(self, actions: dict[str, Any]) -> None:
        entries = _by_known_key("action", self._file.skills, actions)
        for name in sorted(actions.keys() - entries.keys()):
            raise AffordantError(f"skills: the action {name!r} has no text")
        grounded: dict[str, list[_Action]] = defaultdict(list)
        described: dict[str, tuple[tuple[str, ...], SkillEntry]] = {}
        for name, given in entries.items():
            action, entry = actions[name], SkillEntry(text=given) if isinstance(given, str) else given
            with located(f"skills.{name}"):
                for template in (templates := (entry.text, *entry.aliases)):
                    check_template(template, [each.name.lower() for each in action.parameters])
                for binding in self._logic.bindings(action.parameters, {}):
                    texts = tuple(self._worded(template, binding) for template in templates)
                    if folded(texts[0]) in ("", "done"):
                        raise AffordantError(f"a skill cannot be called {texts[0]!r}")
                    described.setdefault(folded(texts[0]), (texts, entry))
                    allowed = self._logic.test(action.precondition, binding)
                    grounded[folded(texts[0])].append(_Action(allowed, self._logic.effects(action.effect, binding)))
        if not grounded:
            raise AffordantError("there are no skills: no action has objects for all of its parameters")
        self._actions = list(grounded.values())
        changes = [{effect[1:] for each in skill for effect in each.effects} for skill in self._actions]
        makers = defaultdict(set)
        for skill, own in enumerate(changes):
            for change in own:
                makers[change].add(skill)
        self.skills = [
            SkillInfo(
                texts,
                entry.enabling,
                undoes=frozenset().union(*(makers[not value, fact] for value, fact in own)) - {skill},
                # A skill with no effect, or one that toggles, never holds.
                lasts=entry.lasts and _settles(self._actions[skill]),
            )
            for skill, ((texts, entry), own) in enumerate(zip(described.values(), changes, strict=True))
        ]


def _in_effect(state: Facts, effects: list[Effect]) -> bool:
    return any(test(state) for test, *_ in effects) and changed(state, effects) == state


def _settles(actions: list[_Action]) -> bool:
    return any(each.effects and len({fact for *_, fact in each.effects}) == len(each.effects) for each in actions)


def _by_known_key(kind: str, given: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
    for name in given:
        if name.lower() not in known:
            raise unknown(kind, name, sorted(known))
    return {name.lower(): value for name, value in given.items()}


def _joined(formulas: Any) -> str:
    return formulas if isinstance(formulas, str) else "\n".join(validated(list[str], formulas))
