"""What recordings or a checkpoint tell of a robot, and the limits on actions that follow from it."""

from pathlib import Path
from statistics import median

from ..core.actions import ActionChannel, ActionKind
from ..core.documents import read_document, read_json, write_versioned
from ..core.features import ACTION, STATE, numbered
from ..core.validation import validated
from .lerobot.scaling import extent
from .manifest import Pixels, Strict
from .policies import Policy

FORMAT = 1
SURVEY = "robot.yaml"

_JUMP_SHARE = 0.25
_ROOM = 1.5  # Over the largest jump that was recorded.


class Reach(Strict):
    """Of one channel of the action."""

    low: float
    high: float
    jump: float = 0
    """The largest recorded: from one action to the next, or from the start to the first."""
    follows: str = ""
    """The observed channel that it seems to be a target for."""


class Survey(Strict):
    rate: float | None = None
    channels: dict[str, list[str]]
    cameras: dict[str, tuple[Pixels, Pixels]] = {}
    reaches: list[Reach] = []
    episode_steps: dict[str, int] = {}
    """The longest successful episode of each task."""

    @classmethod
    def of_checkpoint(cls, folder: Path, policy: Policy) -> Survey:
        """`affordant train` leaves one beside its policy. LeRobot's checkpoint holds only sizes and statistics."""
        if (folder / SURVEY).exists():
            return read_document(folder / SURVEY, cls, FORMAT)
        config = policy.config
        sizes = config.observed | {ACTION: config.action_size}
        channels = {name: numbered(name, size) for name, size in sizes.items()}
        states = extent(folder, STATE) if sizes.get(STATE) == config.action_size else None
        reaches = []
        for index, (low, high) in enumerate(extent(folder, ACTION) or ()):
            alike = states and abs(sum(states[index]) - low - high) / 2 <= _JUMP_SHARE * (high - low) + 1e-6
            reaches.append(Reach(low=low, high=high, follows=channels[STATE][index] if alike else ""))
        cameras = {name: (height, width) for name, height, width in config.cameras}
        training = read_json(path) if (path := folder / "train_config.json").exists() else {}
        simulator = training.get("env") if isinstance(training, dict) else None
        rate = simulator.get("fps") if isinstance(simulator, dict) else None
        return validated(cls, {"rate": rate, "channels": channels, "cameras": cameras, "reaches": reaches}, str(folder))

    def save(self, folder: Path) -> None:
        write_versioned(folder / SURVEY, FORMAT, self.model_dump(mode="json", exclude_defaults=True))

    def limits(self, kind: ActionKind) -> list[ActionChannel]:
        # A joint that hardly moved in the recordings still has to reach its place, so it gets the others' allowance.
        usual = median(reach.high - reach.low for reach in self.reaches) or 1.0
        channels = []
        for reach in self.reaches:
            scale = max(reach.high - reach.low, usual)
            margin = 0 if reach.high > reach.low else 1e-3 * scale
            low, high, overshoot = _short(reach.low - margin), _short(reach.high + margin), _short(0.1 * scale)
            if kind != "absolute":
                channels.append(ActionChannel(kind, min(low, 0), max(high, 0), overshoot=overshoot))
            else:
                jump = _short(max(_JUMP_SHARE * scale, _ROOM * reach.jump)) if reach.follows else high - low
                channels.append(ActionChannel(kind, low, high, jump, reach.follows, overshoot))
        return channels


def _short(number: float) -> float:
    return float(f"{number:.6g}")
