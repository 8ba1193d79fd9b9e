"""A chunk for each of many robots, which run skills of both families from the shipped library."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import numpy as np
import torch
from affordant.client import SkillClient
from affordant.core.features import Observation, stack
from affordant.skills.library import Library
from affordant.skills.skill import Query
from affordant.worlds.tabletop.simulator import Tabletop
from floors import Work, prediction_work
from report import Row, Setting, close
from turns import Play, Player, alternate

_TURNS, _CALLS_IN_A_TURN = 11, 5


def rows(setting: Setting) -> Iterator[Row]:
    library, plain, table = Library.load(device="cpu"), Library.load(device="cpu"), Tabletop()
    for count in setting.sizes(4, 16):
        robots = []
        for robot in range(count):
            table.scatter(robot)
            robots.append((5 * robot % len(library.skills), table.observe()))
        skills = [(plain.skills[skill], seen) for skill, seen in robots]
        each = {}
        for skill, seen in skills:
            work = prediction_work(skill.policy.train().eval(), stack([skill.read([seen])]))
            each.setdefault(skill.policy, []).append(work)
        floor = Work(
            sum(w.operations for works in each.values() for w in works),
            sum(works[0].weights for works in each.values()),
        ).floor()
        for way, plays in (("Python", _in_python), ("gRPC", _over_grpc)):
            with ExitStack() as opened:
                batched, alone = alternate(plays(opened, library, robots), range(_TURNS)).values()
            check = close(batched.answers, alone.answers, 1e-4)
            yield Row(f"{count} robots, {way}", "ourselves, unbatched", batched.seconds, alone.seconds, floor, check)


def _timed(work: Callable[[int], list[np.ndarray]], calls: int, seed: int) -> tuple[float, np.ndarray]:
    began, chunks = time.perf_counter(), work(seed)
    return (time.perf_counter() - began) / calls, np.concatenate(chunks)


def _in_python(_: ExitStack, library: Library, robots: list[tuple[int, Observation]]) -> dict[bool, Play]:
    def think(batched: bool, seed: int) -> list[np.ndarray]:
        queries = [
            Query(library.skills[skill], [seen], torch.Generator().manual_seed(seed), True) for skill, seen in robots
        ]
        batches = [queries] if batched else [[query] for query in queries]
        return [thought.chunk for batch in batches for thought in library.think(batch)]

    return {batched: partial(_timed, partial(think, batched), 1) for batched in (True, False)}


def _over_grpc(opened: ExitStack, library: Library, robots: list[tuple[int, Observation]]) -> dict[bool, Play]:
    """Each robot asks again as soon as it has its answer."""
    threads = opened.enter_context(ThreadPoolExecutor(len(robots)))

    def connect(batched: bool) -> Play:
        server = opened.enter_context(Player("our_server", batched=batched))
        client = opened.enter_context(SkillClient(server.greeting))

        def ask(seed: int, robot: tuple[int, Observation]) -> np.ndarray:
            name, seen = library.names[robot[0]], robot[1]
            return np.concatenate([client.predict(name, seen, seed=seed).actions for _ in range(_CALLS_IN_A_TURN)])

        def play(seed: int) -> tuple[float, np.ndarray]:
            with server.awake():
                return _timed(lambda seed: list(threads.map(partial(ask, seed), robots)), _CALLS_IN_A_TURN, seed)

        return play

    return {batched: connect(batched) for batched in (True, False)}
