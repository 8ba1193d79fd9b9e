import pytest
from affordant.core.files import replacing


def write_folder(path, text):
    path.mkdir()
    (path / "file").write_text(text)


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    target = tmp_path / "folder"
    write_folder(target, "old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as draft:
        write_folder(draft, "half")
        raise KeyboardInterrupt
    assert (target / "file").read_text() == "old"

    with replacing(target) as draft:
        write_folder(draft, "new")
    assert (target / "file").read_text() == "new"
    assert list(tmp_path.iterdir()) == [target]
