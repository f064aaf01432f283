"""Which columns to fit, and a first guess at that."""

from dataclasses import dataclass, replace
from itertools import permutations
from typing import Self

from logisim.data.tables import counts
from logisim.data.tables.column import Column
from logisim.data.tables.labels import evident_yes, words
from logisim.data.tables.sheet import Sheet

NO_COUNT = ""  # no column has this name
OUTCOME_WORDS = {
    *("y", "outcome", "target", "response", "result", "event", "survived", "survival", "died"),
    *("dead", "death", "passed", "pass", "admit", "admitted", "default", "churn", "cured"),
    *("success", "disease", "diagnosis", "chd", "approved", "purchased"),
}
WEAK_OUTCOME_WORDS = {"class", "label", "status"}
PREDICTOR_WORDS = {"sex", "gender", "male", "female", "treatment", "treated", "group", "arm"}

type Level = tuple[str, str]  # a column, and one of its categories


@dataclass(frozen=True)
class Choice:
    outcome: str
    predictors: tuple[str, ...]  # if empty, every other column but identifiers
    event: str | None = None  # the outcome that counts as yes, if that is not evident
    trials: str | None = None  # the outcome counts yeses, out of this column
    references: tuple[Level, ...] = ()  # a column of numbers that has one becomes categories
    failures: str | None = None  # the outcome counts yeses, and this column noes
    count: str | None = None  # each row stands for this many individuals; or `NO_COUNT`
    more_events: tuple[str, ...] = ()  # other outcomes that count as yes
    against: tuple[str, ...] = ()  # outcomes that count as no; rows with any other are left out
    categories: tuple[str, ...] = ()  # predictors whose numbers are only labels
    logs: tuple[str, ...] = ()  # predictors that enter as their natural logarithm
    without: tuple[Level, ...] = ()  # predictors' categories whose rows are left out

    @property
    def events(self) -> tuple[str, ...]:
        return self.more_events if self.event is None else (self.event, *self.more_events)

    @property
    def responses(self) -> tuple[str, ...]:
        """The outcome, and any column that counts it."""
        return tuple(filter(None, (self.outcome, self.trials, self.failures, self.count)))

    @property
    def counts_yeses(self) -> bool:
        return bool(self.trials or self.failures)

    def with_outcome(self, name: str) -> Self:
        """Nothing that was said of another outcome holds for this one."""
        if name == self.outcome:
            return self
        return replace(self.counted(), outcome=name, event=None, more_events=(), against=())

    def counted(
        self, trials: str | None = None, failures: str | None = None, count: str | None = None
    ) -> Self:
        """In this way alone. An outcome that counts yeses has no labels to be yes or no."""
        choice = replace(self, trials=trials, failures=failures, count=count)
        return choice.with_events(()).with_against(()) if choice.counts_yeses else choice

    def with_events(self, events: tuple[str, ...]) -> Self:
        first, *more = (None,) if self.counts_yeses or not events else events
        against = tuple(label for label in self.against if label not in events)
        return replace(self, event=first, more_events=tuple(filter(None, more)), against=against)

    def with_against(self, labels: tuple[str, ...]) -> Self:
        events = tuple(label for label in self.events if label not in labels)
        return replace(self.with_events(events), against=() if self.counts_yeses else labels)

    def only(self, predictors: tuple[str, ...]) -> Self:
        """With these predictors, and nothing that is said of other columns or absent levels."""
        references = tuple(level for level in self.references if level[0] in predictors)
        categories = {*self.categories, *dict(references)}
        return replace(
            self,
            predictors=predictors,
            references=tuple(level for level in references if level not in self.without),
            categories=tuple(name for name in predictors if name in categories),
            logs=tuple(name for name in predictors if name in self.logs),
            without=tuple(level for level in self.without if level[0] in predictors),
        )


def suggest(sheet: Sheet) -> Choice | None:
    """None if no column can be an outcome, or none a predictor.

    A column with a bad cell is suggested like any other, so that `prepare` names the cell.
    """
    columns = [
        column
        for column in map(sheet.column, sheet.names)
        if not column.is_identifier
        and len(column.levels) != 1
        and (column.is_number or not column.problem)
    ]
    labelled, counted = _labelled_outcome(columns), _counted_outcome(sheet)
    choice = counted or labelled
    if counted and labelled:
        outcome = sheet.column(labelled.outcome)
        if _is_yes_or_no(outcome) or (not outcome.is_number and _is_named(outcome, OUTCOME_WORDS)):
            choice = labelled
    if choice is None:
        return None
    taken = set(choice.responses)
    if choice is labelled and (
        count := counts.find_frequency(sheet, sheet.variable(choice.outcome), ())
    ):
        taken.add(count)
        # Without a telling name it is only a guess, which `prepare` puts to the user.
        choice = replace(choice, count=count if counts.is_named_count(count) else None)
    if not (others := [column for column in columns if column.name not in taken]):
        return None
    return replace(choice, predictors=(max(others, key=_likeness_to_predictor).name,))


def _labelled_outcome(columns: list[Column]) -> Choice | None:
    candidates = [
        column
        for column in columns
        if _two_levels(column) or (not column.is_number and _is_named(column, OUTCOME_WORDS))
    ]
    if not candidates:
        return None
    outcome = max(reversed(candidates), key=_likeness_to_outcome)  # outcomes tend to come last
    pair = _two_levels(outcome)
    return Choice(outcome.name, (), pair and (evident_yes(*pair) or pair[1]))


def _two_levels(column: Column) -> tuple[str, str] | None:
    """Also if there are others, so rare that they look like typos."""
    levels, rows = column.levels, column.level_rows
    if len(levels) < 2:
        return None
    first, second, *strays = sorted(range(len(levels)), key=lambda level: -rows[level])
    pair = levels[min(first, second)], levels[max(first, second)]
    stray_rows = sum(rows[level] for level in strays)
    allowed = max(1, sum(rows) // 50) if rows[second] > 1 else 0
    is_typo = stray_rows <= allowed and (sum(rows) >= 12 or not column.is_number)
    return pair if not strays or is_typo else None


def _is_yes_or_no(column: Column) -> bool:
    pair = _two_levels(column)
    return bool(pair and evident_yes(*pair))


def _is_named(column: Column, known: set[str]) -> bool:
    return not known.isdisjoint(words(column.name))


def _likeness_to_outcome(column: Column) -> tuple[bool, ...]:
    is_predictor = _is_named(column, PREDICTOR_WORDS)
    return (
        _is_named(column, OUTCOME_WORDS),
        _is_named(column, WEAK_OUTCOME_WORDS) and len(words(column.name)) == 1,
        _is_yes_or_no(column) and not is_predictor,
        not is_predictor,
        _two_levels(column) is not None,
    )


def _likeness_to_predictor(column: Column) -> tuple[bool, bool]:
    return column.is_number and len(column.levels) != 2, len(column.levels) == 2


def _counted_outcome(sheet: Sheet) -> Choice | None:
    """Counts with opposite names, or a column of trials and the last counts that fit inside it."""
    numbers = [name for name in sheet.names if sheet.column(name).is_number]
    if len(numbers) <= counts.MAX_COLUMNS:
        for yes, no in permutations(numbers, 2):
            if counts.are_opposites(yes, no):
                pair = sheet.variable(yes), sheet.variable(no)
                if all(each.holds_counts and (each.values > 1).any() for each in pair):
                    return Choice(yes, (), failures=no)
    for trials in map(sheet.variable, filter(counts.is_named_trials, numbers)):
        for name in reversed(numbers) if trials.holds_counts else ():
            if name != trials.name and not sheet.column(name).is_identifier:
                yeses = sheet.variable(name)
                if yeses.holds_counts and not (yeses.values > trials.values).any():
                    return Choice(name, (), trials=trials.name)
    return None
