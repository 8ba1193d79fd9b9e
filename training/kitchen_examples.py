"""The kitchen prompt's large pool: requests composed from `phrases/kitchen.yaml`, each with a scene and a plan."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..planner.examples import Example
from ..worlds.kitchen import GRIPPER, NAMES, TRASH, Kitchen
from .phrasing import Phrases

_SURFACES = ("table", "close counter", "far counter")


class _Draft:
    """One example. Each clause adds what it needs to the scene, and says what must stay out of it."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.random = phrases, phrases.random
        self.objects: list[tuple[str, str]] = []
        self.spoken_for: set[str] = set()
        self.surfaces: list[str] = list(_SURFACES)
        self.steps: list[str] = []
        self.before = ""

    def add(self, name: str, place: str | None = None) -> str:
        self.objects.append((name, place or self.random.choice(self.surfaces)))
        self.spoken_for.add(name)
        return name

    def fresh(self, among: Sequence[str] = NAMES) -> str:
        return self.random.choice([name for name in among if name not in self.spoken_for])

    def called(self, name: str) -> str:
        return self.phrases.one("names", name)

    def thing(self) -> tuple[str, list[str]]:
        """Words for one or more objects, and those objects."""
        ways = {self._named: 9, self._of_a_kind: 5, self._several: 2, self._all_but: 2.5, self._on_a_surface: 2}
        return self.phrases.weighted(ways)()

    def _named(self) -> tuple[str, list[str]]:
        name = self.add(self.fresh())
        source = f" from the {self.objects[-1][1]}" if self.phrases.chance(0.1) else ""
        if self.phrases.chance(0.06):
            self.objects.pop()  # The plan stays true to the words. The affordances say that it cannot be done.
        return f"{self.random.choice(('the', 'the', 'a', 'my'))} {self.called(name)}{source}", [name]

    def _of_a_kind(self) -> tuple[str, list[str]]:
        kind = self.random.choice(self.phrases["kinds"])
        return self._one_of(kind), [self.add(self.fresh(kind["is"]))]

    def _several(self) -> tuple[str, list[str]]:
        count = self.random.choice((2, 2, 3))
        number = self.phrases.one("counts", count)
        if self.phrases.chance(0.45):
            name = self.fresh()
            return f"{number} {self.called(name)}s", [self.add(name) for _ in range(count)]
        kind = self.random.choice(self.phrases["kinds"][:6])
        names = [self.add(self.fresh(kind["is"])) for _ in range(count)]
        if self.phrases.chance(0.25):
            self.spoken_for.update(kind["is"])
            number = "all the"
        elif self.phrases.chance(0.3):
            number += " different"
        return f"{number} {self.phrases.pick(kind['nouns'])}s", names

    def _all_but(self) -> tuple[str, list[str]]:
        kinds = self.phrases["kinds"]
        kind = self.random.choice([*kinds[:5], *kinds[1:3], {"is": NAMES, "like": "something|anything"}])
        narrower = [other for other in kinds[:5] if set(other["is"]) < set(kind["is"])]
        if narrower and self.phrases.chance(0.7):
            other = self.random.choice(narrower)
            self.add(self.fresh(other["is"]))
            self.spoken_for.update(other["is"])
            ruled_out = self.random.choice(("a ", "")) + self.phrases.pick(other["nouns"])
        else:
            ruled_out = self.random.choice(("the ", "")) + self.called(self.add(self.fresh(kind["is"])))
        return self.phrases.one("excepts").format(self._one_of(kind), ruled_out), [self.add(self.fresh(kind["is"]))]

    def _one_of(self, kind: Mapping[str, Any]) -> str:
        if "like" in kind and ("nouns" not in kind or self.phrases.chance(0.4)):
            return self.phrases.pick(kind["like"])
        return f"{self.random.choice(('a', 'a', 'the', 'any'))} {self.phrases.pick(kind['nouns'])}"

    def _on_a_surface(self) -> tuple[str, list[str]]:
        place = self.random.choice([each for each in self.surfaces if all(each != at for _, at in self.objects)])
        self.surfaces.remove(place)
        count = self.random.choice((1, 1, 1, 2, 3))
        names = [self.add(self.fresh(), place) for _ in range(count)]
        if count == 1 and not self.steps and self.phrases.chance(0.3):
            self.before = self.phrases.one("forgotten").format(place)
            return "it", names
        if self.phrases.chance(0.25):
            return self.phrases.one("all_but").format(place, self.called(self.add(self.fresh(), place))), names
        return self.phrases.one("somethings" if count == 1 else "everythings").format(place), names

    def send(self, words: str, names: Sequence[str], destinations: Sequence[str]) -> str:
        """A clause that takes the objects somewhere."""
        to = self.random.choice(destinations)
        for name in names:
            if (name, GRIPPER) not in self.objects:
                self.steps += [f"find the {name}", f"pick up the {name}"]
            if to != GRIPPER:
                self.steps += [f"go to the {to}"] * (to != "here") + [f"put down the {name}"]
        if to in self.phrases["to"]:
            return self.phrases.one("to", to).format(words)
        return self.phrases.one("to", "place").format(words, self.phrases.one("places", to) if to in _SURFACES else to)

    def carry(self) -> str:
        things = [self.thing() for _ in range(self.random.choices((1, 2, 3), (12, 2, 1))[0])]
        words = _listing([words for words, _ in things])
        return self.send(
            words, [name for _, names in things for name in names], ("user",) * 4 + (TRASH,) * 2 + _SURFACES
        )

    def carry_twice(self) -> str:
        return self.phrases.one("joins").format(self.carry(), self.carry() if self.phrases.chance(0.9) else self.go())

    def carry_sparing(self) -> str:
        return self.phrases.one("spares").format(self.carry(), self.called(self.add(self.fresh())))

    def carry_apart(self) -> str:
        parts = []
        verb, preposition = self.phrases.one("apart").split()
        for place in self.random.sample([*_SURFACES, TRASH], 2):
            words, names = self._named()
            self.send(words, names, [place])
            parts.append(f"{words} {preposition} the {self.phrases.one('places', place)}")
        return f"{verb} {_listing(parts)}"

    def hold(self) -> str:
        return self.send(*self.random.choice((self._named, self._named, self._of_a_kind))(), [GRIPPER])

    def from_the_gripper(self) -> str:
        name = self.add(self.fresh(), GRIPPER)
        words = self.phrases.one("held") if self.phrases.chance(0.25) else f"the {self.called(name)}"
        return self.send(words, [name], ("here",) * 4 + ("user", TRASH, *_SURFACES))

    def need(self) -> str:
        kind = self.random.choice([kind for kind in self.phrases["kinds"] if "needs" in kind])
        self.send("", [self.add(self.fresh(kind["is"]))], ["user"])
        self.before = f"{self.phrases.pick(kind['needs'])}."
        return self.phrases.one("helps")

    def refer_back(self) -> str:
        words, names = self._named()
        self.before = self.phrases.one("cravings").format(words)
        return self.send(self.phrases.one("pronouns"), names, ("user", "user", "user", TRASH))

    def go(self) -> str:
        places = self.random.sample([*_SURFACES, TRASH, "user"], self.random.choices((1, 2, 3, 4), (8, 1, 2, 1))[0])
        places = [place for place in places if place != "user"] or places
        self.steps += [f"go to the {place}" for place in places]
        if places == ["user"]:
            return self.phrases.one("come")
        said = [self.phrases.one("places", place) for place in places]
        if len(said) == 1:
            return self.phrases.one("go").format(*said)
        return self.phrases.one("tour").format(_listing([f"the {each}" for each in said]))

    def impossible(self) -> str:
        match self.random.randrange(5):
            case 0 | 1:
                thing = self.phrases.one("unknown_things")
                return self.send(
                    f"{self.random.choice(('a', 'the', 'my'))} {thing}", [thing], ("user", "user", TRASH, "table")
                )
            case 2:
                return self.send(*self._named(), [self.phrases.one("unknown_places")])
            case 3:
                self.steps.append(f"{self.phrases.one('unknown_actions')} the {self.add(self.fresh())}")
            case _:
                self.steps.append(self.phrases.one("unknown_chores"))
        return self.steps[-1]

    def partly_impossible(self) -> str:
        return self.phrases.one("joins").format(self.carry(), self.impossible())

    def vague(self) -> str:
        if self.phrases.chance(0.4):
            return self.phrases.one("vague_moves").format(self.called(self.add(self.fresh())))
        self.add(self.fresh())  # With the distractors, there is more than one thing that it might be.
        self.add(self.fresh())
        return self.send(self.phrases.one("vague_things"), [], ("user", TRASH, "table", "far counter"))

    def example(self) -> Example:
        ways = {
            self.carry: 46, self.carry_twice: 10, self.carry_sparing: 4, self.carry_apart: 3, self.hold: 7,
            self.from_the_gripper: 10, self.need: 3, self.refer_back: 3, self.go: 8, self.impossible: 6,
            self.partly_impossible: 1, self.vague: 2,
        }  # fmt: skip
        clause = self.phrases.weighted(ways)()
        if not self.before and self.phrases.chance(0.15):
            mention = self.phrases.one("mentions").format(self.called(self.add(self.fresh())))
            self.before = mention if self.phrases.chance(0.6) else self.phrases.one("asides")
        for _ in range(self.random.randrange(5)):
            self.add(self.fresh())
        self.random.shuffle(self.objects)
        start = {
            "robot_at": self.random.choice(("user", "user", "user", *_SURFACES)),
            "objects": [{"name": name, "at": place} for name, place in self.objects],
        }
        request = self.phrases.sentence(clause, self.before)
        return Example(request=request, scene=Kitchen().scene_of(start), steps=self.steps, unclear=not self.steps)


def _listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def kitchen_examples(count: int) -> list[Example]:
    phrases = Phrases("kitchen")
    examples: list[Example] = []
    while len(examples) < count:
        with suppress(IndexError):  # The draft ran out of objects or surfaces.
            if len((example := _Draft(phrases).example()).steps) <= 16:
                examples.append(example)
    return examples
