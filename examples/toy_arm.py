"""A make-believe robot with LeRobot's interface, for trying docs/guide.md without hardware.

Its arm can open a lid, and press a button under that lid, which lights a lamp.
"""

from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import typer
from affordant.client import Controller, LeRobotHardware
from affordant.recordings import Recorder

RATE = 20
JOINTS = ("shoulder.pos", "elbow.pos")
HANDLE, BUTTON, REST = np.array([50.0, 20.0]), np.array([-30.0, 45.0]), np.zeros(2)
TASKS = {"open the lid": HANDLE, "press the button": BUTTON}

app = typer.Typer(pretty_exceptions_enable=False)


class ToyArm:
    observation_features = dict.fromkeys((*JOINTS, "lid", "lamp"), float)
    action_features = dict.fromkeys(JOINTS, float)

    def __init__(self, lid_open: bool = False, seed: int = 0) -> None:
        self.joints = np.random.default_rng(seed).uniform(-6, 6, 2)
        self.things = {"lid": float(lid_open), "lamp": 0.0}

    def get_observation(self) -> dict[str, float]:
        return dict(zip(JOINTS, self.joints.tolist(), strict=True)) | self.things

    def send_action(self, action: dict[str, float]) -> None:
        self.joints += 0.7 * (np.array([action[name] for name in JOINTS]) - self.joints)
        if np.linalg.norm(self.joints - HANDLE) < 20:
            self.things["lid"] = 1.0
        if np.linalg.norm(self.joints - BUTTON) < 20 and self.things["lid"]:
            self.things["lamp"] = 1.0


@app.command()
def demonstrate(out: Path, episodes: int = 60) -> None:
    """Records a script that stands in for a person who guides the arm."""
    with Recorder(out, RATE, LeRobotHardware(ToyArm(), RATE).channels) as recorder:
        for seed in range(episodes):
            task = list(TASKS)[seed % 2]
            target, random = TASKS[task], np.random.default_rng(seed)
            hardware = LeRobotHardware(arm := ToyArm(lid_open=target is BUTTON, seed=seed), RATE)
            for _ in range(32):
                target = REST if np.linalg.norm(target - arm.joints) < 5 else target
                gap = target - arm.joints
                action = arm.joints + gap * min(1.0, 8 / np.linalg.norm(gap))
                recorder.add(hardware.observe(), action)
                hardware.apply(action + random.normal(0, 1, 2))
            recorder.save(task)


@app.command()
def connect(server: str = "127.0.0.1:50051", record: Path | None = None) -> None:
    hardware = LeRobotHardware(ToyArm(), RATE)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        recorder = stack.enter_context(Recorder(record, RATE, hardware.channels)) if record else None
        controller = stack.enter_context(Controller(server, "my-arm", hardware, recorder=recorder))
        print("my-arm is connected. Ctrl-C leaves.", flush=True)
        controller.wait()


if __name__ == "__main__":
    app()
