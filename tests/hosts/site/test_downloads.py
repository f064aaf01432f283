"""What the build fetches, with stand-ins for the user's tools."""

import os
import re
import sys
from importlib.metadata import version

import pytest

from logisim import DataError
from logisim.cli import main
from logisim.hosts.site import downloads

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


@pytest.fixture
def tool(tmp_path, monkeypatch):
    """Empties the cache and the PATH, and gives a way to put a program on that."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return add


def test_the_site_runs_the_versions_that_the_tests_do():
    pins = dict(re.findall(r"^(\S+)==(\S+) --hash=sha256:", downloads.WHEELS.read_text(), re.M))
    assert "numpy" in pins
    assert pins == {name: version(name) for name in pins}


def test_without_node_it_says_where_to_get_it(tool, tmp_path, capsys):
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "nodejs.org" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_without_an_installer_it_says_so(tool, monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(DataError, match="needs uv or pip"):
        downloads.libraries()


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('echo other > "$4/pyodide.tgz"', "wrong checksum"),
        ("echo no network >&2; exit 1", "could not fetch pyodide.*\n.*no network"),
    ],
)
def test_a_bad_download_is_named_and_not_kept(tool, tmp_path, script, message):
    tool("npm", script)
    with pytest.raises(DataError, match=message):
        downloads.npm_package(downloads.PYODIDE)
    assert list((tmp_path / "logisim").iterdir()) == []


def test_the_libraries_are_fetched_once_and_by_hash(tool, tmp_path):
    tool("uv", f'echo "$@" >> {tmp_path}/calls; for last; do :; done; /bin/mkdir "$last"')
    assert downloads.libraries() == downloads.libraries()
    [call] = (tmp_path / "calls").read_text().splitlines()
    assert "--require-hashes" in call
