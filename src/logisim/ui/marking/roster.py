"""The class list, and which of its students a typed name or number stands for."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from pathlib import Path

from logisim.data.tables.delimited import decode
from logisim.errors import DataError
from logisim.ui.homework.hand_in import tidy
from logisim.ui.marking.collecting import WORKBOOKS, table_rows

_HEADINGS = {
    "first": r"(first|given) ?name|forename",
    "last": r"(last|family) ?name|surname",
    "name": r"(student|(full |student )?name)s?",
    "id": r".*\b(id|number|no|e ?mail|login|user ?name)( address)?",
}
_NO_STUDENTS = ("points possible", "student test")  # rows of a Canvas gradebook


def name_key(name: str) -> str:
    """Equal for “Núñez, José” and “jose nunez”."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.sub("['’`]", "", "".join(letters).casefold())
    return " ".join(sorted(re.findall(r"[^\W_]+", words))) or name


class Roster:
    """Each student is known by their place in the list, because two may share a name."""

    def __init__(self, students: list[list[str]]) -> None:
        """Each has a name, and then any numbers and addresses."""
        self.students = students
        self._places: dict[str, set[int]] = defaultdict(set)
        for place, spellings in enumerate(students):
            for spelling in spellings:
                self._places[name_key(spelling)].add(place)

    def places(self, typed: str) -> set[int]:
        return self._places.get(name_key(typed), set())

    def nearest(self, typed: str) -> str:
        close = get_close_matches(name_key(typed), self._places, 1, cutoff=0.75)
        return self.students[min(self._places[close[0]])][0] if close else ""


def read_roster(path: Path) -> Roster:
    """A table with headings, as Canvas and Moodle export, or else one student on each line."""
    try:
        content = path.read_bytes()
        rows = [[tidy(cell) for cell in row] for row in table_rows(path.name, content)]
        rows = [row for row in rows if any(row)]
        is_text = not path.name.lower().endswith(WORKBOOKS)
        students = _under_headings(rows)
        if students is None:
            lines = decode(content).splitlines() if is_text else map(" ".join, rows)
            students = [_in_line(line) for line in map(tidy, lines) if line.strip(",; ")]
    except DataError as refusal:
        raise DataError(f"{path}: {refusal}") from None
    if not students:
        raise DataError(f"{path} lists no students.")
    return Roster(students)


def _in_line(line: str) -> list[str]:
    """“Lovelace, Ada” is one name. A number or an address beside a name is another spelling."""
    ids = re.findall(r"[^\s,;\"]*[@\d][^\s,;\"]*", line)
    name = re.sub(r"[^\s,;\"]*[@\d][^\s,;\"]*|\"", "", line).strip(",; ")
    return [name, *ids, line] if name and re.search("[,;]", line) else [line.strip('",; '), *ids]


def _under_headings(rows: list[list[str]]) -> list[list[str]] | None:
    headed = [
        (at, roles) for at, row in enumerate(rows[:10]) if any(roles := list(map(_role, row)))
    ]
    if not headed:
        return None
    top, roles = max(headed, key=lambda found: sum(map(bool, found[1])))
    students = []
    for row in rows[top + 1 :]:
        cells: dict[str, list[str]] = defaultdict(list)
        for role, cell in zip(roles, row if len(roles) > 1 else [", ".join(row)], strict=False):
            cells[role] += [cell] if cell else []
        name = " ".join(cells["first"][:1] + cells["last"][:1])
        if cells["last"] and not cells["first"] and cells["name"]:
            name = f"{cells['name'].pop(0)} {name}"
        spellings = list(filter(None, [name, *cells["name"], *cells["id"]]))
        spellings.sort(key=str.isdecimal)  # a column called “Student” may hold numbers
        if spellings and name_key(spellings[0]) not in _NO_STUDENTS:
            students.append(spellings)
    return students


def _role(heading: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", heading.lower())) if "@" not in heading else ""
    return next((role for role, form in _HEADINGS.items() if re.fullmatch(form, words)), "")
