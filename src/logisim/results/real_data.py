"""Real data as a `Sample`, so that the views need no second path for it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from logisim.data.datasets import Dataset
from logisim.data.sample import MAX_DOTS, Others, Outcome, Rows, Sample, Story
from logisim.data.simulate import Stream, uniforms
from logisim.data.tables.choice import Choice, Level
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import Sheet
from logisim.data.tables.table import Predictor, Table
from logisim.errors import DataError
from logisim.formatting.numbers import significant
from logisim.formatting.rounding import round_step, snapped
from logisim.formatting.text import Noun, listed, shortened
from logisim.results.analysis import Analysis
from logisim.results.bootstrap import Resampling
from logisim.stats.design import make_design
from logisim.stats.logistic import Floats
from logisim.stats.model import Model
from logisim.stats.weights import individuals, mean, median

MAX_EXPANDED = 10_000  # up to here, each counted individual gets a row, and so a dot or a draw
MAX_INDIVIDUALS = 999_999_999  # the most that NumPy can deal into folds

_YES = Outcome(
    "yes",
    "yes",
    Noun("yes", "yeses"),
    Noun("true positive", "true positives"),
    Noun("false negative", "false negatives"),
)
_NO = Outcome(
    "no",
    "no",
    Noun("no", "noes"),
    Noun("true negative", "true negatives"),
    Noun("false positive", "false positives"),
)


@dataclass(frozen=True, eq=False)
class RealData:
    """A sheet, the columns chosen from it, and their fit. The first predictor is plotted."""

    dataset: Dataset | None  # None for the visitor's own file
    sheet: Sheet
    choice: Choice
    table: Table
    analysis: Analysis

    @property
    def question(self) -> object:
        """What is predicted from what, whatever is adjusted for."""
        return self.sheet, _unadjusted(self.choice)

    @property
    def yes_means(self) -> str:
        choice, table, outcome = self.choice, self.table, shortened(self.choice.outcome)
        if choice.trials:
            return f"one counted in “{outcome}”, out of “{shortened(choice.trials)}”"
        if choice.failures:
            return f"one counted in “{outcome}”, and not in “{shortened(choice.failures)}”"
        meaning = f"“{outcome}” is {_any_of(choice.events or (table.event,))}"
        if choice.against or choice.more_events:
            meaning += f", against {_any_of(choice.against or (table.non_event,))}"
        return meaning + (f", counted by “{shortened(choice.count)}”" if choice.count else "")

    @cached_property
    def settings(self) -> dict[str, float]:
        """Its defaults for the views."""
        sample = self.analysis.sample
        span = sample.x_range[1] - sample.x_range[0]
        probe = snapped(median(sample.x, sample.weights), round_step(span, 100))
        step = 1.0 if sample.levels or 3 <= span <= 100 else round_step(span, 15)
        if sample.levels or sample.landmark is not None:
            probe = sample.landmark or 0.0
        return {"probe": probe, "step": step, "cost_fp": 1, "cost_fn": 1}

    @cached_property
    def can_bend(self) -> bool:
        """Whether x² can be fitted: it must survive rounding, and be no mix of other terms."""
        sample = self.analysis.sample
        if sample.levels:
            return False
        low, high = sample.data_range
        if max(-low, high) > 1000 * (high - low) or not 1e-6 < high - low < 1e6:
            return False
        x = self.analysis.variant(squared=True, adjusted=True).matrix(sample.x, sample.rows.others)
        try:
            make_design(x, [""] * x.shape[1])
        except DataError:
            return False
        return True


def open_real_data(sheet: Sheet, choice: Choice, dataset: Dataset | None) -> RealData:
    """Raises `DataError` if these columns cannot be plotted and fitted."""
    table = _page_rows(prepare(sheet, choice.only(choice.predictors), PAGE_LIMITS))
    shown, *rest = table.predictors
    x = np.ascontiguousarray(table.x[:, 0])
    others = _others(table, rest) if table.x.shape[1] > 1 else None
    usual = dataset is not None and _unadjusted(choice) == _unadjusted(dataset.choice)
    landmark = dataset.probe if dataset and usual else None
    x_range = (-0.25, 1.25) if shown.levels else _padded_range(x, landmark)
    story = dataset.story if dataset and usual else _story(table, shown, x_range)
    if dataset and choice.only(()) == dataset.choice.only(()):  # whatever the predictor
        own = dataset.story
        story = replace(story, rows=own.rows, event=own.event, yes=own.yes, no=own.no)
    decimals = min(max(math.ceil(math.log10(x_range[1] - x_range[0]) + 0.8), 2), 9)
    if max(-x_range[0], x_range[1]) > 10 * (span := x_range[1] - x_range[0]):
        story = replace(story, x_decimals=max(math.ceil(2 - math.log10(span)), 0))
    sample = Sample(
        x,
        table.y,
        uniforms(0, Stream.JITTER, min(len(x), MAX_DOTS)),
        x_range,
        replace(story, slope_decimals=max(decimals, story.slope_decimals)),
        true_model=None,
        population=Resampling(
            Rows(x, table.y, others.values if others else None, weights=table.weights)
        ),
        others=others,
        predictors=table.predictors,
        landmark=landmark,
        weights=table.weights,
    )
    analysis = Analysis(sample, Model.additive(table.predictors))
    _ = analysis.fitted  # so that a predictor that cannot be fitted is refused here
    return RealData(dataset, sheet, choice, table, analysis)


def rare_levels(real: RealData) -> dict[str, Level]:
    """A sentence for each category with one outcome only, the rarest first, and that category."""
    table, found = real.table, []
    weights = np.ones(len(table.y)) if table.weights is None else table.weights
    unit = "case" if real.choice.counts_yeses or real.choice.count else "row"
    for predictor in (each for each in table.predictors if each.levels):
        places = table.x[:, predictor.columns] @ np.arange(1, len(predictor.levels))
        sizes, yeses = (
            np.bincount(places.astype(np.intp), w) for w in (weights, weights * table.y)
        )
        for level, size, yes in zip(predictor.levels, sizes.astype(int), yeses, strict=True):
            if yes in (0, size):
                held = {1: f"1 {unit}, a", 2: f"2 {unit}s, both"}.get(
                    size, f"{size:,} {unit}s, all"
                )
                named = f"{shortened(predictor.name)}: {shortened(level)}"
                sentence = f"{named} has {held} {'yes' if yes else 'no'}"
                found.append((size, sentence, (predictor.name, level)))
    return {sentence: level for _, sentence, level in sorted(found)}


def _page_rows(table: Table) -> Table:
    """Small counts become a row for each individual. Large ones stay weights, none of them 0."""
    if (weights := table.weights) is None:
        return table
    n = individuals(table.y, weights)
    if n > MAX_INDIVIDUALS:
        raise DataError(
            f"The counts add up to {n:,}, and the page takes up to {MAX_INDIVIDUALS:,}. "
            "The command “logisim fit” takes more."
        )
    if n > MAX_EXPANDED:
        used = weights > 0
        return replace(_only(table, used), weights=weights[used])
    rows = np.repeat(np.arange(len(weights)), weights.astype(np.intp))
    return replace(_only(table, rows), weights=None)


def _only(table: Table, rows: np.ndarray) -> Table:
    sheet_rows = None if table.sheet_rows is None else table.sheet_rows[rows]
    return replace(table, x=table.x[rows], y=table.y[rows], sheet_rows=sheet_rows)


def _unadjusted(choice: Choice) -> Choice:
    return choice.only(choice.predictors[:1])


def _any_of(labels: tuple[str, ...]) -> str:
    return " or ".join(f"“{shortened(label)}”" for label in labels)


def _padded_range(x: Floats, landmark: float | None) -> tuple[float, float]:
    ends = [float(x.min()), float(x.max()), *([] if landmark is None else [landmark])]
    tick = round_step(max(ends) - min(ends) or 1.0, 60)
    return snapped(min(ends) - 1.5 * tick, tick), snapped(max(ends) + 1.5 * tick, tick)


def _others(table: Table, predictors: list[Predictor]) -> Others:
    """Numbers are held at about their mean, and categories at their reference level."""
    values = np.ascontiguousarray(table.x[:, 1:])
    held, phrases = np.zeros(table.x.shape[1]), []
    for predictor in predictors:
        name = shortened(predictor.name)
        if predictor.levels:
            phrases.append(f"{name} at {shortened(predictor.levels[0])} (the reference)")
        else:
            held[predictor.columns] = middle = mean(
                table.x[:, predictor.columns][:, 0], table.weights
            )
            phrases.append(f"{name} at {significant(middle)} (its mean)")
    names = [shortened(predictor.name) for predictor in predictors]
    title = listed(names) if len(names) <= 2 else f"{len(names)} other columns"
    return Others(values, held[1:], tuple(table.terms[1:]), title, listed(phrases))


def _story(table: Table, shown: Predictor, x_range: tuple[float, float]) -> Story:
    name, span = shortened(shown.name), x_range[1] - x_range[0]
    # A whole unit would give an odds ratio like 10¹⁴ on a narrow x, and 1.00002 on a wide one.
    step = 1.0 if 1 <= span <= 1000 else round_step(span, 15)
    one_more = f"Rows with {name} higher by {significant(step, 1)}"
    if shown.levels:
        reference, other = map(shortened, shown.levels[:2])
        one_more = f"Rows with {name} = {other}, compared with {reference},"
    event = shortened(table.outcome, 20)
    if table.event != table.outcome:  # a column of counts is named after what it counts
        event += f" = {shortened(table.event, 14)}"
    return Story("rows", name, shortened(shown.name, 50), "", one_more, event, _YES, _NO, step)
