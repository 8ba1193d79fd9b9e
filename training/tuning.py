"""Teaching a language model a robot's plans, with LoRA (Hu et al. 2021)."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from peft import LoraConfig, get_peft_model
from torch import Tensor

from ..core.devices import choose_device
from ..core.errors import AffordantError
from ..core.files import check_replaceable, replacing
from ..core.fitting import Schedule, fit
from ..planner.examples import Example
from ..planner.prompt import Prompt
from ..planner.prompt_file import PromptFile
from ..planner.scoring.model_files import ADAPTER_CONFIG, base_model, loading, model_folders
from ..planner.scoring.networks import load_network
from ..planner.scoring.tokens import Tokens
from ..planner.settings import Settings

TOKENS_A_STEP = 512


def tune(
    model: str,
    spec: PromptFile,
    examples: Sequence[Example],
    folder: Path,
    steps: int,
    rank: int = 16,
    learning_rate: float = 1e-3,
    device: str = "auto",
    precision: str = "float32",
    seed: int = 0,
    on_loss: Callable[[float], None] = lambda _: None,
) -> None:
    """Writes an adapter to `folder`. A step is a run of examples, as in a prompt, with the loss on their answers."""
    check_replaceable(folder, "an adapter", ADAPTER_CONFIG, ("adapter_model.safetensors", "README.md"))
    if base_model(model) != model:
        raise AffordantError(f"{model} is already an adapter; tune its base model, {base_model(model)}")
    place, base = choose_device(device), str(Path(model).resolve()) if Path(model).is_dir() else model
    with loading(model):
        tokens = Tokens(transformers.AutoTokenizer.from_pretrained(model_folders(base)[0], trust_remote_code=False))
        plain = load_network(base, dtype=precision, device_map=place)
    torch.manual_seed(seed)
    network: Any = get_peft_model(plain, LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear"))
    prompt = Prompt(spec, [], Settings(), tokens.as_plain_text)
    queue = _shuffled(examples, random.Random(seed))

    def loss(_: Tensor) -> Tensor:
        sequence, answers = tokens.encode(""), []
        while len(sequence) < TOKENS_A_STEP:
            question, answer = tokens.bare(list(prompt.parts(next(queue))))
            sequence += question
            answers += range(len(sequence), len(sequence) + len(answer))
            sequence += answer
        inputs, positions = torch.tensor(sequence, device=place), torch.tensor(answers, device=place)
        logits = network(input_ids=inputs[None], use_cache=False).logits[0, positions - 1]
        value = torch.nn.functional.cross_entropy(logits.float(), inputs[positions])
        on_loss(value.item())
        return value

    fit(network, loss, len(examples), Schedule(steps, 1, learning_rate, weight_decay=0.0, ema_decay=0.97))
    with replacing(folder) as draft:
        network.save_pretrained(draft, save_embedding_layers=False)


def _shuffled(examples: Sequence[Example], source: random.Random) -> Iterator[Example]:
    """Without end. A short run sees few of a large pool, so none comes twice before all have come once."""
    while True:
        yield from source.sample(examples, len(examples))
