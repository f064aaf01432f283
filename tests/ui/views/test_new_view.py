"""The view in docs/architecture.md works, given its folder and its one line."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ui.lessons.student import code_block

import logisim

VISIT = """
from logisim.ui.course import Course
from logisim.ui.layout import shell
from ui.screen import Screen

screen = Screen(Screen("dataset=challenger").send("view", "tally").frame.link)
print(screen["sentence"], screen.layer("yeses")["y"][-1], "Tally" in shell(Course()))
"""


def test_a_view_is_one_folder_and_one_line(tmp_path):
    package = shutil.copytree(Path(logisim.__file__).parent, tmp_path / "logisim")
    for language in ("python", "jinja"):
        code = code_block("architecture.md", language)
        path = package / re.search(r"ui/views/\S+", code)[0]
        path.parent.mkdir(exist_ok=True)
        path.write_text(code, encoding="utf-8")
    index = package / "ui/views/__init__.py"
    index.write_bytes(index.read_bytes().replace(b'"boundary",', b'"boundary", "tally",'))
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    said = subprocess.check_output([sys.executable, "-c", VISIT], cwd=tmp_path, env=env, text=True)
    assert said.strip() == "7 of 23 are yeses. 7.0 True"
