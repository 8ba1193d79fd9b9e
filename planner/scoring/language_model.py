"""A causal language model from the Hugging Face Hub or a folder, with or without a LoRA adapter."""

import inspect
from typing import Any

import torch
import transformers
from torch import Tensor

from ...core import cuda_graphs
from ...core.devices import check_bfloat16, choose_device
from ...core.errors import AffordantError
from ...core.fast_layers import has_int8_products, packing_helps
from ...core.precision import check_precision
from .model_files import loading, model_folders
from .networks import load_for_onednn, load_network
from .tokens import Tokens


class LanguageModel:
    def __init__(self, name: str, device: str = "auto", precision: str = "float32", brief: bool = False) -> None:
        place = choose_device(device)
        check_precision(precision)
        if precision == "int8" and not has_int8_products(place):
            raise AffordantError("int8 runs on an x86 processor with VNNI; here, use float32")
        if precision == "bfloat16" and packing_helps(place):
            check_bfloat16(place)
        self.name, self.precision = name, precision
        with loading(name):
            folders = model_folders(name)
            files = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(folders[0], trust_remote_code=False)
            self.tokens = Tokens(self.tokenizer)
            versions = [(str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
            self.fingerprint = repr((precision, place.type, transformers.__version__, torch.__version__, versions))
            """Changes whenever the model's files do, or what runs them."""
            if packing_helps(place):
                self.network = load_for_onednn(name, precision, brief, self.fingerprint)
                self.device, self.dtype = place, torch.float32
            else:  # accelerate spreads a model that is too large for one GPU.
                spread = device == "auto" and place.type == "cuda"
                self.network = load_network(name, dtype=precision, device_map="auto" if spread else place)
                self.device, self.dtype = self.network.device, self.network.dtype

        self.config = self.network.config.get_text_config(decoder=True)
        self.context_length: int = getattr(self.config, "max_position_embeddings", None) or 2048
        self.arguments = set(inspect.signature(self.network.forward).parameters)
        whole = all(weight.device == self.device for weight in self.network.parameters())
        self.replays = cuda_graphs.replays_on(self.device) and whole and self.network._can_compile_fullgraph
        """Whether passes over a cached prompt are CUDA graphs."""

    def check_fits(self, token_count: int) -> None:
        if token_count > self.context_length:
            raise AffordantError(
                f"the prompt needs {token_count} tokens, but {self.name} holds {self.context_length}; show fewer or"
                " shorter examples, or take {skills} out of the prompt's preamble"
            )

    @torch.inference_mode()
    def log_probabilities(self, tokens: Tensor, last: int, cache: Any = None, **arguments: Any) -> Tensor:
        """The distribution (last, vocabulary) over what follows each of the `last` tokens."""
        if cache is not None:  # Renamed in transformers 5.27.
            arguments["cache" if "cache" in self.arguments else "past_key_values"] = cache
        if "logits_to_keep" in self.arguments:
            arguments["logits_to_keep"] = last
        output = self.network(input_ids=tokens.to(self.device)[None], use_cache=cache is not None, **arguments)
        return output.logits[0, -last:].float().log_softmax(-1)
