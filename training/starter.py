"""The files that a new robot starts with."""

from pathlib import Path

import yaml

from ..core.actions import ActionKind
from ..core.errors import located
from ..core.files import read_text, replacing
from ..prompts import FOLDER, GENERAL, OWN_PROMPT
from ..recordings import Dataset
from ..skills.editing import blank_manifest
from ..skills.robot_terms import with_robot
from ..skills.versions import changing
from ..worlds.listed import SUITE
from .surveying import Surveyor

_PROMPT_HEAD = """\
# What the language model is shown for this robot. Requests in your users' words, each with its steps, help it most:
# add them to `examples`. Keep some whose steps are no skill, as those teach it to decline.
"""
_SUITE = """\
# Requests, and what should come of each. No robot is needed to run them:
#   affordant eval --world THIS_FOLDER --out runs/first
# Word them as your users do, and otherwise than the prompt's examples. For instance:
#   - {instruction: "Could you clear the table?", plan: [put the cup in the bin, put the plate in the rack]}
format: 1
cases:
"""
_DECLINED = ("Book me a flight to Lisbon.", "Water the garden.")
_MOST_CASES = 20


def start_library(folder: Path, source: str | None, kind: ActionKind | None) -> None:
    """With recordings, the suite also asks for each of their tasks. Files that the folder has already are kept."""
    manifest, tasks = blank_manifest(folder), []
    content = manifest.model_dump()
    if source:
        dataset = Dataset(source)
        surveyor, tasks = Surveyor(dataset), [" ".join(task.split()) for task in dataset.tasks.values()]
        for episode in dataset:
            surveyor.add(episode)
        survey = surveyor.survey(())
        with located(source):
            content = with_robot(manifest, survey, None, kind)
    cases = [{"instruction": f"Please {task}", "plan": [task]} for task in tasks[:_MOST_CASES]]
    cases += [{"instruction": request, "expect": "declined"} for request in _DECLINED]
    files = {
        OWN_PROMPT: _PROMPT_HEAD + read_text(FOLDER / f"{GENERAL}.yaml").partition("\n")[2],
        SUITE: _SUITE + yaml.safe_dump(cases, sort_keys=False, default_flow_style=None, allow_unicode=True, width=200),
    }
    with changing(folder, create=True) as history:
        blank_manifest(folder)
        for name in (name for name in files if not (folder / name).exists()):
            with replacing(folder / name) as draft:
                draft.write_text(files[name], encoding="utf-8")
        history.commit(content, "start")
