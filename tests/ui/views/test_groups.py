"""A curve for each group, interactions and categories, against statsmodels and counting."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats
from scipy.special import expit, logit
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint
from ui.printable import check_printable
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.ui.views import VIEWS

PENGUINS = "dataset=penguins&adjust=Species"
BERKELEY = "dataset=berkeley&adjust=Department"


def rows_of(screen):
    sample = screen.sample
    columns = dict(zip("xg", map(sample.values_of, sample.predictors), strict=False))
    return pd.DataFrame(columns | {"y": sample.y.astype(int)})


def fit(formula, rows):
    return smf.logit(formula, rows).fit(disp=0, tol=1e-12)


def curves(screen):
    """The one in focus, and then the others."""
    focus, others = screen.layer("fitted_curve"), screen.layer("group_curves")
    ends = np.flatnonzero(np.isnan(others["x"]))
    parts = zip([0, *(ends + 1)], ends, strict=False)
    return [(focus["x"], focus["y"]), *((others["x"][a:b], others["y"][a:b]) for a, b in parts)]


@pytest.mark.parametrize("query", [PENGUINS, "scenario=groups&beta3=0.5"])
@pytest.mark.parametrize(("interaction", "formula"), [(0, "y ~ x + C(g)"), (1, "y ~ x * C(g)")])
def test_each_group_has_its_own_curve(query, interaction, formula):
    screen = Screen(f"{query}&interaction={interaction}")
    rows = rows_of(screen)
    model, drawn = fit(formula, rows), curves(screen)
    assert len(drawn) == rows.g.nunique()
    for group, (x, y) in enumerate(drawn):
        assert_allclose(y, model.predict(pd.DataFrame({"x": x, "g": float(group)})), atol=1e-7)
    x, y = curves(screen.send("group", 2))[0]
    assert_allclose(y, model.predict(pd.DataFrame({"x": x, "g": 1.0})), atol=1e-7)


def test_a_groups_dots_and_shares_are_its_own():
    screen = Screen(f"{PENGUINS}&show_groups=1")
    rows, dots, stems = rows_of(screen), screen.dots("circle"), screen.layer("share_stems")
    lanes = pd.Series(dots["y"]).groupby(rows.g[rows.y == 1].to_numpy())
    assert (lanes.max().to_numpy()[:-1] < lanes.min().to_numpy()[1:]).all()
    model = fit("y ~ x + C(g)", rows)
    for group, own in rows.groupby("g"):
        on_its_curve = model.predict(pd.DataFrame({"x": stems["x0"], "g": group}))
        mine = np.isclose(stems["y1"], on_its_curve, atol=1e-7, rtol=0)
        assert mine.sum() == 5
        for x, share in zip(stems["x0"][mine], stems["y0"][mine], strict=True):
            # Some run of neighbours in this group has that mean and that share.
            sums = np.vstack([[0, 0], own.sort_values("x")[["x", "y"]].cumsum()])
            size = np.arange(len(sums))[:, None] - np.arange(len(sums))
            gaps = sums[:, None] - sums - size[..., None] * np.array([x, share])
            assert (np.abs(gaps).max(axis=2) < 1e-6)[size > 5].any()


def test_shares_are_withheld_where_a_third_predictor_is_held():
    screen = Screen(f"{PENGUINS},Island&show_groups=1")
    assert len(screen.layer("groups")["x"]) == 0
    assert "No shares are drawn" in screen["note"]


def test_a_numeric_second_predictor_is_shown_low_middle_and_high():
    screen = Screen("scenario=confounder&adjusted=1&n=300")
    rows = rows_of(screen)
    means = rows.g.groupby(pd.qcut(rows.g, 3, labels=False)).mean()
    model = fit("y ~ x + g", rows)
    for (x, y), held in zip(curves(screen), means[[1, 0, 2]], strict=True):
        assert_allclose(y, model.predict(pd.DataFrame({"x": x, "g": held})), atol=0.03)


@pytest.mark.parametrize("query", ["scenario=groups", "scenario=groups&beta3=-0.6", BERKELEY])
def test_the_sentence_on_an_interaction_follows_the_likelihood_ratio_test(query):
    screen = Screen(f"{query}&interaction=1")
    rows = rows_of(screen)
    full, plain = fit("y ~ x * C(g)", rows), fit("y ~ x + C(g)", rows)
    drop, degrees = 2 * (full.llf - plain.llf), full.df_model - plain.df_model
    assert ("support" in screen["sentence"]) == (stats.chi2.sf(drop, degrees) < 0.05)
    assert_shows(screen["note"].partition(" of freedom")[0], drop, degrees)
    assert screen["ratio"] == "—"
    assert_shows(screen["beta1"], full.params["x"])


def test_berkeleys_department_a():
    screen = Screen(BERKELEY)
    assert "62% (men) and 82% (women); the fit says 64% and 66%" in screen["note"]
    assert "the fit says 62% and 82%" in screen.send("interaction", True)["note"]


def test_the_odds_view_shows_parallel_lines_unless_slopes_differ():
    screen = Screen("scenario=groups&view=odds&beta1=0.3&beta2=1.5")
    other = screen.layer("log_odds_others")
    assert_allclose(other["y"][:-1], -4 + 1.5 + 0.3 * other["x"][:-1])
    assert "are parallel" in screen["note"]
    assert "not parallel" in screen.send("beta3", 0.2)["note"]
    assert_shows(screen.send("group", 2)["sentence"], 1, 0.5, np.exp(0.5))


def test_two_levels_get_their_two_by_two_table():
    screen = Screen("dataset=berkeley")
    counts = pd.crosstab(*rows_of(screen)[["x", "y"]].to_numpy().T).to_numpy()[::-1, ::-1]
    table, (yes, size) = Table2x2(counts), (counts[:, 0], counts.sum(axis=1))
    gap = confint_proportions_2indep(yes[0], size[0], yes[1], size[1], method="newcomb")
    assert_shows(
        screen["comparison"].replace("95%:", ""),
        *(*counts[0], yes[0] / size[0], *counts[1], yes[1] / size[1]),
        *(table.oddsratio, *table.oddsratio_confint(), table.riskratio, *table.riskratio_confint()),
        *(100 * np.diff(-yes / size)[0], 100 * gap[0], 100 * gap[1]),
    )


def test_many_levels_are_shares_with_intervals_beside_fitted_chances():
    screen = Screen("dataset=berkeley&predictor=Department")
    by_level = rows_of(screen).groupby("x").y
    limits = screen.layer("share_limits")
    wilson = proportion_confint(by_level.sum(), by_level.size(), method="wilson")
    assert_allclose([limits["y0"], limits["y1"]], wilson, atol=1e-9)
    assert_allclose(screen.layer("fitted_chances")["y"], by_level.mean(), atol=1e-8)
    assert_shows(screen["sentence"], by_level.mean().min(), by_level.mean().max())


def test_a_case_control_sample_keeps_the_slope_and_shifts_the_intercept():
    screen = Screen("scenario=screening&case_control=1&n=100000")
    population = Screen("scenario=screening&n=100000").sample.x
    shift = -logit(expit(-5.5 + 0.5 * population).mean())
    assert screen.sample.events == 50_000
    assert float(screen["beta1"]) == pytest.approx(0.5, abs=0.015)
    assert float(screen["beta0"]) == pytest.approx(-5.5 + shift, abs=0.06)
    assert float(screen["note"].partition("β₀ by ")[2][:5]) == pytest.approx(shift, abs=0.02)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "query",
    [
        f"{BERKELEY}&interaction=1&group=6",
        "dataset=berkeley&predictor=Department&adjust=Gender",
        f"{PENGUINS}&interaction=1&squared=1&show_groups=1&show_line=1",
        "scenario=groups&n=10&interaction=1&show_groups=1",
        "scenario=groups&n=10&beta0=10&show_groups=1",
        "scenario=groups&n=5000&show_fit=0&show_groups=1&veiled=1",
        "scenario=screening&case_control=1&n=11&beta0=-10",
    ],
)
def test_every_view_is_whole(view, query):
    screen = Screen(f"{query}&view={view}&draws=3").finish().do("hover", True)
    check_printable(screen)
    for handle in screen.handles():
        check_printable(screen.drag(handle, 0.7, 0.7))
