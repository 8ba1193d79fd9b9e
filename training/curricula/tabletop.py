"""The tabletop's library: each skill's policy, features and step limit."""

from collections.abc import Iterable
from math import pi

from ...core.features import ENVIRONMENT, STATE, Observation
from ...core.fitting import Schedule
from ...skills.manifest import Manifest, Motion, SkillEntry, Term
from ...skills.policies import ActConfig, DiffusionConfig, PolicyConfig
from ...worlds.arm import ACTIONS, RATE, xyz
from ...worlds.tabletop.goals import GOALS, RECOVER, Goal
from ...worlds.tabletop.scene import BUTTONS, CHANNELS, HANDLES, HOME, IN_THE_DRAWER, SPOTS, UNITS, Poses, Scene
from ...worlds.tabletop.simulator import Tabletop
from ...worlds.tabletop.teacher import GRASP_BIAS, YAW_ORIGIN, cube_target, teach
from ...worlds.tabletop.wear import Wear
from ..value_learning import ValueBudget
from .curriculum import Budget, Curriculum

CUBE_POLICY, FIXTURE_POLICY = "cube", "fixtures"

# A model that words a step in one of these ways has still chosen the skill, and has not asked for something else.
_OTHER_TEXTS = {
    "open the drawer": ("pull the drawer out",),
    "close the drawer": ("shut the drawer",),
    "close the window": ("shut the window",),
    "put the cube in the middle": ("take the cube out of the drawer", "move the cube to the middle"),
    "put the cube by the window": ("put the cube next to the window", "put the cube near the window"),
    "put the cube by the drawer": ("put the cube next to the drawer", "put the cube near the drawer"),
}

_GRIPPER, _CUBE = list(xyz("gripper")), list(xyz("cube"))
_FINE = 0.02
_ARM = [
    Term(of=[*_GRIPPER, "gripper.closure"]),
    Term(of=["gripper.yaw"], offset=[-YAW_ORIGIN], period=pi),
]
_CUBE_YAW = Term(of=["cube.yaw"], offset=[GRASP_BIAS], period=pi / 2)
_CUBE_FROM_GRIPPER = Term(of=_CUBE, minus=_GRIPPER, squash=_FINE)


def _towards(point: Iterable[float], origin: list[str], squash: float = _FINE) -> Term:
    return Term(offset=[float(coordinate) for coordinate in point], minus=origin, squash=squash)


VALUE_FEATURES = [
    *_ARM,
    _CUBE_FROM_GRIPPER,
    Term(of=["drawer.y", "window.x", "drawer.locked", "window.locked"]),
    Term(of=["cube.y"], minus=["drawer.y"]),
    _CUBE_YAW,
    _towards(HOME, _GRIPPER, 0.04),
    *(_towards(spot, _CUBE, 0.04) for spot in SPOTS.values()),
]


def motion(goal: Goal) -> Motion:
    """Features are relative to the gripper and the target, so that skills of a kind can share one network."""
    if goal.fact == "cube" or goal == RECOVER:
        policy, limit = CUBE_POLICY, 160
        terms = [
            _CUBE_FROM_GRIPPER,
            _towards(cube_target(goal), _CUBE),
            _CUBE_YAW,
            Term(of=["cube.yaw"], minus=["gripper.yaw"], period=pi / 2),
            _towards(HOME, _GRIPPER) if goal == RECOVER else Term(offset=[0] * 6),
            Term(offset=[goal == RECOVER]),
        ]
    elif goal.fact in HANDLES:
        policy, limit, handle = FIXTURE_POLICY, 100, list(xyz(goal.fact))
        terms = [
            Term(of=handle, minus=_GRIPPER, squash=_FINE),
            _towards(HANDLES[goal.fact][goal.value], handle),
            Term(offset=[0, goal.fact == "drawer", goal.fact == "window"]),
        ]
    else:
        policy, limit, thing = FIXTURE_POLICY, 60, goal.fact.removesuffix("_lock")
        locked = [f"{thing}.locked"]
        still_to_press = Term(offset=[1], minus=locked) if goal.value == "locked" else Term(of=locked)
        terms = [_towards(BUTTONS[thing], _GRIPPER), Term(offset=[0] * 6), still_to_press, Term(offset=[0, 0])]
    return Motion(policy=policy, step_limit=limit, features={STATE: _ARM, ENVIRONMENT: terms})


def _policy_config(policy: str, sizes: dict[str, int]) -> PolicyConfig:
    action_size = len(ACTIONS)
    if policy == CUBE_POLICY:
        return ActConfig(
            inputs=sizes, action_size=action_size, encoder_dims=(192, 192), dim_feedforward=192, pre_norm=True
        )
    return DiffusionConfig(
        inputs=sizes,
        action_size=action_size,
        encoder_dims=(256, 256, 64),
        down_dims=(32, 32),
        prediction_type="sample",
        num_inference_steps=4,
    )


def _manifest() -> Manifest:
    skills = [
        SkillEntry(
            **dict(motion(goal)),
            texts=[goal.text, *_OTHER_TEXTS.get(goal.text, ())],
            enabling="auto",
            side_effect=_side_effect(goal),
        )
        for goal in GOALS
    ]
    channels = {feature: list(names) for feature, names in CHANNELS.items()}
    return Manifest(
        name="tabletop",
        rate=RATE,
        channels=channels,
        units=UNITS,
        actions=ACTIONS,
        values="tabletop",
        value_features=VALUE_FEATURES,
        skills=skills,
        recovery=motion(RECOVER),
    )


def _side_effect(goal: Goal) -> str:
    return f"{goal.fact.removesuffix('_lock')} left {'in the middle' if goal.value == 'middle' else goal.value}"


def _weight(goal: Goal, scene: Scene, impossible: float) -> float:
    """Goals with preconditions are seldom possible, so they are favoured when they are."""
    if scene.meets({goal.fact: goal.value}):
        return 0.0
    if not goal.possible(scene):
        return impossible
    return 3.0 if goal.fact in HANDLES or goal.value == IN_THE_DRAWER else 1.0


def _labels(observation: Observation) -> list[bool]:
    scene = Scene.of(observation)
    achieved = [getattr(scene, goal.fact) == goal.value for goal in GOALS]
    # With a margin, so that a detector that is a little off still ends a skill only when the arm is clear.
    return [*achieved, RECOVER.holds(observation), Poses.of(observation).clear(by=0.006)]


def _wear(simulator: Tabletop, seed: int | None) -> None:
    simulator.wear = Wear() if seed is None else Wear.drawn(seed)


_BUDGET = Budget(750, Schedule(9_000), 700, ValueBudget.of(30_000, 1_500, 6_000), practice_chains=400, conditions=60)
_CUBE_GOALS = [goal for goal in GOALS if goal.fact == "cube"]
CURRICULUM = Curriculum(
    _manifest(),
    GOALS,
    RECOVER,
    Tabletop,
    teach,
    _weight,
    _labels,
    _policy_config,
    _BUDGET,
    random_starts=40,
    weakest=_CUBE_GOALS,
    wear=_wear,
)
