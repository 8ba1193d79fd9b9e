"""Few-shot prompts, as YAML files."""

from pathlib import Path

FOLDER = Path(__file__).parent
POOLS = FOLDER / "pools"
