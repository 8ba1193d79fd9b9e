import pytest
from affordant.core.errors import AffordantError
from affordant.worlds import ogbench


def test_another_version_is_refused_with_the_readmes_command(root, monkeypatch):
    monkeypatch.setattr(ogbench, "VERSION", "0.1")
    with pytest.raises(AffordantError) as refusal:
        ogbench.environment("cube", "triple")
    assert str(refusal.value).partition(": ")[2] in (root / "README.md").read_text()
