"""Folders of lessons."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from logisim.data.datasets import DATASETS, Dataset
from logisim.ui.lessons.lesson import Fault, Lesson
from logisim.ui.lessons.reading import read_lesson

Library = Mapping[str, Lesson]
BUNDLED = Path(__file__).parent / "content"


@cache
def bundled_lessons() -> Library:
    """The tests rehearse these."""
    paths = sorted(BUNDLED.glob("*.md"))
    return {key_of(path): read_file(path, rehearse=False) for path in paths}


def key_of(path: Path) -> str:
    """The file's name, less any leading number."""
    return re.sub(r"^\d+-(?=.)", "", path.stem)


def read_file(
    path: Path, datasets: Mapping[str, Dataset] = DATASETS, rehearse: bool = True
) -> Lesson:
    try:
        return read_lesson(path.read_text(encoding="utf-8-sig"), datasets, rehearse)
    except (UnicodeError, OSError) as error:
        return Lesson("", "", [], faults=(Fault(0, str(error)),))
