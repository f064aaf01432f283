"""The All statistics dialog."""

from typing import Any

from logisim.formatting.text import Caption, as_plain, counted, joined
from logisim.results.summary import Summary
from logisim.state.setting import Setting, choice
from logisim.state.settings import THRESHOLD
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.frame import Frame
from logisim.ui.statistics import case, pinned
from logisim.ui.statistics.estimates import INTERVALS, estimates
from logisim.ui.wording import awkward
from logisim.ui.wording import regression_table as words
from logisim.ui.wording.measures import likelihood_measures, prediction_measures

MAX_TEST_WORK = 500_000_000  # rows × coefficients² × terms; each test is another fit

PAGE = choice("statistics", "Statistics", ["table", "scores"])
SETTINGS: tuple[Setting[Any], ...] = (PAGE, INTERVALS, pinned.PINNED_MODEL, *case.VALUES)


def paint(frame: Frame, state: State) -> None:
    analysis = state.analysis
    sample, fitted, story = analysis.sample, analysis.fitted, analysis.sample.story
    summary = Summary.of(analysis, state.real.table if state.real else None)
    is_firth = fitted is not None and fitted.is_firth
    # Firth's curve does not give the lowest deviance, which is what these measures are of.
    measured = None if is_firth else summary
    frame.html["dialog_body"] = web.render(
        "statistics/template",
        "statistics",
        page=state[PAGE],
        tally=f"{sample.n:,} {story.rows}: {counted(sample.events, story.yes.noun)} (yes) "
        f"and {counted(sample.n - sample.events, story.no.noun)} (no).",
        trouble=_trouble(state),
        firth=is_firth,
        estimates=estimates(state),
        deviances=words.deviance_rows(measured) if measured else [],
        goodness=words.goodness_of_fit(measured) if measured else "",
        terms=len(analysis.model.terms),
        tests=_term_tests(measured),
        pinned=pinned.comparison(state, summary),
        case=case.typed_case(frame, state),
        likelihood=likelihood_measures(measured.fit if measured else None),
        prediction=prediction_measures(fitted.scored if fitted else None, state[THRESHOLD]),
    )


def _trouble(state: State) -> str:
    analysis = state.analysis
    if analysis.fitted is None:
        caption = awkward.one_outcome(analysis.sample)
    elif analysis.fitted.is_firth:
        caption = awkward.separated(analysis)
    else:
        caption = Caption(awkward.stand_in(analysis))
    if design := awkward.case_control(analysis.sample):
        design += " Nor is the intercept; the odds ratio still applies."
    return as_plain(joined(caption.sentence, caption.note, design))


def _term_tests(summary: Summary | None) -> words.Rows | None:
    """None if they would keep the page waiting."""
    if summary is None or summary.fit.likelihood_ratio is None:
        return []
    work = len(summary.scored.y) * len(summary.fit.terms) ** 2 * len(summary.model.terms)
    return words.term_test_rows(summary) if work <= MAX_TEST_WORK else None
