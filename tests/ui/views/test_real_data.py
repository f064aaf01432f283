"""The bundled data sets in every view, against statsmodels on the same files read by pandas."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import metrics
from ui.printable import check_printable
from ui.printed import agrees, agrees_with_exp, all_agree, assert_shows, numbers
from ui.screen import Screen, table_rows

from logisim.ui.charts.sigmoid import Layers
from logisim.ui.views import VIEWS

# The outcome, its yes or its trials, and the plotted predictor.
COLUMNS = {
    "challenger": ("O-ring damage", "yes", "Temperature (°F)"),
    "beetles": ("Killed", "Exposed", "Log dose"),
    "berkeley": ("Admitted", "Applicants", "Gender"),
    "penguins": ("Sex", "male", "Bill depth (mm)"),
    "election": ("Vote", "Dole", "Own left-right position (1-7)"),
}


class Case(NamedTuple):
    dataset: str
    adjust: str = ""
    squared: int = 0

    def open(self, more=""):
        return Screen(f"{urlencode(self._asdict())}&{more}").finish()


CASES = [
    *(Case(key) for key in COLUMNS),
    *(Case(key, squared=1) for key in COLUMNS if key != "berkeley"),
    Case("berkeley", "Department"),
    Case("penguins", "Species,Body mass (g)"),
    Case("penguins", "Species", 1),
    Case("election", "Age,Education (1-7)"),
    Case("election", "Age", 1),
]
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case)))


@cache
def reference(case):
    """The fit, and a function that gives the rows along the drawn curve."""
    outcome, yes, shown = COLUMNS[case.dataset]
    others = list(filter(None, case.adjust.split(",")))
    table = pd.read_csv(files("logisim.data") / "sets" / f"{case.dataset}.csv")
    table = table.dropna(subset=[outcome, shown, *others])
    if yes in table:
        table = table.loc[table.index.repeat(table[yes])]
        y = table.groupby(level=0).cumcount() < table[outcome]
    else:
        y = table[outcome] == yes
    x = pd.get_dummies(table[[shown]], drop_first=True).to_numpy(float)[:, 0]
    rest = pd.concat(
        [table[[]], *(pd.get_dummies(table[[name]], drop_first=True) for name in others)], axis=1
    )
    held = [0 if rest[name].dtype == bool else rest[name].mean() for name in rest]

    def rows(at, rest=None):
        rest = np.tile(held, (len(at), 1)) if rest is None else rest
        return np.column_stack([np.vander(at, 2 + case.squared, increasing=True), rest])

    return sm.Logit(y.to_numpy(float), rows(x, rest.to_numpy(float))).fit(disp=0, tol=1e-10), rows


@every_case
def test_every_view_is_whole_and_claims_no_truth(case):
    layers = urlencode(dict.fromkeys(Layers._fields, 1))
    screen = case.open(f"{layers}&draws=20&newton=2&roc_plot=cost&pile_plot=intervals")
    for view in VIEWS:
        check_printable(screen.send("view", view).do("hover", True).finish())
        said = [screen["sentence"], screen["note"], *screen.labels(), *screen.descriptions()]
        assert "tru" not in " ".join(said).lower().replace("trust", "").replace("true positive", "")
        for handle in screen.handles():
            for corner in ([0, 0], [1, 1]):
                check_printable(screen.drag(handle, *corner))


@every_case
def test_the_curve_headline_and_statistics(case):
    screen, (fit, rows) = case.open("sheet=statistics&intervals=wald"), reference(case)
    check_printable(screen)
    for term in (0, 1):
        assert_shows(screen[f"beta{term}"], fit.params[term])
        assert_shows(screen[f"beta{term}_note"], 0.95, *fit.conf_int()[term])
    assert_shows(screen["auc"], metrics.roc_auc_score(fit.model.endog, fit.predict().round(12)))
    if not screen.sample.levels:  # test_groups.py has the picture of a category
        curve, band = screen.layer("fitted_curve"), screen.layer("band")
        assert_allclose(curve["y"], fit.predict(rows(curve["x"])), atol=1e-6)
        limits = expit(fit.get_prediction(rows(band["x"]), which="linear").conf_int())
        assert_allclose(np.column_stack([band["y1"], band["y2"]]), limits, atol=1e-5)
    assert screen["sentence"].startswith("Adjusted for") == bool(case.adjust)
    assert any("Held at" in label for label in screen.labels()) == (
        len(screen.sample.predictors) > 2
    )

    sheet = table_rows(screen.frame.html["dialog_body"])
    first_table = table_rows(screen.frame.html["dialog_body"].partition("</table>")[0])
    terms = [row for name, row in first_table.items() if name not in ("Term", "50% point")]
    for (estimate, se, _, _, wald, *_), *wanted, limits in zip(
        terms, fit.params, fit.bse, fit.conf_int(), strict=True
    ):
        assert all_agree([estimate, se, *numbers(wald)], [*wanted, *limits])
    assert_shows(sheet["AIC"][-1], fit.aic)
    assert_shows(sheet["Likelihood-ratio test"][0], fit.llr, fit.llr_pvalue)


@every_case
def test_a_step_in_the_odds_view(case):
    screen, (fit, rows) = case.open("view=odds"), reference(case)
    x = screen.setting("probe") + np.array([0, screen.setting("step")])
    log_odds = rows(x) @ fit.params
    assert_shows(screen["chance_step"], *expit(log_odds))
    assert_shows(screen["log_odds_step"], *log_odds)
    assert agrees_with_exp(numbers(screen["sentence"])[-1], log_odds[1] - log_odds[0])
    assert (" here " in screen["sentence"]) == case.squared


@every_case
def test_the_calls_and_ties_in_the_roc_view(case):
    screen, (fit, _) = case.open("view=roc&threshold=0.4"), reference(case)
    y, p = fit.model.endog == 1, fit.predict().round(12)
    _, fp, _, tp = metrics.confusion_matrix(y, p >= 0.4).ravel()
    assert_shows(screen["sentence"], 0.4, tp, y.sum(), fp, (~y).sum())
    assert_shows(screen["note"].partition("AUC ignores")[2], metrics.roc_auc_score(y, p))
    assert ("mostly luck" in screen["note"]) == (min(y.sum(), (~y).sum()) < 10)
    assert ("a tie as half" in screen["note"]) == np.isin(p[y], p[~y]).any()


@every_case
def test_the_fitting_view_climbs_to_the_plain_fit(case):
    screen, (fit, _) = case.open("view=fitting&newton=30"), reference(Case(case.dataset))
    assert_shows(screen["your_beta"], *fit.params)
    assert_shows(screen["best_score"], fit.llf)
    assert "top of the hill" in screen["note"]
    assert ("β₀ and β₁ alone" in screen["note"]) == (case != Case(case.dataset))


def test_challenger_at_31_degrees_is_called_an_extrapolation():
    screen = Screen("dataset=challenger")
    assert (screen["beta0"], screen["beta1"]) == ("15.04", "-0.232")
    assert "At 31 °F the fit says over 99.9%, but that is an extrapolation" in screen["note"]
    assert "53 to 81 °F" in screen["note"]
    assert screen.send("view", "odds")["note"].startswith("Extrapolation: x = 31 ")


def test_berkeley_s_gap_goes_without_women_being_called_favoured():
    crude, adjusted = Case("berkeley"), Case("berkeley", "Department")
    assert "0.54 times the odds of admission" in crude.open()["sentence"]
    screen = adjusted.open()
    assert "cannot tell" in screen["sentence"]
    assert screen["ratio"] == "×1.11"
    fits = (reference(case)[0] for case in (crude, adjusted))
    wanted = [(np.exp(fit.params[1]), 0.95, *np.exp(fit.conf_int()[1])) for fit in fits]
    assert_shows(screen["comparison"], *wanted[0], *wanted[1])


@pytest.mark.parametrize(
    ("query", "step"),
    [
        ("dataset=beetles", 0.02),
        ("dataset=penguins&predictor=Body mass (g)", 500),
    ],
)
def test_an_odds_ratio_is_for_a_step_that_suits_the_data(query, step):
    screen = Screen(query)
    fit = sm.Logit(screen.sample.y * 1.0, sm.add_constant(screen.sample.x)).fit(disp=0)
    ratio, limits = np.exp(step * fit.params[1]), np.exp(step * fit.conf_int()[1])
    assert all_agree(
        numbers(screen["note"])[-6:], [step, ratio, 0.95, *limits, np.exp(fit.params[1])]
    )
    assert_shows(screen["ratio_name"] + screen["ratio"], step, ratio)
    assert_shows(screen["ratio_note"], 0.95, *limits)


def test_crude_and_adjusted_ratios_share_the_step():
    screen = Screen("dataset=penguins&predictor=Body mass (g)&adjust=Species")
    crude = Screen("dataset=penguins&predictor=Body mass (g)")
    assert f"Crude odds ratio per 500 {crude['ratio']}" in screen["comparison"]
    assert f"Adjusted for Species {screen['ratio']}" in screen["comparison"]


def test_an_ordinary_x_keeps_the_odds_ratio_for_one_unit():
    screen = Screen("dataset=penguins")
    assert screen["ratio_name"] == "Fitted odds ratio"
    assert "whole unit" not in screen["note"]


def test_calls_from_all_predictors_are_not_put_down_to_the_curve():
    case = Case("penguins", "Species,Body mass (g)")
    note = case.open("predictor=Flipper length (mm)")["note"]
    assert "This curve meets the threshold off the plot" in note
    assert "from all predictors" in note
    called = case.open("predictor=Flipper length (mm)&view=roc")
    assert agrees(numbers(note)[-1], sum(int(called[cell].split()[0]) for cell in ("tp", "fp")))


def test_a_small_square_term_keeps_its_digits_in_the_equation():
    case = Case("challenger", squared=1)
    assert f"{reference(case)[0].params[2]:.4f}x" in case.open()["linear_part"]


def test_a_data_set_keeps_its_nouns_with_another_predictor():
    labels = Screen("dataset=berkeley&predictor=Department").labels()
    assert {"↑ 1,755 admitted", "↓ 2,771 rejected"} <= set(labels)


def test_calibration_says_that_a_penalty_stood_in_for_a_separated_fold():
    screen = Screen("dataset=challenger&view=calibration&degree=3").finish()
    assert screen.analysis.model.ridge == 0
    assert "the least penalty in" in screen["note"] and "Firth" not in screen["note"]
