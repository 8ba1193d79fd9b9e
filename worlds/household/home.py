"""A room's state, and what each skill does to it. A method gives `None` if its skill cannot run."""

from typing import NamedTuple

from .things import KNIVES, OPENABLE, RECEPTACLES

Pairs = frozenset[tuple[str, str]]


class Home(NamedTuple):
    things: frozenset[str]
    inside: Pairs
    """Each thing with the receptacle that it is directly in."""
    held: str | None = None
    found: str | None = None
    opened: frozenset[str] = frozenset()
    on: frozenset[str] = frozenset()
    marks: Pairs = frozenset()
    """Each thing with `sliced`, `hot`, `clean` or `cold`."""
    picked: frozenset[str] = frozenset()
    hidden: frozenset[str] = frozenset()
    """Things in a receptacle that the robot has not yet seen them in."""

    def holder(self, thing: str) -> str | None:
        return next((outer for inner, outer in self.inside if inner == thing), None)

    def around(self, thing: str) -> list[str]:
        """The receptacles around it, from the inside out."""
        return [outer, *self.around(outer)] if (outer := self.holder(thing)) else []

    def spot(self, thing: str) -> str:
        return "sink" if thing == "faucet" else [thing, *self.around(thing)][-1]

    def near(self, thing: str) -> bool:
        return thing in self.things and self.found is not None and self.spot(thing) == self.spot(self.found)

    def reaches(self, thing: str) -> bool:
        return self.near(thing) and not self._any_closed(self.around(thing))

    def find(self, thing: str) -> Home | None:
        if thing not in self.things or self.spot(thing) == self.held:
            return None
        return self._replace(found=thing, hidden=self.hidden - {thing, *self.around(thing)})

    def pick_up(self, thing: str) -> Home | None:
        if self.held or not self.reaches(thing):
            return None
        holder, found = self.holder(thing), self.found
        if found and thing in (found, *self.around(found)):
            found = holder
        inside = self.inside - {(thing, holder)}
        return self._replace(held=thing, found=found, inside=inside, picked=self.picked | {thing})

    def put_down(self, thing: str) -> Home | None:
        if self.held != thing:
            return None
        target = "sink" if self.found == "faucet" else self.found
        if target and target not in RECEPTACLES:
            target = self.holder(target)
        if target is None:
            return self._replace(held=None, found=thing)
        if self._any_closed([target, *self.around(target)]):
            return None
        return self._replace(held=None, inside=self.inside | {(thing, target)}, hidden=self.hidden - {thing})._settled()

    def open(self, thing: str) -> Home | None:
        if thing in self.opened or thing in self.on or not self.near(thing):
            return None
        return self._replace(opened=self.opened | {thing})

    def close(self, thing: str) -> Home | None:
        if thing not in self.opened or not self.near(thing):
            return None
        return self._replace(opened=self.opened - {thing})._settled()

    def turn_on(self, thing: str) -> Home | None:
        if thing in self.on or thing in self.opened or not self.near(thing):
            return None
        return self._replace(on=self.on | {thing})._settled()

    def turn_off(self, thing: str) -> Home | None:
        return self._replace(on=self.on - {thing}) if thing in self.on and self.near(thing) else None

    def slice(self, thing: str) -> Home | None:
        if self.held not in KNIVES or not self.reaches(thing):
            return None
        return self._replace(marks=self.marks | {(thing, "sliced")})

    def _any_closed(self, receptacles: list[str]) -> bool:
        return any(each in OPENABLE and each not in self.opened for each in receptacles)

    def _settled(self) -> Home:
        """Appliances act on what the robot has put down, not on what they held from the start."""
        acting = {
            ("microwave", "hot"): "microwave" in self.on,
            ("sink", "clean"): "faucet" in self.on,
            ("fridge", "cold"): "fridge" not in self.opened,
        }
        gained = {
            (thing, mark)
            for (appliance, mark), active in acting.items()
            for thing in self.picked
            if active and appliance in self.around(thing)
        }
        return self._replace(marks=self.marks | gained)
