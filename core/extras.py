"""Features whose packages are not installed by default."""

from importlib.util import find_spec

from .errors import AffordantError


def require(module: str, extra: str, feature: str) -> None:
    if not find_spec(module):
        raise AffordantError(f'{feature} needs the extra "{extra}": pip install ".[{extra}]"')
