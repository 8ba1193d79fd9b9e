"""SayCan's office kitchen (Ahn et al. 2022): a mobile arm, five places and fifteen kinds of object."""

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from typing import Any, Literal, NamedTuple, get_args

from pydantic import BaseModel, Field

from ..core.errors import AffordantError
from ..core.skill_info import SkillInfo
from ..core.validation import validated
from .symbolic import SymbolicWorld

Place = Literal["table", "close counter", "far counter", "trash can", "user"]
Name = Literal[
    "7up", "apple", "coke", "energy bar", "grapefruit soda", "jalapeno chips", "lime soda", "multigrain chips",
    "orange", "pepsi", "redbull", "rice chips", "sponge", "tea", "water bottle",
]  # fmt: skip
PLACES, NAMES = get_args(Place), get_args(Name)
GRIPPER, TRASH = "gripper", "trash can"

_SKILLS = [
    *((verb, name) for verb in ("find", "pick up", "put down") for name in NAMES),
    *(("go to", place) for place in PLACES),
]
_USUAL = {
    "table": ("coke", "pepsi", "7up", "energy bar", "redbull"),
    "close counter": ("apple", "orange", "rice chips", "jalapeno chips", "multigrain chips"),
    "far counter": ("water bottle", "tea", "lime soda", "grapefruit soda", "sponge"),
}
_SAID = {"trash can": "In the trash can", "user": "With the user"}


class _Object(BaseModel, extra="forbid"):
    name: Name
    at: Literal[Place, "gripper"]


class _Start(BaseModel):
    robot_at: Place = "user"
    objects: list[_Object] = Field(
        default=[_Object.model_validate({"name": name, "at": at}) for at in _USUAL for name in _USUAL[at]],
        max_length=100,
    )


class _Need(BaseModel, extra="forbid"):
    any_of: list[Name] = Field(min_length=1)
    at: Literal[Place, "gripper"]
    count: int = Field(default=1, ge=1)
    distinct: bool = False


class _Goal(BaseModel, extra="forbid"):
    objects: list[_Need] = []
    robot_at: Place | None = None
    visited: list[Place] = []


class KitchenState(NamedTuple):
    names: tuple[str, ...]
    origins: tuple[str, ...]
    places: tuple[str, ...]
    robot_at: str
    visited: frozenset[str]

    @property
    def held(self) -> str | None:
        return self.names[self.places.index(GRIPPER)] if GRIPPER in self.places else None

    def pick(self, name: str, among: Iterable[str]) -> int | None:
        """Of the objects so named in those places, the first that is where it started, else the first."""
        allowed = set(among) - {TRASH}
        found = [index for index, each in enumerate(self.names) if each == name and self.places[index] in allowed]
        return min(found, key=lambda index: self.places[index] != self.origins[index], default=None)

    def arriving(self, place: str) -> KitchenState:
        return self._replace(robot_at=place, visited=self.visited | {place})

    def moving(self, index: int, place: str) -> KitchenState:
        return self._replace(places=(*self.places[:index], place, *self.places[index + 1 :]))


class Kitchen(SymbolicWorld[KitchenState]):
    name = "kitchen"
    start_fields = tuple(_Start.model_fields)
    # Only `find` is taken unasked: any other skill would leave something where nobody wanted it.
    skills = tuple(
        SkillInfo((f"{verb} the {noun}",), "auto" if verb == "find" else "never", lasts=False) for verb, noun in _SKILLS
    )

    def start(self, fields: Mapping[str, Any]) -> KitchenState:
        start = validated(_Start, fields)
        places = tuple(each.at for each in start.objects)
        if places.count(GRIPPER) > 1:
            raise AffordantError("objects: the gripper holds one at most")
        names = tuple(each.name for each in start.objects)
        return KitchenState(names, places, places, start.robot_at, frozenset([start.robot_at]))

    def apply(self, state: KitchenState, skill: int) -> KitchenState | None:
        verb, noun = _SKILLS[skill]
        if verb == "go to":
            return state.arriving(noun)
        if verb == "put down":
            return state.moving(state.places.index(GRIPPER), state.robot_at) if state.held == noun else None
        if (index := state.pick(noun, PLACES if verb == "find" else [state.robot_at])) is None:
            return None
        if verb == "find":
            return state.arriving(state.places[index])
        return None if state.held else state.moving(index, GRIPPER)

    def achieved(self, state: KitchenState, skill: int) -> bool:
        verb, noun = _SKILLS[skill]
        return (verb in ("find", "pick up") and state.held == noun) or super().achieved(state, skill)

    def describe(self, state: KitchenState) -> str:
        lists = {
            place: ", ".join(name for name, at in zip(state.names, state.places, strict=True) if at == place)
            for place in PLACES
        }
        parts = [f"{_SAID.get(place, f'On the {place}')}: {names}." for place, names in lists.items() if names]
        holding = f", holding the {state.held}" if state.held else ""
        return " ".join([*parts, f"The robot is at the {state.robot_at}{holding}."])

    def goal(self, goal: Any, start: KitchenState) -> Callable[[KitchenState], bool]:
        wanted = validated(_Goal, goal, "goal")
        return lambda state: (
            wanted.robot_at in (None, state.robot_at)
            and state.visited.issuperset(wanted.visited)
            and _assignable(wanted.objects, state, frozenset(range(len(state.names))))
        )

    def same_result(self, expected: KitchenState, actual: KitchenState) -> bool:
        """Where the robot went matters only if no object was to move."""
        if sorted(zip(expected.names, expected.places, strict=True)) != sorted(
            zip(actual.names, actual.places, strict=True)
        ):
            return False
        return expected.places != expected.origins or (
            expected.robot_at == actual.robot_at and expected.visited <= actual.visited
        )

    def ways_on(self, goal: Any, start: KitchenState) -> Callable[[KitchenState], Iterable[int]]:
        needs = validated(_Goal, goal).objects

        def useful(state: KitchenState, verb: str, noun: str) -> bool:
            if verb == "put down":
                return any(noun in need.any_of and need.at == state.robot_at for need in needs)
            return verb == "go to" or (verb == "pick up" and any(noun in need.any_of for need in needs))

        return lambda state: [index for index, skill in enumerate(_SKILLS) if useful(state, *skill)]


def _assignable(needs: list[_Need], state: KitchenState, unused: frozenset[int]) -> bool:
    """Whether each need can have objects of its own, with every other object where it started."""
    if not needs:
        return all(state.places[index] == state.origins[index] for index in unused)
    need, *others = needs
    fitting = [index for index in unused if state.names[index] in need.any_of and state.places[index] == need.at]
    return any(
        _assignable(others, state, unused.difference(chosen))
        for chosen in combinations(fitting, need.count)
        if not need.distinct or len({state.names[index] for index in chosen}) == need.count
    )
