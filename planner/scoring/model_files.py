"""Where a model's files are, and which version of it they hold."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core.errors import AffordantError, one_line
from ...core.files import folder_hash
from ...core.hub import transformer_folder

ADAPTER_CONFIG = "adapter_config.json"


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The Hub's client and transformers raise many unrelated types.
        raise AffordantError(f"cannot load the language model {name!r}: {one_line(error)}") from error


def base_model(name: str) -> str:
    """The model under a folder that `affordant tune` or peft wrote. Any other model is its own base."""
    config = Path(name) / ADAPTER_CONFIG
    return json.loads(config.read_bytes())["base_model_name_or_path"] if config.is_file() else name


def model_folders(name: str) -> list[Path]:
    """The base model's, and then the adapter's if there is one."""
    base = base_model(name)
    return [transformer_folder(base), *([Path(name)] if base != name else [])]


def model_revision(name: str) -> str:
    """The Hub's commit for a model from there, and a hash of the files for a folder."""
    with loading(name):
        folders = model_folders(name)
    return "+".join(folder.name if folder.parent.name == "snapshots" else folder_hash(folder) for folder in folders)
