"""What each student is told: their answers, the right ones, and why."""

import re
from collections.abc import Iterable, Iterator

from logisim.formatting.text import without_tags
from logisim.ui.export.table import distinct
from logisim.ui.homework.answers import choice_meant
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Lesson, letter
from logisim.ui.lessons.quantities import filled
from logisim.ui.marking.marks import Marked


def feedback_files(homework: Lesson, rows: Iterable[Marked]) -> dict[str, str]:
    """By file name. Remarks are for the instructor, and may name others, so none is here."""
    scored = [row for row in rows if row.solutions]
    stems = (re.sub(r"[\W_]+", "-", row.student.casefold())[:50].strip("-") for row in scored)
    names = distinct(f"feedback-{stem}" for stem in stems)
    return {
        f"{name}.txt": "\n\n".join(_paragraphs(homework, row)) + "\n"
        for name, row in zip(names, scored, strict=True)
    }


def _paragraphs(homework: Lesson, row: Marked) -> Iterator[str]:
    steps = homework.questions
    to_come = sum(step.marks for number, step in steps.items() if number not in row.right)
    more = f", with {to_come} still to be marked by your instructor" if to_come else ""
    yield f"{homework.title}\n{row.student}: {row.total} of {homework.out_of}{more}"
    for number in steps:
        yield "\n   ".join(filter(None, _lines(row, number)))


def _lines(row: Marked, number: int) -> Iterator[str]:
    (step, start, end), answer = row.solutions[number], row.answers[number]
    yield f"{number}. {_words(step.question, start) if start else step.title}"
    chosen = choice_meant(step, answer)
    if chosen is not None and start:
        answer = f"{letter(chosen)}. {_words(step.options[chosen].text, start)}"
    yield f"Your answer: {answer}" if answer else "You gave no answer."
    if number in row.right:
        verdict = "Right: " if row.right[number] else ""
        yield f"{verdict}{row.marks[number]} of {step.marks}."
    elif step.marks:
        yield "Your instructor marks this one."
    if start is None or end is None or row.solutions[number].trouble:
        return
    if chosen is not None:
        yield _words(step.options[chosen].reply, end)
    if step.number:
        yield f"For your sample: {step.number.quantity.text(end)}"
    for place, option in enumerate(step.options):
        if option.right and place != chosen:
            yield f"The answer: {letter(place)}. {_words(option.text, start)}"
    yield _words(step.explanation, end)


def _words(html: str, facts: Facts) -> str:
    return without_tags(str(filled(html, facts)))
