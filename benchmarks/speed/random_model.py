"""A language model that needs no hub."""

from pathlib import Path
from typing import Any

import tokenizers
import torch
import transformers


def write_random_model(folder: Path, text: str, **shape: Any) -> transformers.LlamaConfig:
    """Each word of `text` becomes a token."""
    words = tokenizers.ByteLevelBPETokenizer()
    words.train_from_iterator([text] * 2, special_tokens=["<s>"], show_progress=False)
    transformers.PreTrainedTokenizerFast(tokenizer_object=words._tokenizer, bos_token="<s>").save_pretrained(folder)
    torch.manual_seed(0)
    transformers.LlamaForCausalLM(config := transformers.LlamaConfig(**shape)).save_pretrained(folder)
    return config
