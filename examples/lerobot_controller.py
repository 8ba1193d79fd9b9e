"""Connects any LeRobot robot to a skill server. Run it in LeRobot's environment, with LeRobot's own --robot options:

    python lerobot_controller.py --robot.type=so101_follower --robot.port=/dev/ttyACM0 --robot.id=my-arm --rate=30 \
        --robot.cameras="{top: {type: opencv, index_or_path: 0, width: 640, height: 480, fps: 30}}"
"""

import importlib
import pkgutil
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import draccus
import lerobot.cameras.opencv
import lerobot.robots
from affordant.client import Controller, Credentials, LeRobotHardware

for package in pkgutil.iter_modules(lerobot.robots.__path__):
    with suppress(ImportError):  # Each registers its --robot.type, unless its maker's SDK is missing.
        importlib.import_module(f"lerobot.robots.{package.name}")


@dataclass
class Options:
    robot: lerobot.robots.RobotConfig
    rate: float  # Actions a second: the fps of the recordings that the policies learned from.
    server: str = "127.0.0.1:50051"
    credentials: Path | None = None
    action_kind: str | None = None  # Needed unless the actions' names end in .pos or .vel.
    camera_names: dict[str, str] = field(default_factory=dict)
    stale_after: float = 1.0  # Raise it for a policy that takes longer than this over a chunk.
    record: Path | None = None  # A dataset, to which each skill that runs is added.


def main(options: Options) -> None:
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        robot = stack.enter_context(lerobot.robots.make_robot_from_config(options.robot))
        hardware = LeRobotHardware(robot, options.rate, options.action_kind, options.camera_names)
        recorder = None
        if options.record:
            from affordant.recordings import Recorder

            recorder = stack.enter_context(Recorder(options.record, options.rate, hardware.channels, hardware.cameras))
        controller = Controller(
            options.server,
            robot.id or "my-arm",
            hardware,
            credentials=Credentials.load(options.credentials) if options.credentials else None,
            stale_after=options.stale_after,
            recorder=recorder,
        )
        stack.enter_context(controller)
        print(f"{controller.robot_id} is connected. Ctrl-C holds it still and leaves.", flush=True)
        controller.wait()


if __name__ == "__main__":
    main(draccus.parse(Options))
