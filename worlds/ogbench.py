"""OGBench's environments, which are installed apart from this package.

They ask for dm_control, and it for labmaze, which they never import and which has no wheel for Python 3.13 or later.
pip cannot leave out one dependency, so both go in with `--no-deps`, and pyproject.toml lists what they do import.
"""

import os
from importlib import import_module
from importlib.metadata import distributions
from typing import Any

from ..core.errors import AffordantError

VERSION = "1.2.2"  # The simulators read its private attributes.
INSTALL = f"pip install --no-deps ogbench=={VERSION} dm_control"


def environment(kind: str, variant: str, **options: Any) -> Any:
    """`kind` is "scene" or "cube". Its episodes never end by themselves."""
    if VERSION not in [installed.version for installed in distributions(name="ogbench")]:
        raise AffordantError(f"the simulated arm needs one more step: {INSTALL}")
    os.environ.setdefault("MUJOCO_GL", "disable")  # MuJoCo picks its backend on import, and only a film needs one.
    make = getattr(import_module(f"ogbench.manipspace.envs.{kind}_env"), f"{kind.title()}Env")
    return make(variant, terminate_at_goal=False, visualize_info=False, **options)
