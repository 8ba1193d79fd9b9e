"""A prompt's fixed part on disk, so that a second launch need not read it through the model again."""

import hashlib
from contextlib import suppress

import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from ...core.files import cache_folder, replacing
from .language_model import LanguageModel
from .prompt_cache import PromptCache

_KEPT_BYTES = 3 * 2**30


def fill_through_disk(cache: PromptCache, model: LanguageModel, tokens: list[int]) -> None:
    """The files only save time: one that cannot be read or written is done without."""
    folder = cache_folder() / "prompts"
    key = hashlib.sha256(repr((model.fingerprint, transformers.__version__, tokens)).encode()).hexdigest()
    path = folder / f"{key}.safetensors"
    with suppress(OSError, SafetensorError):
        cache.restore(tokens, load_file(path))
        path.touch()
        return
    cache.fill(tokens)
    with suppress(OSError, SafetensorError):
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            save_file(cache.export(), draft)
        total = 0
        for file in sorted(folder.glob("*.safetensors"), key=lambda file: -file.stat().st_mtime):
            if (total := total + file.stat().st_size) > _KEPT_BYTES:
                file.unlink()
