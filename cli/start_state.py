"""Where a simulated or symbolic robot starts: the tabletop's options, or any other world's file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..core.errors import located
from ..core.text import one_of

if TYPE_CHECKING:
    from ..worlds.symbolic import SymbolicWorld


def _option(**settings: Any) -> Any:
    return typer.Option(rich_help_panel="Start state", **settings)


Position = Annotated[str | None, _option(metavar="open|closed", show_default="closed")]
DrawerLock = Annotated[str | None, _option(metavar="locked|unlocked", show_default="locked")]
WindowLock = Annotated[str | None, _option(metavar="locked|unlocked", show_default="unlocked")]
Cube = Annotated[
    str | None, _option(help="middle, 'in the drawer', 'by the window' or 'by the drawer'.", show_default="middle")
]
StartFile = Annotated[Path | None, _option(help="For any other world: a YAML file, as in a case.")]
Seed = Annotated[int, _option(min=0, max=2**63, help="For the poses and the policies' noise.")]


def start_state(world: SymbolicWorld[Any], file: Path | None) -> Any:
    from ..core.documents import read_yaml
    from ..core.validation import validated

    content = read_yaml(file) if file else {}
    with located(str(file)):
        fields = validated(dict[str, object], content)
        return world.start({one_of("field", name, world.start_fields): value for name, value in fields.items()})
