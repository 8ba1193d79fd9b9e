"""A causal language model from the Hugging Face Hub or a folder, with or without a LoRA adapter."""

import inspect
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import safe_open
from torch import Tensor

from ...core.devices import choose_device
from ...core.errors import AffordantError, unknown
from .model_files import base_model, loading, model_folders
from .packed_linear import pack_linear_layers, packing_helps
from .tokens import Tokens

PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16}


class LanguageModel:
    def __init__(self, name: str, device: str = "auto", precision: str = "float32") -> None:
        place = choose_device(device)
        if precision not in PRECISIONS:
            raise unknown("precision", precision, PRECISIONS)
        self.name, self.precision = name, precision
        with loading(name):
            folders = model_folders(name)
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(base_model(name), trust_remote_code=False)
            self.tokens = Tokens(self.tokenizer)
            if packing_helps(place):
                self.network = _load_packed(name, folders[0], PRECISIONS[precision])
            else:  # accelerate spreads a model that is too large for one GPU.
                spread = device == "auto" and place.type == "cuda"
                self.network = load_network(name, dtype=PRECISIONS[precision], device_map="auto" if spread else place)

        self.device: torch.device = self.network.device
        self.config = self.network.config.get_text_config(decoder=True)
        self.context_length: int = getattr(self.config, "max_position_embeddings", None) or 2048
        self.arguments = set(inspect.signature(self.network.forward).parameters)
        files = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
        versions = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        self.fingerprint = repr((precision, versions))
        """Changes whenever the model's files do."""

    def check_fits(self, token_count: int) -> None:
        if token_count > self.context_length:
            raise AffordantError(f"the prompt needs {token_count} tokens, but {self.name} holds {self.context_length}")

    @torch.inference_mode()
    def log_probabilities(self, tokens: list[int], last: int, cache: Any = None, **inputs: Tensor) -> Tensor:
        """The distribution (last, vocabulary) over what follows each of the `last` tokens."""
        arguments: dict[str, Any] = {name: value.to(self.device) for name, value in inputs.items()}
        if cache is not None:
            arguments["cache" if "cache" in self.arguments else "past_key_values"] = (
                cache  # Renamed in transformers 5.27.
            )
        if "logits_to_keep" in self.arguments:
            arguments["logits_to_keep"] = last
        output = self.network(
            input_ids=torch.tensor([tokens], device=self.device), use_cache=cache is not None, **arguments
        )
        return output.logits[0, -last:].float().log_softmax(-1)


def load_network(name: str, **settings: Any) -> Any:
    """An adapter is merged into the weights, so it costs nothing when the model runs."""
    base = base_model(name)
    loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
        base, use_safetensors=True, trust_remote_code=False, output_loading_info=True, **settings
    )
    network, report = loaded
    if report["missing_keys"]:  # transformers would carry on with random weights in their place.
        raise AffordantError(f"it lacks the weight {min(report['missing_keys'])}")
    if base == name:
        return network
    from peft import PeftModel

    if not (Path(name) / "adapter_model.safetensors").is_file():  # peft would go on to look for a pickle.
        raise AffordantError("it lacks adapter_model.safetensors")
    adapted: Any = PeftModel.from_pretrained(network, name)
    return adapted.merge_and_unload()


def _load_packed(name: str, folder: Path, dtype: torch.dtype) -> Any:
    """Widens to float32 layer by layer. Doing it all on loading would need half as much memory again."""
    network = load_network(name, dtype="auto" if base_model(name) == name else torch.float32, disable_mmap=True)
    if network.dtype != torch.float32 and _lost_precision(network, folder):
        del network
        network = load_network(name, dtype=torch.float32)
    pack_linear_layers(network, dtype)
    network.float()
    with suppress(AttributeError), torch.no_grad():
        network(input_ids=torch.zeros(1, 2, dtype=torch.long))
        return network
    del network  # This architecture reaches into its linear layers for their weights.
    return load_network(name, dtype=torch.float32)


def _lost_precision(network: Any, folder: Path) -> bool:
    """Whether loading in half precision rounded a stored weight, or a constant that the model computes."""
    stored = set()
    for path in folder.glob("*.safetensors"):
        with safe_open(path, "pt") as file:
            stored |= {file.get_slice(key).get_dtype() for key in file.keys()}  # noqa: SIM118
    own = "BF16" if network.dtype == torch.bfloat16 else "F16"
    return stored != {own} or any(buffer.dtype == network.dtype for buffer in network.buffers())
