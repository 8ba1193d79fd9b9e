from typing import Literal

import pytest
from affordant.core.documents import read_document
from affordant.core.errors import AffordantError
from pydantic import BaseModel


class Skill(BaseModel, extra="forbid"):
    enabling: Literal["auto", "ask"] = "auto"
    step_limit: int


class Shelf(BaseModel, extra="forbid"):
    skills: dict[str, str | Skill]


CLEAN = "format: 1\nskills:\n  off: switch off\n  lift:\n    enabling: ask\n    step_limit: 9\n"


def read(folder, old, new):
    assert old in CLEAN
    (folder / "shelf.yaml").write_text(CLEAN.replace(old, new))
    return read_document(folder / "shelf.yaml", Shelf, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("format: 1", "\ufeffFormat: '1'"),
        ("format: 1", "format: 1.0"),
        ("\n", "\r\n"),
        ("ask", "Ask."),
        ("ask", "\uff41\uff53\uff4b"),
        ("step_limit", "Step limit"),
    ],
)
def test_another_spelling_gives_the_same(tmp_path, old, new):
    assert read(tmp_path, old, new) == Shelf(skills={"off": "switch off", "lift": Skill(enabling="ask", step_limit=9)})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ask", "maybe", "line 5: skills.lift.enabling: unknown value 'maybe'; choose from: auto, ask"),
        ("enabling", "enable", "line 5: skills.lift.enable: unknown field 'enable'.*enabling, step_limit"),
        ("9", "many", "line 6: skills.lift.step_limit: .*integer"),
        ("    step_limit: 9\n", "", "line 4: skills.lift.step_limit: this is missing"),
        ("lift:", "off:", "line 4, column 3: 'off' is given twice"),
        ("enabling: ask", "Step-Limit: 3", "line 6: skills.lift.step_limit: this is given twice"),
        ("off: ", "off:\xa0", "line 4.*no-break"),
        ("format: 1", "format: 2", "this release reads format 1"),
    ],
)
def test_an_error_names_the_file_the_place_and_the_choices(tmp_path, old, new, cause):
    with pytest.raises(AffordantError, match=f"shelf.yaml: .*{cause}"):
        read(tmp_path, old, new)
