"""A causal language model from the Hugging Face Hub or a folder, in float32."""

import inspect
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor
from transformers.utils.hub import cached_file

from ...core.devices import choose_device
from ...core.errors import AffordantError, one_line
from .packed_linear import pack_linear_layers, packing_helps
from .tokens import Tokens


class LanguageModel:
    def __init__(self, name: str, device: str = "auto") -> None:
        place = choose_device(device)
        self.name = name
        try:
            config_file = cached_file(name, "config.json")
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self.network, report = _load_network(name, "auto" if device == "auto" and place.type == "cuda" else place)
            self.tokens = Tokens(self.tokenizer)
        except Exception as error:  # The Hub's client and transformers raise many unrelated types.
            raise AffordantError(f"cannot load the language model {name!r}: {one_line(error)}") from error
        if missing := sorted(report["missing_keys"]):
            raise AffordantError(f"cannot load the language model {name!r}: it lacks the weight {missing[0]}")

        self.device: torch.device = self.network.device
        self.config = self.network.config.get_text_config(decoder=True)
        self.context_length: int = getattr(self.config, "max_position_embeddings", None) or 2048
        self.arguments = set(inspect.signature(self.network.forward).parameters)
        files = sorted(path for path in Path(str(config_file)).parent.iterdir() if path.is_file())
        self.fingerprint = repr([(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files])
        """Changes whenever the model's files do."""
        if packing_helps(self.device):
            pack_linear_layers(self.network)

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


def _load_network(name: str, placement: str | torch.device) -> Any:
    return transformers.AutoModelForCausalLM.from_pretrained(
        name,
        dtype=torch.float32,
        device_map=placement,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
