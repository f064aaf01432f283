"""A lesson without a browser."""

import re
from pathlib import Path

from ui.screen import Screen

from logisim.ui.lessons.library import bundled_lessons

LESSONS = {key: lesson for key, lesson in bundled_lessons().items() if not lesson.marked}
STEPS = {
    f"{key}-{number}": (key, number, step)
    for key, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, start=1)
}
DOCS = Path(__file__).parents[3] / "docs"


class Student(Screen):
    @property
    def panel(self):
        return self["lesson"]

    @property
    def phase(self):
        return re.search(r'data-phase="(\w+)"', self.frame.html["lesson"])[1]

    @property
    def place(self):
        return self.setting("lesson"), self.setting("lesson_step"), self.phase


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def code_block(name, language):
    [block] = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    return block
