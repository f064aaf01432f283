"""Tell row numbers and identifiers from predictors."""

import re

import numpy as np

from logisim.data.tables.column import Variable
from logisim.data.tables.labels import words
from logisim.stats.logistic import Floats

FEW_ROWS = 20  # so few may all differ, or run 1, 2, 3, and still be doses
FEW_LABELS = 12
_ALWAYS = re.compile(
    r"(\w+ )*(id|identifier|uuid)( (no|number|num|code))?|id \w+|row ?names?|unnamed \d+( \d+)?"
    r"|(subj|subject|patient|case|user|student|respondent|sample|record|row|person|cust|p)id|seqn"
)
_IF_ALL_DIFFER = re.compile(
    r"(\w+ )?(no|nr|num|number|#|code|name)|index|idx|level 0|rows?|rownum|obs|observation|case"
    r"|record|serial|subject|subj|patient|participant|respondent|person|student|sample|unit|key"
    r"|column 1|1"
)
_MEASURES = re.compile(
    r"x|t|.*\b(time|day|week|month|year|hour|minute|age|dose|trial|attempt|distance|score|rank)s?\b.*"
)
_AMOUNT = re.compile(r"\W{0,2}\d[\d.,]* ?[^\d\s]{0,8}|\d+[-/.:]\d+[-/.:].*")  # 3 kg, or a date


def runs_in_order(values: Floats) -> bool:
    return bool((np.diff(values) == 1).all())


def is_identifier(column: Variable) -> bool:
    name = " ".join(words(column.name))
    if _ALWAYS.fullmatch(name):
        # A few values that come again and again are groups, as in “party id”.
        levels = len(column.distinct)
        return not 0 < levels <= min(FEW_LABELS, len(column.values) / 2)
    if column.labels is not None:
        rows = int(np.count_nonzero(~column.missing))
        if all(map(_AMOUNT.fullmatch, column.labels[:FEW_ROWS])):
            return False
        is_named = bool(_IF_ALL_DIFFER.fullmatch(name)) and len(column.labels) == rows
        return is_named or len(column.labels) > max(FEW_LABELS, 0.9 * rows)
    if not column.holds_counts:
        return False
    values = column.values[~column.missing]
    if len(np.unique(values[:1000])) < len(values[:1000]) or len(values) < 3:
        return False
    in_order = runs_in_order(values)
    if _IF_ALL_DIFFER.fullmatch(name):
        return in_order or len(values) > FEW_ROWS
    # R's `read.csv` calls the unnamed column of row numbers X.
    is_measure = _MEASURES.fullmatch(name) and column.name != "X"
    return in_order and values[0] <= 1 and len(values) > FEW_ROWS and not is_measure
