"""Starting a library, and adding and removing its skills. Each change is a version."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..core.actions import ActionKind
from ..core.errors import AffordantError, located
from ..core.skill_info import Enabling, SkillFinder
from ..core.text import folded
from ..core.validation import validated
from .checkpoints import checkpoint_folder, load_policy, save_policy
from .library import Library, read_manifest
from .manifest import MANIFEST, Manifest, SkillEntry
from .robot_terms import USUAL_RATE, with_robot
from .survey import Survey
from .versions import Version, changing

_USUAL_SECONDS = 20
_STEP_ROOM = 1.2  # Over the longest demonstration.
_PENDING = "being-added"
_OWN_FILES = {".lock", "policies", "versions", "prompt.yaml", "suite.yaml"}


def blank_manifest(folder: Path) -> Manifest:
    """For a folder that has no library yet. It may hold what a killed start left."""
    names = {each.name for each in folder.iterdir() if not each.name.startswith(".")} if folder.is_dir() else set()
    if folder.is_file() or names - _OWN_FILES:
        raise AffordantError(
            f"{folder} holds {'a library already' if MANIFEST in names else 'other files'}; choose a new folder"
        )
    return validated(Manifest, {"name": folder.resolve().name, "rate": USUAL_RATE})


def add_skills(
    folder: Path,
    checkpoint: str | Path,
    texts: Sequence[str] = (),
    *,
    objects: Mapping[str, Sequence[str]] | None = None,
    step_limit: int | None = None,
    enabling: Enabling = "ask",
    rate: float | None = None,
    action_kind: ActionKind | None = None,
    replace: bool = False,
) -> tuple[Version, list[str]]:
    """`texts` are one skill's name and other ways to say it. Without any, each task that the policy is known to have
    learned becomes a skill. Returns the names added."""
    source = checkpoint_folder(checkpoint)
    policy = load_policy(source)
    survey = Survey.of_checkpoint(source, policy)
    wordings = [list(texts)] if texts else [[task] for task in policy.config.texts or survey.episode_steps]
    if not wordings:
        raise AffordantError('say what the policy does, such as --text "pick up the cup"')

    def changed(policy_name: str) -> dict[str, Any]:
        manifest = read_manifest(folder) if (folder / MANIFEST).exists() else blank_manifest(folder)
        with located(f"{checkpoint} does not fit"):
            content = with_robot(manifest, survey, rate, action_kind)
        entries = {folded(entry.name): entry for entry in manifest.skills}
        for own in wordings:
            steps = [count for task, count in survey.episode_steps.items() if folded(task) in map(folded, own)]
            longest = max(steps or survey.episode_steps.values(), default=0)
            limit = step_limit or math.ceil(_STEP_ROOM * longest or _USUAL_SECONDS * content["rate"])
            given = {"texts": own, "policy": policy_name, "step_limit": limit, "enabling": enabling}
            entry = validated(SkillEntry, given | {"own_value": policy.has_affordance})
            if folded(entry.name) in entries and not replace:
                raise AffordantError(f"the library has {entry.name!r} already; --replace gives it this policy")
            entries[folded(entry.name)] = entry
        known = {
            name: [*dict.fromkeys([*manifest.objects.get(name, ()), *given])] for name, given in (objects or {}).items()
        }
        return content | {"objects": manifest.objects | known, "skills": list(entries.values())}

    # Tried first, so that a mistake leaves nothing behind: the new skills, and any that now have more objects.
    trial = validated(Manifest, changed(_PENDING))
    touched = [entry for entry in trial.skills if entry.policy == _PENDING or {*entry.parameters} & {*(objects or ())}]
    policies = {
        name: load_policy(folder / "policies" / name) for name in {each.policy for each in touched} - {_PENDING}
    }
    Library(trial.model_copy(update={"skills": touched}), policies | {_PENDING: policy}).warm_up()
    with changing(folder, create=True) as history:
        name = history.put("policies", policy.config.family, partial(save_policy, policy))
        names = [entry.name for entry in touched if entry.policy == _PENDING]
        return history.commit(changed(name), f"add {', '.join(names)}"), names


def remove_skill(folder: Path, name: str) -> Version:
    """Its policy stays, for the versions that have it."""
    read_manifest(folder)
    with changing(folder) as history:
        manifest = read_manifest(folder)
        gone = manifest.skills[SkillFinder(entry.texts for entry in manifest.skills).place(name)]
        kept = [entry for entry in manifest.skills if entry is not gone]
        return history.commit(manifest.model_dump() | {"skills": kept}, f"remove {gone.name}")
