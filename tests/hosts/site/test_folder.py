"""A site's folder may hold other files, and none of them may be lost."""

import json

import pytest

from logisim import DataError
from logisim.cli import main
from logisim.hosts.site.folder import RECORD, digest, write_site

OLD = {"static/1/page.js": b"one", "static/1.bin": b"pack", "index.html": b"old"}
NEW = {"static/2/page.js": b"two", "index.html": b"new"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_leaves_nothing_of_the_old_site(tmp_path):
    write_site(tmp_path, OLD)
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW
    assert not (tmp_path / "static/1").exists()


def test_added_and_edited_files_stay(tmp_path):
    write_site(tmp_path, OLD)
    theirs = {"CNAME": b"x", "static/1/notes.txt": b"mine", "static/1.bin": b"edited"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW | theirs


@pytest.mark.parametrize("built_before", [False, True])
def test_a_page_of_the_owners_is_never_replaced(tmp_path, built_before):
    if built_before:
        write_site(tmp_path, OLD)
    (tmp_path / "index.html").write_text("My course")
    before = contents(tmp_path)
    with pytest.raises(DataError, match=r"Nothing was written.*index\.html"):
        write_site(tmp_path, NEW)
    assert contents(tmp_path) == before


def test_the_record_has_no_say_outside_its_folder(tmp_path):
    (tmp_path / "thesis.tex").write_bytes(b"years")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / RECORD).write_text(json.dumps({"../thesis.tex": digest(b"years")}))
    write_site(tmp_path / "site", NEW)
    assert (tmp_path / "thesis.tex").exists()


def test_lessons_are_not_published_by_sitting_in_the_site(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--lessons", str(tmp_path / "lessons")]) == 2
    assert "answers and all" in capsys.readouterr().err
