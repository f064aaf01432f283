"""A course's own data sets: any file that the reader opens, and an optional TOML beside it."""

import logging
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args, get_origin

from logisim.data.datasets import Dataset
from logisim.data.sample import Outcome, Story
from logisim.data.tables.choice import Choice, suggest
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.question import Question, Setting
from logisim.data.tables.reading import Reading, read_code
from logisim.data.tables.sheet import Sheet, read_sheet
from logisim.errors import DataError
from logisim.formatting.text import Noun, capitalised
from logisim.results.real_data import RealData, open_real_data
from logisim.state.source import OWN, SIMULATED
from logisim.ui.lessons.lesson import Fault
from logisim.ui.lessons.library import key_of

log = logging.getLogger(__name__)

DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods")
_OUTCOME = {"label": str, "call": str, "noun": list[str], "right": list[str], "wrong": list[str]}
_DATASET = {
    **dict.fromkeys(["title", "about", "source", "licence"], str),
    "order": int,
    "probe": int | float,
    "reading": {
        "worksheet": str,
        "header": int,
        "categories": list[str],
        "missing": list[str],
        "guess_missing": bool,
        "match_case": bool,
    },
    "choice": {
        **dict.fromkeys(["outcome", "trials", "failures", "count"], str),
        "event": str | int,
        **dict.fromkeys(["predictors", "against", "categories", "logs"], list[str]),
        "references": dict,
    },
    "story": {
        **dict.fromkeys(["rows", "x_name", "x_axis", "x_unit", "one_more", "event"], str),
        "ratio_step": int | float,
        "yes": _OUTCOME,
        "no": _OUTCOME,
    },
}
_KINDS = {str: "a text in quotes", bool: "true or false", dict: "a table"}
_REMEDIES = {
    Setting.HEADER: "header under [reading]",
    Setting.WORKSHEET: "worksheet under [reading]",
    Setting.CATEGORY: "categories under [reading]",
    Setting.MISSING: "missing under [reading]",
    Setting.NOT_MISSING: "guess_missing = false under [reading]",
    Setting.MATCH_CASE: "match_case = true under [reading]",
    Setting.IGNORE_CASE: "match_case = false under [reading]",
    Setting.PREDICTOR: "predictors under [choice]",
    Setting.NO_COUNT: 'count = "" under [choice]',
}
# A gradebook, a class list or a form's export that strays into the folder must not be published.
_ABOUT_STUDENTS = re.compile(r"out_of|sis user id|.*e-?mail address|homework:.*")


class Findings:
    """The faults of a folder's files, each worded with its file and line."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def add(self, path: Path, *faults: Fault) -> None:
        for line, text, is_warning in faults:
            place = f"{path}, line {line}" if line else str(path)
            if is_warning:
                self.warnings.append(f"{place}: warning: {text}")
            else:
                self.errors.append(f"{place}: {text}")

    def report(self) -> None:
        """Logs the warnings, and raises `DataError` if there are errors."""
        for warning in self.warnings:
            log.warning("%s", warning)
        if self.errors:
            raise DataError("\n".join(self.errors))


def data_files(folder: Path) -> list[Path]:
    """Those with a table's suffix, and any other with a TOML. Not an editor's hidden copies."""
    return [
        path
        for path in sorted(folder.glob("[!.~]*"))
        if path.is_file()
        and path.suffix not in (".md", ".toml")
        and (path.suffix.lower() in DATA_SUFFIXES or path.with_suffix(".toml").exists())
    ]


def dataset_key(path: Path) -> str:
    return key_of(path).lower()


def read_datasets(paths: Iterable[Path], findings: Findings) -> dict[str, Dataset]:
    """A file without a TOML may be no data set at all, so if it does not open it is left out."""
    datasets: dict[str, Dataset] = {}
    for path in paths:
        key, toml = dataset_key(path), path.with_suffix(".toml")
        fields, line_of = read_toml(toml, _DATASET, findings) if toml.exists() else ({}, None)
        try:
            if key in (*datasets, OWN, SIMULATED):
                raise DataError(f"The key “{key}” is taken. Rename the file.")
            if fields is not None:
                datasets[key] = _dataset(path, fields)
        except (DataError, OSError) as refusal:
            text = " ".join([str(refusal), *_remedies(refusal, toml)])
            if line_of:
                findings.add(toml, Fault(line_of("choice") or 1, text))
            else:
                findings.add(path, Fault(0, f"not offered as a data set. {text}", is_warning=True))
    return dict(sorted(datasets.items(), key=lambda entry: entry[1].order))


def read_toml(
    path: Path, kinds: Mapping[str, Any], findings: Findings
) -> tuple[dict[str, Any] | None, Callable[[str], int]]:
    """Its values, or None if it has faults; and a way to find the line of a key."""
    text = ""

    def line_of(*keys: str) -> int:
        at = 0
        for key in keys:
            if not (
                found := re.compile(rf"(?m)^[ \t\[]*([\w.]+\.)?{re.escape(key)}\b").search(text, at)
            ):
                return 0
            at = found.start()
        return text.count("\n", 0, at) + 1

    try:
        values = tomllib.loads(text := path.read_text(encoding="utf-8-sig"))
        faults = [Fault(line_of(*keys), problem) for keys, problem in _misfits(values, kinds)]
    except tomllib.TOMLDecodeError as error:
        faults = [Fault(error.lineno, error.msg)]
    except (UnicodeError, OSError) as error:
        faults = [Fault(0, str(error))]
    findings.add(path, *faults)
    return None if faults else values, line_of


def _misfits(
    values: Mapping[str, Any], kinds: Mapping[str, Any]
) -> Iterable[tuple[list[str], str]]:
    for key, value in values.items():
        kind = kinds.get(key)
        if kind is None:
            yield [key], f"“{key}” is not one of {', '.join(kinds)}"
        elif isinstance(kind, dict) and isinstance(value, dict):
            yield from (([key, *keys], problem) for keys, problem in _misfits(value, kind))
        elif get_origin(kind) is list:
            if not isinstance(value, list) or not all(isinstance(v, get_args(kind)) for v in value):
                yield [key], f'“{key}” takes a list of texts, such as ["one", "two"]'
        elif isinstance(kind, dict) or not isinstance(value, kind):
            wanted = "a table" if isinstance(kind, dict) else _KINDS.get(kind, "a number")
            yield [key], f"“{key}” takes {wanted}"


def _dataset(path: Path, fields: dict[str, Any]) -> Dataset:
    """What the TOML leaves out is guessed, as it is for a file that a visitor opens."""
    reading = _tuples(fields.pop("reading", {}))
    reading["missing"] = tuple(map(read_code, reading.get("missing", ())))
    PAGE_LIMITS.check_size(path.stat().st_size)
    sheet = read_sheet(path.read_bytes(), PAGE_LIMITS, Reading(**reading))
    if not path.with_suffix(".toml").exists():
        names = [*sheet.names, *(cell for row in sheet.preview(1) for cell in row)]
        if telling := [name for name in names if _ABOUT_STUDENTS.fullmatch(name.lower())]:
            raise DataError(
                f"With “{telling[0]}” in it, it may identify people. "
                f"To publish it all the same, give it a {path.stem}.toml."
            )
    choice = _choice(sheet, _tuples(fields.pop("choice", {})))
    story = _story(open_real_data(sheet, choice, None), fields.pop("story", {}))
    title = capitalised(re.sub("[-_]+", " ", key_of(path)))
    usual: dict[str, Any] = {"about": "", "source": path.name, "licence": "not stated", "order": 0}
    usual["title"] = title
    return Dataset(**usual | fields, choice=choice, story=story, path=path, opened=sheet)


def _choice(sheet: Sheet, given: dict[str, Any]) -> Choice:
    given["references"] = tuple((k, str(v)) for k, v in given.get("references", {}).items())
    if "event" in given:
        given["event"] = str(given["event"])
    guess = suggest(sheet)
    if "outcome" in given and (guess is None or guess.outcome != sheet.own_name(given["outcome"])):
        guess = Choice(given["outcome"], ())
    if guess is None or not (choice := replace(guess, **given)).predictors:
        raise DataError("Name its outcome and predictors under [choice].")
    names = {role: getattr(choice, role) for role in ("outcome", "trials", "failures", "count")}
    own: dict[str, Any] = {role: sheet.own_name(name) for role, name in names.items() if name}
    return replace(choice, **own, predictors=tuple(map(sheet.own_name, choice.predictors)))


def _story(plain: RealData, given: dict[str, Any]) -> Story:
    story, table = plain.analysis.sample.story, plain.table
    is_counted = bool(table.trials or table.failures)  # the outcome's name then says what yes is
    if is_counted:
        given.setdefault("event", table.outcome)
    for side, level in (("yes", table.event), ("no", table.non_event)):
        label = level if is_counted else f"with {table.outcome} = {level}"
        words = given.get(side, {})
        if any(len(forms) != 2 for forms in words.values() if isinstance(forms, list)):
            raise DataError(f'Each noun under [story.{side}] has two forms: ["pass", "passes"].')
        outcome: Outcome = getattr(story, side)
        nouns: dict[str, Any] = {"label": label}
        nouns |= {k: Noun(*v) if isinstance(v, list) else v for k, v in words.items()}
        given[side] = outcome._replace(**nouns)
    if "one_more" in given:  # its words are for one unit, unless the step is given too
        given.setdefault("ratio_step", 1.0)
    elif "ratio_step" in given:
        given["one_more"] = f"Rows with {story.x_name} higher by {given['ratio_step']}"
    if not given.get("ratio_step", 1) > 0:
        raise DataError("ratio_step under [story] must be above 0.")
    return replace(story, **given)


def _tuples(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


def _remedies(refusal: Exception, toml: Path) -> Iterable[str]:
    for remedy in refusal.remedies if isinstance(refusal, Question) else ():
        setting = _REMEDIES.get(remedy.setting, f"{remedy.setting} under [choice]")
        yield f"{remedy.when}, set {setting} in {toml.name}."
