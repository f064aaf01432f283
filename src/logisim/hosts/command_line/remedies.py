"""Word the reader's questions with the options that answer them."""

import shlex

from logisim.data.tables.question import Question, Remedy, Setting
from logisim.data.tables.reading import NO_HEADER

NONE = "none"
# The option for each setting, and what follows it if the remedy names no value.
OPTIONS = {
    Setting.HEADER: ("--header", "LINE"),
    Setting.WORKSHEET: ("--worksheet", "NAME"),
    Setting.CATEGORY: ("--category", "COL"),
    Setting.MISSING: ("--missing", "VALUE"),
    Setting.NOT_MISSING: ("--missing", NONE),
    Setting.MATCH_CASE: ("--case", "match"),
    Setting.IGNORE_CASE: ("--case", "ignore"),
    Setting.PREDICTOR: ("--predictor", "COL"),
    Setting.EVENT: ("--event", "VALUE"),
    Setting.AGAINST: ("--against", "VALUE"),
    Setting.TRIALS: ("--trials", "COL"),
    Setting.FAILURES: ("--failures", "COL"),
    Setting.COUNT: ("--count", "COL"),
    Setting.NO_COUNT: ("--count", NONE),
}


def with_options(question: Question) -> str:
    lines = (f"  {each.when}, use {_typed(each, question.column)}" for each in question.remedies)
    return "\n".join([str(question), *lines])


def _typed(remedy: Remedy, column: str | None) -> str:
    option, usual = OPTIONS[remedy.setting]
    values = remedy.values or (usual,)
    if remedy.setting is Setting.HEADER and values == (str(NO_HEADER),):
        values = (NONE,)
    if remedy.setting is Setting.MISSING and column and "=" not in column:
        # The same number may be a real value in another column.
        values = tuple(f"{column}={value}" for value in values)
    return " ".join(
        f"{option}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}" for value in values
    )
