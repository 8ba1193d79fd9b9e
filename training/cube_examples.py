"""The cubes' large pool: requests composed from `phrases/cubes.yaml`, each with its scene and plan."""

from ..planner.examples import Example
from ..worlds.cubes.goals import PLACE, STACK
from ..worlds.cubes.scene import COLOURS, SPOTS, Layout
from .phrasing import Phrases

_Clause = tuple[str, list[str]]


class _Composer:
    """One example's scene, and the ways to ask for something in it."""

    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.random = phrases, phrases.random
        supports, below = {}, ""
        for colour, spot in zip(self.colours(), self.random.sample(list(SPOTS), 3), strict=True):
            supports[colour], below = f"{below} cube" if below and phrases.chance(0.35) else spot, colour
        self.layout = Layout(**supports)
        self.cube_form, self.spot_form = phrases.one("cubes"), phrases.one("spots")

    def colours(self) -> list[str]:
        return self.random.sample(COLOURS, 3)

    def cube(self, colour: str) -> str:
        return (self.phrases.one("cubes") if self.phrases.chance(0.3) else self.cube_form).format(colour)

    def onto(self, support: str) -> str:
        if support in SPOTS:
            return f"{self.phrases.one('onto_spot')} {self.spot_form.format(support.split()[1])}"
        return f"{self.phrases.one('onto_cube')} {self.cube(support)}"

    def moves(self) -> _Clause:
        count, colours, spots = (
            self.random.choice((1, 1, 2, 3, 3, 3)),
            self.colours(),
            self.random.sample(list(SPOTS), 3),
        )
        if self.phrases.chance(0.4):  # Spots that are taken, as in a reshuffle.
            spots = self.random.sample(
                [*dict.fromkeys([each for each in (*self.layout, *spots) if each in SPOTS])][:3], 3
            )
        supports = [
            colours[at - 1] if (at or count == 1) and self.phrases.chance(0.2) else spots[at] for at in range(count)
        ]
        pairs = list(zip(colours, supports, strict=False))
        if self.phrases.chance(0.35):
            opening, form = self.phrases.one("openings") if count > 1 else "make sure that", self.phrases.one("states")
        else:
            opening, form = self.phrases.one("verbs"), "{0} {1}"
        parts = [form.format(self.cube(colour), self.onto(support)) for colour, support in pairs]
        listed = self.phrases.one("lists").format(*parts) if count == 3 else " and ".join(parts)
        return f"{opening} {listed}", [_step(*pair) for pair in pairs]

    def tower(self) -> _Clause:
        low, middle, high = self.colours()
        spot = self.random.choice(list(SPOTS)) if self.phrases.chance(0.65) else ""
        where = f" {self.random.choice(('on', 'at'))} {spot}" * bool(spot)
        order = self.phrases.one("towers").format(*map(self.cube, (low, middle, high)))
        words = f"{self.phrases.one('builds')}{where}{self.random.choice((':', ',', ' with'))} {order}"
        return words, [_step(low, spot) for _ in range(bool(spot))] + [_step(middle, low), _step(high, middle)]

    def by_the_scene(self) -> _Clause:
        first, second, _ = self.colours()
        here, there = getattr(self.layout, first), getattr(self.layout, second)
        if here not in SPOTS or there not in SPOTS:
            way, steps = "unders", [_step(first, second)]
        elif self.phrases.chance(0.6):
            way, steps = "swaps", [_step(first, there), _step(second, here)]
        else:
            way, steps = "replaces", [_step(first, there)]
        return self.phrases.one(way).format(self.cube(first), self.cube(second)), steps

    def impossible(self) -> _Clause:
        colour, strange, verb = self.colours()[0], self.phrases.one("unknown_colours"), self.phrases.one("verbs")
        match self.random.randrange(4):
            case 0:
                spot = self.random.choice(list(SPOTS))
                return f"{verb} {self.cube(strange)} {self.onto(spot)}", [_step(strange, spot)]
            case 1:
                return f"{verb} {self.cube(colour)} {self.onto(strange)}", [_step(colour, strange)]
            case 2:
                place = self.phrases.one("unknown_places")
                return f"{verb} {self.cube(colour)} {place}", [f"put the {colour} cube {place}"]
        action = self.phrases.one("unknown_actions")
        return f"{action} {self.cube(colour)}", [f"{action} the {colour} cube"]

    def vague(self) -> _Clause:
        return self.phrases.one("vague"), []

    def example(self) -> Example:
        ways = {self.moves: 52, self.tower: 22, self.by_the_scene: 8, self.impossible: 15, self.vague: 3}
        words, steps = self.phrases.weighted(ways)()
        return Example(
            request=self.phrases.sentence(words), scene=self.layout.describe(), steps=steps, unclear=not steps
        )


def _step(colour: str, support: str) -> str:
    cube = f"{colour} cube"
    return (
        PLACE.format(cube=cube, spot=support) if support in SPOTS else STACK.format(cube=cube, target=f"{support} cube")
    )


def cube_examples(count: int) -> list[Example]:
    phrases = Phrases("cubes")
    return [_Composer(phrases).example() for _ in range(count)]
