"""The jobs of a rebuild that run the simulator: each plays chains of skills, and returns what can be learned."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch

from ..core.features import Observation, stack
from ..skills.checkpoints import load_policy
from ..skills.skill import Actuator, Ending, Skill
from ..worlds.simulated import Aim
from .curricula import CURRICULA
from .curricula.curriculum import Curriculum
from .episodes import Episode, explore, noisy_teacher, random_starts
from .frames import Demonstration
from .trials import Trial
from .workers import advance

_CHAINS_PER_CONDITION = 3


def demonstrate(world: str, seed: int) -> list[tuple[str, Demonstration]]:
    """With the name of each one's policy. The noisy action ran; the clean one is the label."""
    curriculum = CURRICULA[world]
    episodes = explore(
        curriculum, partial(noisy_teacher, curriculum), seed, impossible_weight=0.2, interruption_rate=0.25
    )
    advance()
    return [(curriculum.motions[each.goal].policy, labelled(curriculum, each)) for each in episodes if each.succeeded]


def labelled(curriculum: Curriculum, episode: Episode) -> Demonstration:
    actions = np.stack([curriculum.teach(episode.goal, observation) for observation in episode.observations])
    return Demonstration(curriculum.inputs[episode.goal](episode.stacked), actions)


def practise(world: str, policies: Path, seed: int) -> list[Episode]:
    """The weakest skills: one from a random start, and one from where that ends."""
    curriculum = CURRICULA[world]
    episodes = explore(curriculum, partial(_perform, world, policies), seed, 0, 0, curriculum.weakest, length=2)
    advance()
    return episodes


def roll_out(world: str, policies: Path, seed: int) -> list[Trial]:
    curriculum = CURRICULA[world]
    episodes = explore(
        curriculum, partial(_perform, world, policies), seed, impossible_weight=0.6, interruption_rate=0.1
    )
    untidy = _trial(curriculum, None, random_starts(curriculum, seed, curriculum.random_starts))
    advance()
    return [*(_trial_of(curriculum, each) for each in episodes), untidy]


def roll_out_worn(world: str, policies: Path, seed: int) -> list[Trial]:
    """In one condition."""
    curriculum, perform = CURRICULA[world], partial(_perform, world, policies)
    curriculum.wear(curriculum.world, seed)
    seeds = np.random.default_rng([seed, 4]).integers(2**41, 2**42, size=_CHAINS_PER_CONDITION).tolist()
    episodes = [episode for each in seeds for episode in explore(curriculum, perform, each, 0, 0)]
    curriculum.wear(curriculum.world, None)
    advance()
    return [_trial_of(curriculum, each) for each in episodes]


def _perform(
    world: str, policies: Path, goal: Aim, start: Observation, act: Actuator, random: torch.Generator, limit: int
) -> Ending:
    return _skill(world, policies, goal).run(start, act, goal.finished, random, limit)  # There is no detector yet.


@cache
def _skill(world: str, policies: Path, goal: Aim) -> Skill:
    manifest, motion = CURRICULA[world].manifest, CURRICULA[world].motions[goal]
    return Skill(motion, load_policy(policies / motion.policy), manifest.channels, manifest.action_space())


def _trial_of(curriculum: Curriculum, episode: Episode) -> Trial:
    skill = None if episode.goal == curriculum.recover else curriculum.goals.index(episode.goal)
    succeeded = None if episode.interrupted or skill is None else episode.succeeded
    return _trial(curriculum, skill, episode.observations, succeeded)


def _trial(
    curriculum: Curriculum, skill: int | None, seen: Sequence[Observation], succeeded: bool | None = None
) -> Trial:
    return Trial(skill, stack(seen), succeeded, np.array(list(map(curriculum.labels, seen)), np.float32))
