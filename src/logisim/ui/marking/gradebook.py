"""A class's hand-ins as one row for each student, with a remark on all that is unusual."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from logisim.formatting.text import shortened
from logisim.ui.export.table import as_text
from logisim.ui.homework.hand_in import HandIn, tidy
from logisim.ui.lessons.lesson import Lesson
from logisim.ui.marking.key import Key
from logisim.ui.marking.likeness import remark_on_others_samples
from logisim.ui.marking.marks import Marked, mark
from logisim.ui.marking.roster import Roster, name_key


def mark_class(
    key: Key, homework_key: str, hand_ins: Iterable[HandIn], roster: Roster | None = None
) -> list[Marked]:
    """In the roster's order, or by name. Then come the hand-ins that are nobody's."""
    by_student: dict[int | str, list[Marked]] = defaultdict(list)
    nameless = []
    for hand_in in hand_ins:
        if not hand_in.student:
            problem = hand_in.problem or "it has no “student:” line"
            remark = f"unreadable hand-in {hand_in.source}: {problem}"
            nameless.append(Marked(f"({hand_in.source})", hand_in, [remark]))
            continue
        marked = _mark_one(key, homework_key, hand_in)
        by_student[_identify(marked, roster)].append(marked)
    rows = []
    for place, (name, *_) in enumerate(roster.students if roster else ()):
        missing = [Marked(name, remarks=["missing: no hand-in"])]
        rows.append(replace(_last_of(by_student.pop(place, missing)), student=name))
    rows += sorted(map(_last_of, by_student.values()), key=lambda row: row.student.casefold())
    remark_on_others_samples(rows, key)
    return rows + nameless


def as_csv(homework: Lesson, rows: Iterable[Marked]) -> str:
    """A written answer stands in the place of its marks, which are the instructor's to give."""
    text, questions = io.StringIO(), homework.questions
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["student", "total", "out_of", *(f"q{n}" for n in questions), "remarks"])
    for row in rows:
        cells = [
            row.marks.get(n, _text(row.answers.get(n, "")) if step.is_written else "")
            for n, step in questions.items()
        ]
        total = row.total if row.solutions else ""
        remarks = _text("; ".join(row.remarks))
        writer.writerow([_text(row.student), total, homework.out_of, *cells, remarks])
    return text.getvalue()


def _text(words: str) -> str:
    return as_text(tidy(words))


def _mark_one(key: Key, homework_key: str, hand_in: HandIn) -> Marked:
    if hand_in.homework and hand_in.homework.casefold() != homework_key.casefold():
        other = shortened(hand_in.homework)
        remark = f"not marked: {hand_in.source} is for the homework “{other}”"
        return Marked(hand_in.student, hand_in, [remark])
    if not hand_in.answers:
        remark = f"unreadable hand-in {hand_in.source}: it has no numbered answers"
        return Marked(hand_in.student, hand_in, [remark])
    marked = mark(hand_in, key.solutions(hand_in.student))
    if not hand_in.homework:
        marked.remarks.append("it has no “homework:” line")
    return marked


def _identify(marked: Marked, roster: Roster | None) -> int | str:
    """A place in the roster, or else the name. The sample is always that of the name as typed."""
    typed = marked.student
    if roster is None:
        return name_key(typed)
    places = roster.places(typed)
    if len(places) == 1:
        return min(places)
    if places:
        marked.remarks.append(f"{len(places)} students on the roster have this name")
    else:
        nearest = roster.nearest(typed)
        marked.remarks.append("not on the roster" + (f" (is it {nearest}?)" if nearest else ""))
    return name_key(typed)


def _last_of(several: list[Marked]) -> Marked:
    """The last that could be scored counts. The instructor hears what the others would give."""
    counted = next((each for each in reversed(several) if each.solutions), several[-1])
    for other in several:
        if other is counted or other.hand_in is None or counted.hand_in is None:
            continue
        if not other.solutions:
            counted.remarks += [f"a second hand-in: {remark}" for remark in other.remarks]
            continue
        same = (other.student, other.answers) == (counted.student, counted.answers)
        name = "" if other.student == counted.student else f", under the name “{other.student}”,"
        worth = "is the same" if same else f"would score {other.total}"
        counted.remarks.append(
            f"a second hand-in: {counted.hand_in.source} is marked, "
            f"and {other.hand_in.source}{name} {worth}"
        )
    return counted
