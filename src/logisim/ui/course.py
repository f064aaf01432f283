"""What a page offers: its title, scenarios, data sets and lessons. A folder can change each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import parse_qsl

from logisim.data.datasets import DATASETS, Dataset
from logisim.data.scenarios import SCENARIOS, Scenario
from logisim.errors import DataError
from logisim.ui.course_data import Findings, data_files, dataset_key, read_datasets, read_toml
from logisim.ui.homework.faults import homework_faults
from logisim.ui.lessons.lesson import Fault, Lesson
from logisim.ui.lessons.library import Library, bundled_lessons, key_of, read_file
from logisim.ui.lessons.reading import public_form

SETTINGS_FILE = "course.toml"
_SETTINGS = {"title": str, "scenarios": list[str], "datasets": list[str], "lessons": list[str]}


@dataclass(frozen=True)
class Course:
    """A link can name any data set or lesson. The menus list those in the `offered_` fields."""

    title: str = "Logistic regression"
    datasets: Mapping[str, Dataset] = field(default_factory=lambda: DATASETS)
    lessons: Library = field(default_factory=bundled_lessons)
    menus: Mapping[str, list[str]] = field(default_factory=dict)  # those that the course chose

    @property
    def offered_scenarios(self) -> Mapping[str, Scenario]:
        return {key: SCENARIOS[key] for key in self.menus.get("scenarios", SCENARIOS)}

    @property
    def offered_datasets(self) -> Mapping[str, Dataset]:
        return {key: self.datasets[key] for key in self.menus.get("datasets", self.datasets)}

    @property
    def offered_lessons(self) -> Library:
        """The ready homeworks wait until an instructor sets one."""
        ready = [lesson for lesson in bundled_lessons().values() if lesson.marked]
        usual = [key for key, each in self.lessons.items() if all(each is not r for r in ready)]
        return {key: self.lessons[key] for key in self.menus.get("lessons", usual)}

    @property
    def opening(self) -> dict[str, str]:
        """What the bare address shows: the first entry of the Data menu."""
        firsts = {"scenario": self.offered_scenarios, "dataset": self.offered_datasets}
        chosen = ({key: next(iter(menu))} for key, menu in firsts.items() if menu)
        return next(chosen, {}) if "scenarios" in self.menus else {}


def read_course(folder: Path | None, *, public: bool = False) -> Course:
    """The bundled course, with what `folder` adds. Raises `DataError`, naming each fault.

    A `public` folder was written from `public_files`, and so has been checked already.
    """
    if folder is None:
        return Course()
    course, findings = inspect_course(folder, rehearse=not public)
    findings.report()
    return course


def inspect_course(folder: Path, rehearse: bool = True) -> tuple[Course, Findings]:
    """Whatever in the folder works, and all that is wrong with it."""
    findings = Findings()
    own_data = read_datasets(data_files(folder), findings)
    datasets = {**own_data, **DATASETS, **own_data}  # a course's own come first, and win
    lessons: dict[str, Lesson] = {}
    for path in sorted(folder.glob("*.md")):
        lesson = read_checked(path, datasets) if rehearse else read_file(path, datasets, False)
        findings.add(path, *lesson.faults)
        if key_of(path) in lessons:
            findings.add(path, Fault(1, f"another file already has the key “{key_of(path)}”"))
        lessons.setdefault(key_of(path), lesson)
    course = Course(datasets=datasets, lessons={**bundled_lessons(), **lessons})
    if (folder / SETTINGS_FILE).exists():
        course = _with_settings(course, folder / SETTINGS_FILE, findings)
    elif not (lessons or own_data or findings.errors):
        raise DataError(f"There are no lessons (*.md) or data sets in {folder}.")
    return course, findings


def read_checked(path: Path, datasets: Mapping[str, Dataset]) -> Lesson:
    lesson = read_file(path, datasets)
    if lesson.marked and all(fault.is_warning for fault in lesson.faults):
        faults = {*lesson.faults, *homework_faults(lesson, datasets)}
        return lesson._replace(faults=tuple(sorted(faults)))
    return lesson


def read_homework(path: Path) -> tuple[Lesson, Mapping[str, Dataset]]:
    """A marked homework and its data, from its file or by a ready one's key. Raises `DataError`.

    Nothing else in its folder is read, because the hand-ins may be there too.
    """
    if not path.exists():
        ready = {key: each for key, each in bundled_lessons().items() if each.marked}
        if path.stem in ready and path.name == str(path):
            return ready[path.stem], DATASETS
        raise DataError(f"There is no file {path}. The ready homeworks are {', '.join(ready)}.")
    findings, links = Findings(), [step.links[-1] for step in read_file(path, rehearse=False).steps]
    named = {value.lower() for link in links for key, value in parse_qsl(link) if key == "dataset"}
    files = (each for each in data_files(path.parent) if dataset_key(each) in named)
    datasets = {**DATASETS, **read_datasets(files, findings)}
    homework = read_checked(path, datasets)
    findings.add(path, *homework.faults)
    findings.report()
    if not homework.marked:
        raise DataError(f"{path} is not a marked homework: it needs “marked: yes” under its title.")
    return homework, datasets


def public_files(folder: Path) -> dict[str, bytes]:
    """What a static site may hold of a course's folder, by file name."""
    datasets = read_datasets(data_files(folder), Findings()).values()
    paths = [path for each in datasets for path in (each.path, each.path.with_suffix(".toml"))]
    paths += [folder / SETTINGS_FILE, *folder.glob("*.md")]
    return {path.name: public_bytes(path) for path in sorted(paths) if path.exists()}


def public_bytes(path: Path) -> bytes:
    """Any file as a static site may hold it, which for a marked homework is without its answers."""
    if path.suffix != ".md":
        return path.read_bytes()
    return public_form(path.read_text(encoding="utf-8-sig")).encode()


def _with_settings(course: Course, path: Path, findings: Findings) -> Course:
    settings, line_of = read_toml(path, _SETTINGS, findings)
    title = (settings or {}).pop("title", course.title)
    known = {"scenarios": SCENARIOS, "datasets": course.datasets, "lessons": course.lessons}
    menus = {}
    for menu, keys in (settings or {}).items():
        menus[menu] = [key for key in keys if key in known[menu]]
        for key in set(keys) - set(menus[menu]):
            text = f"“{key}” is not one of the {menu}: {', '.join(known[menu])}"
            findings.add(path, Fault(line_of(menu), text))
    return replace(course, title=title, menus=menus)
