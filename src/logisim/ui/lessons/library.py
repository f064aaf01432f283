"""Folders of lessons."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from logisim.errors import DataError
from logisim.ui.lessons.lesson import Lesson
from logisim.ui.lessons.reading import LessonError, read_lesson
from logisim.ui.lessons.rehearsal import Rehearsal

Library = Mapping[str, Lesson]
BUNDLED = Path(__file__).parent / "content"


@cache
def bundled_lessons() -> Library:
    return read_folder(BUNDLED, rehearse=False)  # the tests rehearse these


def read_folder(folder: Path, rehearse: bool = True) -> Library:
    """By key: the file's name, less any leading number. A fault is named with file and line."""
    lessons: dict[str, Lesson] = {}
    faults = []
    for path in sorted(folder.glob("*.md")):
        key = re.sub(r"^\d+-(?=.)", "", path.stem)
        try:
            if key in lessons:
                raise LessonError(1, f"another file already has the key “{key}”")
            lessons[key] = read_lesson(path.read_text(encoding="utf-8-sig"))
            for step in lessons[key].steps if rehearse else ():
                Rehearsal(step).verify()
        except (LessonError, UnicodeError, OSError) as fault:
            faults.append(f"{path}, {fault}")
    if faults or not lessons:
        raise DataError("\n".join(faults) or f"There are no lessons (*.md) in {folder}.")
    return lessons
