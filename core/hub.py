"""A folder, given as itself or as its name on the Hugging Face Hub."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from .errors import AffordantError, one_line

_TRANSFORMER = (
    *("config.json", "generation_config.json", "model*.safetensors", "model.safetensors.index.json"),
    *("tokenizer*", "vocab*", "merges.txt", "special_tokens_map.json", "added_tokens.json", "s*piece*.model"),
)


def local_folder(source: str | Path, kind: str, patterns: Sequence[str], latest: bool = True) -> Path:
    """`kind` is "model" or "dataset". Of a repository, only the files that match `patterns` are fetched. Unless the
    `latest` is wanted, a copy in the cache is taken without asking the Hub, which a closed network makes slow."""
    if Path(source).is_dir():
        return Path(source)
    if Path(source).exists():
        raise AffordantError(f"{source} is a file; give the folder that holds the {kind}")
    owner = r"(?:\w[\w.-]*/)" + "?" * (patterns is _TRANSFORMER)  # Older language models, such as gpt2, have none.
    named = re.fullmatch(rf"({owner}\w[\w.-]*)(?:@(\S+))?", source) if isinstance(source, str) else None
    if not named:
        raise AffordantError(f"the folder {source} does not exist, and a name on the Hub is OWNER/NAME")
    from huggingface_hub import constants, errors, snapshot_download

    fetch = partial(snapshot_download, named[1], repo_type=kind, revision=named[2], allow_patterns=list(patterns))
    with suppress(OSError):
        if not latest and any((cached := Path(fetch(local_files_only=True))).glob("*.safetensors")):
            return cached
    try:
        return Path(fetch())
    except errors.LocalEntryNotFoundError as error:
        raise AffordantError(
            f"the {kind} {source} is not in {constants.HF_HUB_CACHE}, and the Hub did not give it"
            f" ({textwrap.shorten(str(error.__cause__ or error), 160)}). Run once with a network, copy that folder"
            " from a computer that has, or give a folder of your own"
        ) from error
    except Exception as error:  # The Hub's client raises many unrelated types.
        raise AffordantError(f"{source} is no folder, and the Hub gave no such {kind}: {one_line(error)}") from error


def transformer_folder(name: str) -> Path:
    """With a model's weights and tokenizer. One that has been downloaded never changes by itself."""
    if not any((folder := local_folder(name, "model", _TRANSFORMER, latest=False)).glob("*.safetensors")):
        raise AffordantError(f"{folder} has no weights as safetensors: they were not downloaded, or are pickled")
    return folder
