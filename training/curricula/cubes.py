"""The cubes' library: two skills with arguments, one policy for both, and features that follow the arguments."""

from math import pi

from ...core.features import ENVIRONMENT, STATE, Observation
from ...core.fitting import Schedule
from ...skills.manifest import Manifest, Motion, SkillEntry, Term
from ...skills.policies import ActConfig
from ...worlds.arm import ACTIONS, ARM_UNITS, RATE, xyz
from ...worlds.cubes.goals import GOALS, PLACE, RECOVER, STACK, Move
from ...worlds.cubes.scene import CHANNELS, CUBES, HOME, PARKING, SIDE, SPOTS, Layout, Poses
from ...worlds.cubes.simulator import Cubes
from ...worlds.cubes.teacher import teach
from ..value_learning import ValueBudget
from .curriculum import Budget, Curriculum

_POLICY, _FINE = "carry", 0.02
_GRIPPER, _CUBE = list(xyz("gripper")), list(xyz("{cube}"))
_ARM = [Term(of=[*_GRIPPER, "gripper.closure"]), Term(of=["gripper.yaw"], period=pi)]
_TO_HOME = Term(offset=list(HOME), minus=_GRIPPER, squash=_FINE)


def _nearest_cube(to: list[str], above: float = 0.0) -> Term:
    return Term(nearest=list(CUBES), of=list(xyz("")), minus=to, offset=[0, 0, -above], squash=_FINE)


def _how_far(term: Term) -> Term:
    return term.model_copy(update={"distance": True, "squash": SIDE})


def _skill(text: str, support: str, above: float, side_effect: str) -> SkillEntry:
    """`above` is how far over its support's position the cube belongs."""
    place = list(xyz(support))
    to_place = Term(of=place, minus=_CUBE, offset=[0, 0, above], squash=_FINE)
    to_cube = Term(of=_CUBE, minus=_GRIPPER, squash=_FINE)
    turn = Term(of=["{cube}.yaw"], minus=["gripper.yaw"], period=pi / 2, squash=0.1)
    return SkillEntry(
        texts=[text],
        policy=_POLICY,
        step_limit=110,
        features={STATE: _ARM, ENVIRONMENT: [to_cube, to_place, turn, Term(offset=[0] * 7)]},
        value_features=[
            *(_ARM[0], _TO_HOME, Term(of=[_CUBE[2], place[2]]), Term(offset=[above])),
            # Is a cube held; is this one in its place; does one lie on it; does one lie where it is to go?
            *map(
                _how_far, (_nearest_cube(_GRIPPER), to_place, _nearest_cube(_CUBE, SIDE), _nearest_cube(place, above))
            ),
            _how_far(to_cube),
        ],
        enabling="auto",
        side_effect=side_effect,
    )


def _weight(goal: Move, layout: Layout, impossible: float) -> float:
    """There are many more spots than cubes, so stacking is favoured."""
    return (
        0.0 if goal.holds(layout) else (1.0 if goal.support in SPOTS else 5.0) * (goal.possible(layout) or impossible)
    )


def _labels(observation: Observation) -> list[bool]:
    layout = Layout.of(observation)
    return [*(goal.holds(layout) for goal in GOALS), RECOVER.finished(observation), Poses.of(observation).clear(0.006)]


_TO_PARKING = Term(offset=list(PARKING), minus=_GRIPPER, squash=_FINE)
CURRICULUM = Curriculum(
    Manifest(
        name="cubes",
        rate=RATE,
        channels={feature: list(names) for feature, names in CHANNELS.items()},
        units=ARM_UNITS,
        actions=ACTIONS,
        objects={"cube": list(CUBES), "target": list(CUBES), "spot": list(SPOTS)},
        values="cubes",
        skills=[
            _skill(STACK, "{target}", SIDE, "{cube} left on the {target}"),
            _skill(PLACE, "{spot}", 0, "{cube} left on {spot}"),
        ],
        recovery=Motion(
            policy=_POLICY,
            step_limit=110,
            features={
                STATE: _ARM,
                ENVIRONMENT: [_nearest_cube(_GRIPPER), _TO_PARKING, Term(offset=[0, 0, 1]), _TO_HOME],
            },
        ),
    ),
    GOALS,
    RECOVER,
    Cubes,
    teach,
    _weight,
    _labels,
    lambda _, sizes: ActConfig(
        inputs=sizes, action_size=len(ACTIONS), encoder_dims=(192, 192), dim_feedforward=192, pre_norm=True
    ),
    Budget(300, Schedule(9_000), 420, ValueBudget.of(10_000, 2_000, 10_000)),
    random_starts=8,
)
