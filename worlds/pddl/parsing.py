"""PDDL text, read by the `pddl` library."""

import sys
from functools import cache
from typing import Any

from pddl.parser.domain import DomainParser
from pddl.parser.problem import ProblemParser, ProblemTransformer

from ...core.errors import AffordantError, one_line


class _AnyGoal(ProblemTransformer):
    """The library's own refuses `or` and `forall` in a goal, as it knows nothing of the domain's requirements."""

    def __init__(self) -> None:
        super().__init__()
        self._domain_transformer.requirements(["(", ":requirements", ":adl", ")"])

    def typed_list_variable(self, args: Any) -> Any:
        return self._domain_transformer.typed_list_variable(args)

    def type_def(self, args: Any) -> Any:
        return self._domain_transformer.type_def(args)


class _ProblemParser(ProblemParser):
    transformer_cls = _AnyGoal


def parse_domain(text: str) -> Any:
    return _parse(DomainParser(), text)


def parse_problem(text: str) -> Any:
    return _parse(_ProblemParser(), text)


def parse_case(init: str = "", goal: str = "") -> Any:
    """A problem with only these formulas."""
    return _parse(_case_parser(), f"(define (problem case) (:domain any) (:init {init}\n) (:goal (and {goal}\n)))")


@cache
def _case_parser() -> ProblemParser:
    return _ProblemParser()


def _parse(parser: Any, text: str) -> Any:
    try:
        return parser(text.lower())
    except Exception as error:  # The parser and its validation raise many unrelated types.
        raise AffordantError(f"not valid PDDL: {one_line(error)}") from error
    finally:
        sys.__dict__.pop("tracebacklimit", None)  # The parser leaves it at zero after an error.
