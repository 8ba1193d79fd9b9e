"""What every policy family provides, and the one path from raw observations to raw actions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor, nn

from ...core.devices import check_bfloat16
from ...core.errors import AffordantError, unknown
from ...core.features import ACTION, EXPERT, LATER, STATE, TASK
from ...core.precision import PolicyPrecision, check_precision
from ..normalizer import Normalizers
from .engine import Engine
from .inputs import as_floats, hint, pictures, resized, vectors
from .resnet import BACKBONES
from .text_code import TextCode

Randoms = Sequence[torch.Generator | None]
"""A source of noise for each row of a batch, so that one robot's noise does not depend on who shares its batch."""


def normal_noise(rows: int, shape: tuple[int, ...], randoms: Randoms) -> Tensor:
    own = [torch.randn(shape, generator=random) for random in randoms]
    return torch.stack(own) if own else torch.randn(rows, *shape)


def given_noise(start: np.ndarray | None, rows: int, shape: tuple[int, ...], randoms: Randoms) -> Tensor:
    """The caller's `start`, if there is one."""
    if start is None:
        return normal_noise(rows, shape, randoms)
    if np.shape(start) != (rows, *shape):
        raise AffordantError(f"noise has shape {np.shape(start)}; the policy needs {(rows, *shape)}")
    return torch.tensor(start, dtype=torch.float32)


@dataclass(frozen=True, kw_only=True)
class PolicyConfig:
    """Settings that LeRobot also has keep LeRobot's names."""

    family: ClassVar[str]

    inputs: dict[str, int]
    """The size of each observed vector."""
    cameras: tuple[tuple[str, int, int], ...] = ()
    """The name, height and width of each picture. Weights follow this order."""
    resize_shape: tuple[int, int] | None = None
    vision_backbone: str = "resnet18"
    vision_stages: int = 4
    texts: tuple[str, ...] = ()
    """The tasks that it learned, if several. It then reads one of them as the input `task`."""
    action_size: int
    relative_actions: bool = False
    """The network predicts each action's difference from the present `observation.state`."""
    n_obs_steps: int = 1
    """How many of the latest observations the policy sees."""
    n_action_steps: int = 4
    """How many actions of a chunk run before the next is predicted."""
    temporal_ensemble_coeff: float | None = None
    """If set, each action is an average over the chunks that cover it, the i-th oldest weighing exp(-coeff × i)."""

    @property
    def observed(self) -> dict[str, int]:
        """Those of `inputs` that a robot sends."""
        return {name: size for name, size in self.inputs.items() if name != TASK}

    @property
    def hints(self) -> dict[str, int]:
        """The size of each vector that it reads if it is given. One that is not is NaN."""
        return {}

    @property
    def goal_of(self) -> str:
        """The vector whose later value is the hint `goal` in training, if any."""
        return ""

    @property
    def later_steps(self) -> int:
        """How many coming steps of each vector `loss` reads."""
        return 0

    @property
    def action_offsets(self) -> range:
        """The steps whose actions the network learns to predict, counted from the present."""
        raise NotImplementedError

    @property
    def chunk_steps(self) -> int:
        """How many of those lie ahead."""
        return self.action_offsets.stop

    @property
    def predicted_steps(self) -> int:
        """How many of those `predict` returns, which is as many as LeRobot does."""
        return self.chunk_steps

    @property
    def seen_sizes(self) -> dict[str, tuple[int, int]]:
        """Of each camera's picture, after the resize."""
        height, width = self.resize_shape or (0, 0)
        return {name: (height or own[0], width or own[1]) for name, *own in self.cameras}

    def __post_init__(self) -> None:
        object.__setattr__(self, "texts", tuple(self.texts))
        inputs = self.inputs | ({TASK: TextCode(self.texts).size} if self.texts else {})
        # Weights follow this order, so it must not depend on how a file happens to list its keys.
        ordered = sorted(inputs.items(), key=lambda item: (item[0] != STATE, item[0]))
        object.__setattr__(self, "inputs", dict(ordered))
        object.__setattr__(self, "cameras", tuple(map(tuple, self.cameras)))
        if self.cameras and self.vision_backbone not in BACKBONES:
            raise unknown("vision_backbone", self.vision_backbone, BACKBONES)
        if not 1 <= self.vision_stages <= 4:
            raise AffordantError("vision_stages must be between 1 and 4")
        if self.relative_actions and self.inputs.get(STATE) != self.action_size:
            raise AffordantError(f"relative_actions needs an input {STATE} with the action's size")
        if not 1 <= self.n_action_steps <= self.chunk_steps:
            raise AffordantError(f"n_action_steps must be between 1 and {self.chunk_steps}")


class Policy(nn.Module, ABC):
    """A family implements `loss` and `sample`, in normalised units, on vectors (batch, n_obs_steps, size) and
    pictures (batch, n_obs_steps, height, width, 3)."""

    def __init__(self, config: PolicyConfig) -> None:
        super().__init__()
        self.config, self.text_code = config, TextCode(config.texts)
        self._engine: Engine | None = None
        self.normalizers = Normalizers(
            {**config.inputs, **{name: 3 for name, *_ in config.cameras}, **config.hints, ACTION: config.action_size}
        )

    @abstractmethod
    def loss(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor) -> Tensor:
        """`actions` is (batch, offsets, action); `padding` marks the offsets that fall outside the episode."""

    @abstractmethod
    def sample(self, observation: Mapping[str, Tensor], noise: Tensor) -> Tensor:
        """A chunk (batch, chunk_steps, action) that starts at the present step. Nothing in it may wait for the device
        or draw a random number, so that it can be a CUDA graph."""

    def draw_noise(self, rows: int, start: np.ndarray | None, randoms: Randoms) -> Tensor:
        """All that `sample` will need, (rows, ...). Drawn on the CPU, so a seed means the same on every device."""
        return torch.zeros(rows, 1)

    def fit_scales(self, observation: Mapping[str, Tensor]) -> None:
        """Before training, from a large normalised batch."""

    @property
    def has_affordance(self) -> bool:
        return False

    def affordance(self, observation: Mapping[str, Any]) -> np.ndarray:
        """The probability that it succeeds from each row of a raw batch."""
        raise AffordantError("this policy has no affordance; only IQ-Learn has one, once it has seen enough failures")

    def forward(self, observation: Mapping[str, Tensor], actions: Tensor, padding: Tensor, jitter: float = 0) -> Tensor:
        """`loss`, from raw units."""
        wanted = self.normalizers.of(ACTION)(actions - self.origin(observation))
        return self.loss(self.jittered(observation, jitter), wanted, padding)

    def jittered(self, observation: Mapping[str, Tensor], jitter: float) -> dict[str, Tensor]:
        """Normalised, with noise of `jitter` standard deviations on the vectors."""
        seen = {**observation, **self.normalizers({name: observation[name] for name in observation if name != EXPERT})}
        for name in self.config.observed if jitter else ():
            shift = jitter * torch.randn_like(seen[name][:, :1])
            seen |= {key: seen[key] + shift for key in (name, LATER + name) if key in seen}
        return seen

    def origin(self, observation: Mapping[str, Tensor]) -> Tensor | float:
        """What the network's actions are counted from."""
        return observation[STATE][:, -1:] if self.config.relative_actions else 0.0

    def predict(self, observation: Mapping[str, Any], noise: np.ndarray | None = None) -> np.ndarray:
        """Batched raw observations to a raw chunk (batch, steps, action).

        Each vector is (batch, n_obs_steps, size), oldest first; with one step, (batch, size) will do. A picture has
        (height, width, 3) or (3, height, width) in place of the size, as uint8 or as floats from 0 to 1.
        A policy that learned several tasks also needs `task`: a text, or one for each row.
        A hint, such as `goal`, is (batch, size). A diffusion policy starts from `noise` if given.
        """
        return self.predict_ahead(observation, noise)[:, : self.config.predicted_steps]

    @torch.inference_mode()
    def predict_ahead(
        self, observation: Mapping[str, Any], noise: np.ndarray | None = None, randoms: Randoms = ()
    ) -> np.ndarray:
        """As `predict`, but to the end of the horizon: a robot plays the later actions while it waits for more."""
        features = self.read(observation)
        given = [features[name] for name in self.normalizers.names[:-1]]
        given.insert(0, self.draw_noise(len(given[0]), noise, randoms))
        if self._engine:
            return self._engine(given).cpu().numpy()
        return self.infer(*(each.to(self.device) for each in given)).cpu().numpy()

    def read(self, observation: Mapping[str, Any]) -> dict[str, Tensor]:
        """What `predict` is given, checked, as raw tensors on the host."""
        steps, needed = self.config.n_obs_steps, [*self.config.inputs, *self.config.seen_sizes]
        for name in (name for name in needed if name not in observation):
            raise AffordantError(f"the observation lacks {name}; the policy needs {', '.join(needed)}")
        sizes = self.config.observed.items()
        features = {name: vectors(name, observation[name], steps, size) for name, size in sizes}
        features |= {name: pictures(name, observation[name], steps, *size) for name, *size in self.config.cameras}
        rows = len(next(iter(features.values())))
        if self.config.texts:
            task = observation[TASK]
            codes = self.text_code([task] * rows if isinstance(task, str) else list(map(str, task)))
            features[TASK] = torch.tensor(codes)[:, None].expand(-1, steps, -1)
        features |= {name: hint(name, observation.get(name), rows, size) for name, size in self.config.hints.items()}
        if any(len(value) != rows for value in features.values()):
            raise AffordantError("the observation's features differ in batch size")
        return features

    def infer(self, noise: Tensor, *features: Tensor) -> Tensor:
        """All of a prediction that runs on the device. `features` are in the normalisers' order."""
        seen = dict(zip(self.normalizers.names[:-1], features, strict=True))
        for name, size in self.config.seen_sizes.items():
            seen[name] = resized(as_floats(seen[name]), size)
        return self.normalizers.of(ACTION).undo(self.sample(self.normalizers(seen), noise)) + self.origin(seen)

    @property
    def device(self) -> torch.device:
        return self.normalizers.of(ACTION).centre.device

    def accelerated(self, precision: str = "float32") -> Self:
        """From the next prediction on, a faster copy of the network makes them. `train()` ends that."""
        check_precision(precision, PolicyPrecision)
        if precision == "bfloat16":
            check_bfloat16(self.device)
        self._engine = Engine(self, precision)
        return self

    def train(self, mode: bool = True) -> Self:
        self._engine = None if mode else self._engine
        return super().train(mode)

    def _apply(self, *arguments: Any, **settings: Any) -> Self:
        self._engine = self._engine and self._engine.afresh()
        return super()._apply(*arguments, **settings)

    def _load_from_state_dict(self, *arguments: Any, **settings: Any) -> None:
        self._engine = self._engine and self._engine.afresh()
        super()._load_from_state_dict(*arguments, **settings)
