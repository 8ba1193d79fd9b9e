"""Few-shot prompts, as YAML files."""

from pathlib import Path

FOLDER = Path(__file__).parent
POOLS = FOLDER / "pools"
GENERAL = "general"
OWN_PROMPT = "prompt.yaml"


def shipped_prompts() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}


def prompt_for_library(name: str, folder: Path | None = None) -> str:
    """The one in its folder, or the shipped one of its name. The name may come from another host, so it is no path."""
    if folder and (folder / OWN_PROMPT).exists():
        return str(folder / OWN_PROMPT)
    return name if name in shipped_prompts() else GENERAL
