"""The server's end of one robot's control stream."""

import asyncio
import math
import time
from dataclasses import dataclass
from typing import Any

import grpc
import numpy as np
import torch
from affordant.v1 import control_pb2 as pb

from ..client.action_channels import decode_kind
from ..client.driver import MOST_PAST_EXECUTIONS
from ..client.refusal import Refusal
from ..core.errors import AffordantError
from ..core.features import ACTION, Observation, same_channels
from ..core.requests import LONGEST_SCENE
from ..skills.library import Library
from . import descriptions
from .calls import Context, check_count, check_name
from .experience import Experience
from .observations import read_observations, read_previous_action

REPORT_SECONDS = 30
_PATIENCE = (0.05, 30)
_MOST_OPEN_TICKETS = 16
_FRESH_SECONDS = 0.25

Ticket = asyncio.Future[pb.Report | None]
"""It gets `None` if the link closes first."""


@dataclass(frozen=True)
class Sighting:
    """A report, decoded and checked."""

    report: pb.Report
    observations: list[Observation]
    previous_action: np.ndarray


class RobotLink:
    def __init__(self, hello: pb.Hello) -> None:
        check_name("the hello's robot_id", hello.robot_id)
        check_count("past executions", len(hello.past_executions), 0, MOST_PAST_EXECUTIONS)
        for execution_id in hello.past_executions:
            check_name("an execution's id", execution_id)
        patience = hello.patience_seconds or 1.0
        if not _PATIENCE[0] <= patience <= _PATIENCE[1]:
            raise AffordantError("the patience must be from {} to {} seconds".format(*_PATIENCE))
        self.hello, self.robot_id = hello, hello.robot_id
        self.patience = REPORT_SECONDS if hello.lockstep else patience
        self.random = torch.Generator().manual_seed(hello.seed)
        self.experience = Experience()
        self.closed: asyncio.Future[Refusal] = asyncio.get_running_loop().create_future()
        self._latest: tuple[float, str, Observation] = (-math.inf, "", {})
        self._outbox = asyncio.Queue[pb.ControlResponse]()
        self._tickets: dict[int, Ticket] = {}
        self._issued, self._chunk_ticket, self._heard, self._beating = 0, 0, time.monotonic(), False

    def check_fits(self, library: Library) -> None:
        manifest, hello = library.manifest, self.hello
        offered = {feature.name: list(feature.channels) for feature in hello.features}
        offered[ACTION] = [channel.name for channel in hello.action]
        for name, needed in manifest.channels.items():
            if not same_channels(name, offered.get(name, []), needed):
                raise AffordantError(f"the library needs {name} to be {needed}, but the robot has {offered.get(name)}")
        for channel, name in zip(hello.action, manifest.channels[ACTION], strict=True):
            if (taken := decode_kind(channel)) != (given := manifest.actions[name].kind):
                raise AffordantError(f"the library's {channel.name} is {given}, but the robot takes it as {taken}")
        if not math.isclose(hello.rate, manifest.rate, rel_tol=0.01):
            raise AffordantError(f"the library runs at {manifest.rate:g} Hz, but the robot at {hello.rate:g} Hz")

    async def serve(self, context: Context) -> None:
        """Carries messages both ways, and then raises why that ended."""
        jobs = [asyncio.create_task(job) for job in (self._read(context), self._write(context), self._watch())]
        try:
            await asyncio.wait([self.closed, *jobs], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.close("disconnected")
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)
        raise self.closed.result()

    def close(self, what_happened: str, code: grpc.StatusCode = grpc.StatusCode.ABORTED) -> None:
        """The end of its stream halts a controller as a command would."""
        if not self.closed.done():
            self.closed.set_result(Refusal(code, f"the robot {self.robot_id!r} {what_happened}"))
            while self._tickets:
                self._tickets.popitem()[1].set_result(None)

    def tell(self, **command: Any) -> None:
        self._outbox.put_nowait(pb.ControlResponse(**command))

    def begin(self, begin: pb.Begin) -> Ticket:
        self._beating, self._heard = not self.hello.lockstep, time.monotonic()
        return self._ask(begin=begin)

    def play(self, chunk: pb.Chunk) -> Ticket:
        ticket = self._ask(chunk=chunk)
        self._chunk_ticket = self._issued
        return ticket

    def halt(self, latch: bool = False) -> Ticket:
        """It is on its way when this returns."""
        self._beating = False
        self._tickets.pop(self._chunk_ticket, None)
        return self._ask(halt=pb.Halt(latch=latch))

    def conclude(self, succeeded: bool | None) -> Ticket:
        return self._ask(ended=pb.Ended(succeeded=succeeded))

    async def observe(self, library: Library) -> Sighting:
        if len(self._tickets) >= _MOST_OPEN_TICKETS:
            problem = f"the robot {self.robot_id!r} already owes {_MOST_OPEN_TICKETS} reports"
            raise Refusal(grpc.StatusCode.RESOURCE_EXHAUSTED, problem)
        return await self.sighting(self._ask(observe=pb.Observe(features=descriptions.features(library))), library)

    async def glimpse(self, library: Library) -> Observation:
        """What it reported lately, if anything. So those who watch a robot add little to its work."""
        when, hashed, observation = self._latest
        if hashed == library.hash and time.monotonic() - when < _FRESH_SECONDS:
            return observation
        self.check_fits(library)
        return (await self.observe(library)).observations[-1]

    async def sighting(self, ticket: Ticket, library: Library, history: int = 1) -> Sighting:
        """A malformed report ends the connection, with INVALID_ARGUMENT for the robot and ABORTED for the caller."""
        if (report := await asyncio.shield(ticket)) is not None:
            try:
                check_count("characters in the scene", len(report.scene), 0, LONGEST_SCENE)
                seen = await read_observations(report.observations, library, history)
                self._latest = time.monotonic(), library.hash, seen[-1]
                return Sighting(report, seen, read_previous_action(report.previous_action, library, seen[-1]))
            except AffordantError as error:
                self.close(f"sent a malformed report: {error}", grpc.StatusCode.INVALID_ARGUMENT)
        raise self.lost()

    def lost(self) -> Refusal:
        return Refusal(grpc.StatusCode.ABORTED, str(self.closed.result()))

    def _ask(self, **command: Any) -> Ticket:
        ticket: Ticket = asyncio.get_running_loop().create_future()
        if self.closed.done():
            ticket.set_result(None)
            return ticket
        if not (self._tickets or self._beating):
            self._heard = time.monotonic()  # It owed nothing until now.
        self._issued += 1
        self._tickets[self._issued] = ticket
        self.tell(ticket=self._issued, **command)
        return ticket

    async def _read(self, context: Context) -> None:
        while isinstance(request := await context.read(), pb.ControlRequest):
            self._heard = time.monotonic()
            if request.HasField("heartbeat"):
                if self._outbox.empty():
                    self.tell(heartbeat=pb.Heartbeat())
            elif not 0 < request.report.ticket <= self._issued:
                self.close(
                    "sent something other than a heartbeat or a report with a ticket", grpc.StatusCode.INVALID_ARGUMENT
                )
            elif ticket := self._tickets.pop(request.report.ticket, None):
                ticket.set_result(request.report)

    async def _write(self, context: Context) -> None:
        while True:
            await context.write(await self._outbox.get())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self.patience / 8)
            limit = self.patience if self._beating else REPORT_SECONDS
            if (self._beating or self._tickets) and time.monotonic() - self._heard > limit:
                self.close(f"was silent for {limit:g} s")
