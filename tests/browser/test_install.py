"""Installed as a user would: no lock file, no test tools, and no checkout to fall back on."""

import shutil
import subprocess
import sys

import pytest
from browser.driver import assert_page_works
from browser.servers import ROOT, SCRIPTS

UV = SCRIPTS / "uv"


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


def wheel(folder):
    run(UV, "build", "--out-dir", folder, cwd=ROOT)  # by way of the source distribution
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    shutil.copytree(ROOT / "src", folder / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "-m", "Add the project", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_fresh_install_serves_the_working_page(source, tmp_path, start_server, open_url):
    environment = tmp_path / "environment"
    programs = environment / SCRIPTS.name
    run(UV, "venv", "--python", sys.executable, environment, cwd=tmp_path)
    run(UV, "pip", "install", "--python", environment, source(tmp_path / "source"), cwd=tmp_path)
    where = run(programs / "python", "-c", "import logisim; print(logisim.__file__)", cwd=tmp_path)
    assert where.startswith(str(environment))

    app = open_url(start_server(programs / "logisim", "serve", "--port", 0).url)
    assert_page_works(app)
    app.click(app.tab("ROC"))
    assert len(app.source("roc_curve")["x"]) > 2
    app.click("Formulas")
    assert "Odds ratio" in app.dialog.inner_text()
    assert app.foreign_requests() == []
