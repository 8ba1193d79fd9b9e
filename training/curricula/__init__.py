"""How each simulated world's library is built. A new one is a file here and an entry in `CURRICULA`."""

from . import cubes, tabletop

CURRICULA = {each.manifest.name: each for each in (tabletop.CURRICULUM, cubes.CURRICULUM)}
