"""Loading a language model's weights, and readying them for a CPU."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors import safe_open
from torch import nn

from ...core.errors import AffordantError
from ...core.fast_layers import Int8Linear, PackedLinear, StoredEmbedding, StoredLinear, replace_layers
from ...core.tensor_cache import check_once
from .attention import share_keys_between_heads
from .model_files import base_model, model_folders


def load_network(name: str, **settings: Any) -> Any:
    """An adapter is merged into the weights, so it costs nothing when the model runs."""
    base = base_model(name)
    loaded: Any = transformers.AutoModelForCausalLM.from_pretrained(
        model_folders(name)[0], use_safetensors=True, trust_remote_code=False, output_loading_info=True, **settings
    )
    network, report = loaded
    if report["missing_keys"]:  # transformers would carry on with random weights in their place.
        raise AffordantError(f"it lacks the weight {min(report['missing_keys'])}")
    network.name_or_path = base  # An adapter names its base by this, and must do on another computer too.
    if base == name:
        return network
    from peft import PeftModel

    if not (Path(name) / "adapter_model.safetensors").is_file():  # peft would go on to look for a pickle.
        raise AffordantError("it lacks adapter_model.safetensors")
    adapted: Any = PeftModel.from_pretrained(network, name)
    return adapted.merge_and_unload()


def load_for_onednn(name: str, precision: str, brief: bool, fingerprint: str) -> Any:
    """Widens to float32 layer by layer. Doing it all on loading would need half as much memory again."""
    network = load_network(name, dtype="auto" if base_model(name) == name else torch.float32)
    if network.dtype != torch.float32 and _lost_precision(network, model_folders(name)[0]):
        del network
        network = load_network(name, dtype=torch.float32)
    floating = StoredLinear if brief else PackedLinear
    linear = Int8Linear if precision == "int8" else partial(floating, dtype=getattr(torch, precision))
    faster: dict[type, Callable[[Any], nn.Module]] = {nn.Linear: linear, nn.Embedding: StoredEmbedding}
    replace_layers(network, lambda layer: faster[type(layer)](layer) if type(layer) in faster else None)
    share_keys_between_heads(network.float())
    with suppress(AttributeError, StopIteration), torch.no_grad():
        check_once("checks", ("layers", fingerprint), partial(network, input_ids=torch.zeros(1, 2, dtype=torch.long)))
        return network
    del network  # This architecture reaches into its layers for their weights.
    return load_network(name, dtype=torch.float32)


def _lost_precision(network: Any, folder: Path) -> bool:
    """Whether loading in half precision rounded a stored weight, or a constant that the model computes."""
    stored = set()
    for path in folder.glob("*.safetensors"):
        with safe_open(path, "pt") as file:
            stored |= {file.get_slice(key).get_dtype() for key in file.keys()}  # noqa: SIM118
    own = "BF16" if network.dtype == torch.bfloat16 else "F16"
    return stored != {own} or any(buffer.dtype == network.dtype for buffer in network.buffers())
