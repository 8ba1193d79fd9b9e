"""What each tabletop skill is for, and the simulator's verdict on it. Only training and benchmarks ask."""

from dataclasses import asdict, dataclass

from ...core.features import Observation
from ..arm import near
from .scene import HANDLES, HOME, IN_THE_DRAWER, Poses, Scene


@dataclass(frozen=True)
class Goal:
    """A skill's text, and the one fact of the scene that it brings about."""

    text: str
    fact: str
    value: str

    def holds(self, observation: Observation) -> bool:
        if self == RECOVER:
            poses = Poses.of(observation)
            return near(poses.gripper, HOME) and not poses.holding
        return Scene.of(observation).meets({self.fact: self.value})

    def undoes(self, other: Goal) -> bool:
        return self.fact == other.fact and self.value != other.value

    def finished(self, observation: Observation) -> bool:
        return Poses.of(observation).clear() and self.holds(observation)

    def succeeded(self, before: Observation, after: Observation) -> bool:
        """Finished, with every other fact as it was. Recovery may have had to set the cube down."""
        untouched = {} if self == RECOVER else asdict(Scene.of(before))
        untouched.pop(self.fact, None)
        return self.finished(after) and Scene.of(after).meets(untouched)

    def possible(self, scene: Scene) -> bool:
        """Whether physics allows it. This picks starts for demonstrations; affordances are learned without it."""
        if self.fact in HANDLES:
            return getattr(scene, f"{self.fact}_lock") == "unlocked"
        if self.fact == "cube" and IN_THE_DRAWER in (self.value, scene.cube):
            return scene.drawer == "open"
        return True


RECOVER = Goal("recover the arm", "arm", "home")
GOALS = (
    *(
        goal
        for thing in HANDLES
        for goal in (
            Goal(f"open the {thing}", thing, "open"),
            Goal(f"close the {thing}", thing, "closed"),
            Goal(f"lock the {thing}", f"{thing}_lock", "locked"),
            Goal(f"unlock the {thing}", f"{thing}_lock", "unlocked"),
        )
    ),
    Goal("put the cube in the drawer", "cube", IN_THE_DRAWER),
    Goal("put the cube in the middle", "cube", "middle"),
    Goal("put the cube by the window", "cube", "by the window"),
    Goal("put the cube by the drawer", "cube", "by the drawer"),
)
