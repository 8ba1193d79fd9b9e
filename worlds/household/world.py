"""The household's skills, cases and goals."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel

from ...core.errors import AffordantError
from ...core.skill_info import SkillInfo
from ...core.text import one_of
from ...core.validation import validated
from ..symbolic import SymbolicWorld
from .home import Home
from .things import APPLIANCES, KNIVES, LAMPS, OPENABLE, PORTABLE, RECEPTACLES, SLICEABLE, SWITCHABLE, THINGS

_VERBS = {
    "open": (Home.open, OPENABLE),
    "close": (Home.close, OPENABLE),
    "turn on": (Home.turn_on, SWITCHABLE),
    "turn off": (Home.turn_off, SWITCHABLE),
    "find": (Home.find, THINGS),
    "pick up": (Home.pick_up, PORTABLE),
    "put down": (Home.put_down, PORTABLE),
    "slice": (Home.slice, SLICEABLE),
}
_SKILLS = [(verb, thing) for verb, (_, things) in _VERBS.items() for thing in sorted(things)]
_OPPOSITES = {"open": "close", "close": "open", "turn on": "turn off", "turn off": "turn on"}
_LEFT = {"open": "open", "turn on": "on"}
_HARMLESS = ("find", "open", "close", "turn off")
_APPLIANCES_FOR = {"hot": {"microwave"}, "clean": {"sink", "faucet"}, "cold": {"fridge"}, "sliced": KNIVES}
_USUAL: str = (
    "apple, bowl, bread, cabinet, countertop, cup, dining table, drawer, egg, faucet, fork, fridge, garbage can, "
    "knife, microwave, mug, pan, plate, potato, sink, spoon, tomato"
)


def _among(kind: str, names: frozenset[str]) -> AfterValidator:
    listed = dict.fromkeys(sorted(names))

    def check(name: str) -> str:
        try:
            return one_of(kind, name, listed)
        except AffordantError as error:
            raise ValueError(str(error)) from error

    return AfterValidator(check)


Portable = Annotated[str, _among("portable thing", PORTABLE)]
Receptacle = Annotated[str, _among("receptacle", RECEPTACLES)]


class _Start(BaseModel):
    things: list[Annotated[str, _among("thing", THINGS)]] = [*_USUAL.split(", ")]
    inside: dict[Portable, Receptacle] = {}


class _Goal(BaseModel, extra="forbid"):
    object: Portable
    state: frozenset[Literal["sliced", "hot", "clean", "cold"]] = frozenset()
    container: Receptacle | None = None
    place: Receptacle | None = None
    lamp: Annotated[str, _among("lamp", LAMPS)] | None = None

    def spoiled(self, home: Home) -> bool:
        """Whether something has happened that no later step can mend."""
        allowed = self.state | {"cold"} if self.place == "fridge" else self.state
        knives = home.picked & KNIVES if "sliced" in self.state else set()
        return not (home.picked <= {self.object, self.container, *knives} and _marks(home, self.object) <= allowed)

    def met(self, home: Home) -> bool:
        if self.spoiled(home) or not self.state <= _marks(home, self.object) or home.on & APPLIANCES:
            return False
        if self.lamp:
            return home.held == self.object and home.found == self.lamp and self.lamp in home.on
        moved = [self.object, self.container] if self.container else [self.object]
        return home.picked.issuperset(moved) and home.inside.issuperset(
            zip(moved, [*moved[1:], self.place], strict=True)
        )


class Household(SymbolicWorld[Home]):
    name = "household"
    start_fields = tuple(_Start.model_fields)
    skills = tuple(
        SkillInfo(
            (f"{verb} the {thing}",),
            "auto" if verb in _HARMLESS else "never",
            f"{thing} left {_LEFT[verb]}" if verb in _LEFT else "",
            frozenset([_SKILLS.index((_OPPOSITES[verb], thing))] if verb in _OPPOSITES else []),
            lasts=False,
        )
        for verb, thing in _SKILLS
    )

    def start(self, fields: Mapping[str, Any]) -> Home:
        start = validated(_Start, fields)
        for thing in {*start.inside, *start.inside.values()} - set(start.things):
            raise AffordantError(f"inside: {thing!r} is not among `things`")
        for thing in start.inside:
            outer: str | None = thing
            for _ in start.inside:
                if (outer := start.inside.get(outer or "")) == thing:
                    raise AffordantError(f"inside: {thing!r} is inside itself")
        return Home(frozenset(start.things), frozenset(start.inside.items()), hidden=frozenset(start.inside))

    def apply(self, state: Home, skill: int) -> Home | None:
        verb, thing = _SKILLS[skill]
        return _VERBS[verb][0](state, thing) if thing in state.things else None

    def achieved(self, state: Home, skill: int) -> bool:
        verb, thing = _SKILLS[skill]
        if thing not in state.things:
            return False
        match verb:
            case "open" | "close":
                return (thing in state.opened) == (verb == "open")
            case "turn on" | "turn off":
                return (thing in state.on) == (verb == "turn on")
            case "find":
                return thing in (state.found, state.held)
            case "pick up":
                return thing == state.held
            case _:
                return verb == "slice" and (thing, "sliced") in state.marks

    def describe(self, state: Home) -> str:
        facts = {
            "Here": ", ".join(sorted(state.things)),
            "Holding": state.held,
            "Last found": state.found,
            "Open": ", ".join(sorted(state.opened)),
            "On": ", ".join(sorted(state.on)),
        }
        return " ".join(f"{title}: {fact}." for title, fact in facts.items() if fact)

    def belief(self, state: Home) -> Home:
        known = frozenset(pair for pair in state.inside if pair[0] not in state.hidden)
        return state._replace(inside=known, hidden=frozenset())

    def goal(self, goal: Any, start: Home) -> Callable[[Home], bool]:
        wanted = validated(_Goal, goal, "goal")
        if bool(wanted.lamp) == bool(wanted.place):
            raise AffordantError("goal: give either `place` or `lamp`")
        return wanted.met

    def same_result(self, expected: Home, actual: Home) -> bool:
        return all(
            getattr(expected, fact) == getattr(actual, fact) for fact in ("inside", "held", "opened", "on", "marks")
        )

    def ways_on(self, goal: Any, start: Home) -> Callable[[Home], Iterable[int]]:
        wanted = validated(_Goal, goal)
        named = {wanted.object, wanted.container, wanted.place, wanted.lamp}.union(
            *(_APPLIANCES_FOR[mark] for mark in wanted.state)
        )
        involved = {each for thing in named if thing for each in (thing, *start.around(thing))}
        skills = [index for index, (_, thing) in enumerate(_SKILLS) if thing in involved & start.things]
        return lambda home: () if wanted.spoiled(home) or len(home.picked & KNIVES - {wanted.object}) > 1 else skills


def _marks(home: Home, thing: str) -> set[str]:
    return {mark for marked, mark in home.marks if marked == thing}
