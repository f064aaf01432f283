"""What a page offers: its title, scenarios, data sets and lessons."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from logisim.data.datasets import DATASETS, Dataset
from logisim.data.scenarios import SCENARIOS, Scenario
from logisim.ui.lessons.library import Library, bundled_lessons, read_folder


@dataclass(frozen=True)
class Course:
    """A link can name any data set or lesson. The menus list those in the `offered_` fields."""

    title: str = "Logistic regression"
    datasets: Mapping[str, Dataset] = field(default_factory=lambda: DATASETS)
    lessons: Library = field(default_factory=bundled_lessons)

    @property
    def offered_scenarios(self) -> Mapping[str, Scenario]:
        return SCENARIOS

    @property
    def offered_datasets(self) -> Mapping[str, Dataset]:
        return self.datasets

    @property
    def offered_lessons(self) -> Library:
        return self.lessons


def read_course(folder: Path | None, *, public: bool = False) -> Course:
    """The bundled course, with what `folder` adds. Raises `DataError`, naming each fault.

    A `public` folder was written from `public_files`, and so has been checked already.
    """
    course = Course()
    if folder is None:
        return course
    return replace(course, lessons={**course.lessons, **read_folder(folder, rehearse=not public)})


def public_files(folder: Path) -> dict[str, bytes]:
    """What a static site may hold of a course's folder, by file name."""
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.md"))}
