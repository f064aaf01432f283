"""Notices answers that are right for someone else's sample."""

import numpy as np

from logisim.formatting.text import listed
from logisim.ui.lessons.lesson import ROUNDING
from logisim.ui.marking.key import Key
from logisim.ui.marking.marks import Marked

MIN_SHARE = 0.75  # of a student's numbers; in a large class, a few will fit someone by luck
MAX_NAMED = 3


def remark_on_others_samples(rows: list[Marked], key: Key) -> None:
    """Only the questions whose answers differ between students are evidence."""
    numeric = {n: step.number.margin for n, step in key.homework.questions.items() if step.number}
    samples = [row.solutions or key.solutions(row.student) for row in rows]
    right = {n: np.array([each[n].value for each in samples], dtype=float) for n in numeric}
    personal = [n for n, values in right.items() if len(np.unique(values)) > 1]
    for place, row in enumerate(rows):
        fits = []  # for each number given: whose samples it is right for
        for n in personal if row.solutions else ():
            if meant := row.solutions[n].numbers(row.answers[n]):
                near = abs(np.subtract.outer(list(meant), right[n])) <= numeric[n] + ROUNDING
                fits.append(near.any(axis=0))
        if not fits:
            continue
        counts = np.sum(fits, axis=0)
        best, own = counts.max(), counts[place]
        if best - own >= min(2, len(personal)) and best >= MIN_SHARE * len(fits):
            names = [rows[other].student for other in np.flatnonzero(counts == best)]
            whose = listed(names[:MAX_NAMED] + (["others"] if names[MAX_NAMED:] else []))
            row.remarks.append(
                f"answers fit another student’s sample: {best} of {len(fits)} numbers "
                f"are right for {whose}, and {own} for this student"
            )
