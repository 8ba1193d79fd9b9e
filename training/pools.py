"""Writes the shipped prompts' large pools. `make pools` runs this."""

import gzip
from collections.abc import Callable
from pathlib import Path

from ..core.files import replacing
from ..planner.examples import Example
from ..prompts import POOLS
from .cube_examples import cube_examples
from .kitchen_examples import kitchen_examples
from .tabletop_examples import tabletop_examples

COMPOSERS: dict[str, Callable[[], list[Example]]] = {
    "cubes": lambda: cube_examples(3_000),
    "kitchen": lambda: kitchen_examples(10_000),
    "tabletop": lambda: tabletop_examples(4_000),
}


def write_pools(folder: Path) -> None:
    for name, compose in COMPOSERS.items():
        lines = "".join(example.model_dump_json(exclude_defaults=True) + "\n" for example in compose())
        with replacing(folder / f"{name}.jsonl.gz") as draft:
            draft.write_bytes(gzip.compress(lines.encode(), mtime=0))


if __name__ == "__main__":
    write_pools(POOLS)
