"""Fitting a library's skills to a robot whose dynamics have changed, from a few seconds of its motion."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import AffordantError
from ..core.features import ACTION, DYNAMICS, STATE, Channels, Observation, same_channels
from .library import Library, read_manifest
from .manifest import Term
from .policies import RecurrentPolicy
from .versions import Version, changing


def adapt_skills(
    folder: Path, motions: Sequence[Observation], channels: Channels, rate: float
) -> tuple[Version, list[str]]:
    """Each motion has vectors (frames, size) and the actions applied. No weight changes: the coefficients become a
    term of each skill that can read them. Returns those skills' names."""
    read_manifest(folder)
    with changing(folder) as history:
        library = Library.load(folder, "cpu")
        manifest, entries = library.manifest, list(library.manifest.skills)
        for name, needed in manifest.channels.items():
            if not same_channels(name, channels.get(name, ()), needed):
                raise AffordantError(
                    f"the library needs {name} to be {needed}, but the recording has {channels.get(name)}"
                )
        if abs(rate / manifest.rate - 1) > 0.01:
            raise AffordantError(f"the library runs at {manifest.rate:g} Hz, but the recording at {rate:g} Hz")
        adapted = {
            each.template: skill
            for each, skill in zip(manifest.expanded(), library.skills, strict=True)
            if DYNAMICS in skill.policy.config.hints
        }
        if not adapted:
            raise AffordantError("no skill here can adapt; train one with --policy mdn --set basis_functions=4")
        for place, skill in adapted.items():
            assert isinstance(skill.policy, RecurrentPolicy)
            found = skill.policy.identify(*((skill.inputs(each)[STATE], each[ACTION]) for each in motions))
            features = entries[place].features | {DYNAMICS: [Term(offset=found.tolist())]}
            entries[place] = entries[place].model_copy(update={"features": features})
        names = [entries[place].name for place in adapted]
        return history.commit(manifest.model_dump() | {"skills": entries}, f"adapt {', '.join(names)}"), names
