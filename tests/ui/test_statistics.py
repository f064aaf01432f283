"""The All statistics dialog, read line by line against R."""

import json
import re
import shutil
import subprocess

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn import metrics
from ui.printable import check_printable
from ui.printed import agrees_with_exp, all_agree, assert_shows
from ui.screen import Screen, plain, table_rows

from logisim.data.datasets import DATASETS

QUERIES = [
    *(f"dataset={key}" for key in DATASETS),
    "dataset=berkeley&adjust=Department",
    "dataset=berkeley&adjust=Department&interaction=1",
    "dataset=beetles&squared=1",
    "dataset=penguins&adjust=Species,Island&interaction=1",
    "dataset=election&adjust=Age,Education (1-7)",
]
R = """
for (case in seq_along(calls)) {
  d <- read.csv(sprintf("%d.csv", case))
  m <- glm(as.formula(calls[case]), binomial, d, control = list(epsilon = 1e-13, maxit = 50))
  tests <- as.matrix(drop1(m, test = "LRT"))[-1, , drop = FALSE]
  foot <- c(m$null.deviance, m$df.null, m$deviance, m$df.residual, m$aic)
  parts <- list(t(coef(summary(m))), t(confint.default(m)), foot, t(tests))
  rows <- sapply(parts, function(part) paste(sprintf("%.15g", part), collapse = ","))
  cat("[[", paste(rows, collapse = "],["), "]]\n")
}
"""


def opened(query):
    return Screen(f"{query}&sheet=statistics")


def tables(screen):
    markups = re.findall("<table.*?</table>", screen.frame.html["dialog_body"], re.DOTALL)
    return [table_rows(markup) for markup in markups]


def coefficient_rows(screen):
    return {
        name: row for name, row in tables(screen)[0].items() if name not in ("Term", "50% point")
    }


def pin(screen):
    token = re.search('pinned_model" value="(.+?)"', screen.frame.html["dialog_body"])[1]
    return screen.send("pinned_model", token)


def reference(screen):
    x = screen.analysis.matrix(screen.sample.x, screen.sample.rows.others)
    return sm.Logit(screen.sample.y, sm.add_constant(x)).fit(disp=False)


def write_for_r(screen, path):
    """The file's own rows and columns, so that R codes the categories and products itself."""
    sample, table = screen.sample, screen.state.real.table
    _, first, row = np.unique(table.sheet_rows, return_index=True, return_inverse=True)
    each = 1 if sample.weights is None else sample.weights
    counts = [np.bincount(row, each * rows) for rows in (sample.y, ~sample.y)]
    values = [sample.values_of(predictor)[first] for predictor in sample.predictors]
    header = ",".join(["yes", "no", *(f"v{at}" for at in range(len(values)))])
    np.savetxt(path, np.column_stack(counts + values), delimiter=",", header=header, comments="")
    names = {
        p: f"factor(v{at})" if p.levels else f"v{at}" for at, p in enumerate(sample.predictors)
    }
    terms = (
        ":".join(names[p] if power == 1 else f"I({names[p]}^{power})" for p, power in term.powers)
        for term in screen.analysis.model.terms
    )
    return f"cbind(yes, no) ~ {' + '.join(terms)}"


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_table_reads_line_by_line_against_r(tmp_path):
    screens = [opened(f"{query}&intervals=wald") for query in QUERIES]
    calls = [write_for_r(each, tmp_path / f"{at}.csv") for at, each in enumerate(screens, start=1)]
    (tmp_path / "fit.R").write_text(f"calls <- c({json.dumps(calls)[1:-1]})\n{R}")
    done = subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, capture_output=True, check=True)
    for screen, line in zip(screens, done.stdout.splitlines(), strict=True):
        coef, limits, foot, tests = map(np.array, json.loads(line))
        _, deviances, drops, *_ = tables(screen)
        rows = coefficient_rows(screen).values()
        for row, wanted, ends in zip(rows, coef.reshape(-1, 4), limits.reshape(-1, 2), strict=True):
            assert all_agree(row[:4], wanted), screen
            assert_shows(row[4], *ends)
            assert row[5] in ("", "—") or agrees_with_exp(row[5], wanted[0])
        names = ("Null deviance", "Residual deviance", "AIC")
        assert_shows(" ".join(deviances[name][0] for name in names), *foot.round(8))
        for row, wanted in zip(list(drops.values())[1:], tests.reshape(-1, 5), strict=True):
            assert all_agree(row, wanted), screen


def test_the_beetles_as_batches_and_as_individuals():
    screen = opened("dataset=beetles")
    assert tables(screen)[1]["Residual deviance"] == ["11.23 on 6 df", "372.47 on 479 df"]
    assert "deviance 11.23 on 6 df (Pearson’s χ² 10.03), p = 0.081" in screen["dialog_body"]
    assert "Goodness of fit" not in opened("dataset=challenger")["dialog_body"]


def test_a_main_effect_says_where_it_holds():
    rows = coefficient_rows(opened("dataset=berkeley&adjust=Department&interaction=1"))
    assert rows["β₁ Gender: women"][-1] == "against men, only where Department is A"
    assert rows["Gender: women × Department: B"][-1] == "a ratio of odds ratios"
    assert coefficient_rows(opened("squared=1"))["β₁ x"][6:8] == ["—", "—"]


def test_a_case_control_sample_keeps_the_true_slope_only():
    screen = opened("scenario=screening&case_control=1&beta1=0.4")
    assert [row[0] for row in coefficient_rows(screen).values()] == ["—", "0.4000"]
    assert "not the population" in screen["dialog_body"]


def test_firth_has_intervals_but_no_tests():
    screen = opened("beta1=10&n=10")
    check_printable(screen)
    _, estimate, se, z, p, limits, *_ = coefficient_rows(screen)["β₁ x"]
    assert [se, z, p] == ["—"] * 3 and "Is each term needed" not in screen["dialog_body"]
    fit = screen.analysis.fitted.fit
    assert_shows(f"{estimate} {limits}", fit.coef[1], *fit.profile_ci[1])


def test_a_ridge_fit_has_estimates_only():
    screen = opened("scenario=confounder&adjusted=1&degree=6&ridge=1")
    check_printable(screen)
    assert tables(screen)[0]["Term"] == ["True", "Estimate (weight)", "Odds ratio", ""]
    assert len(coefficient_rows(screen)) == 28
    assert (
        tables(screen)[1]["AIC"] == ["—"] and "df" not in tables(screen)[1]["Residual deviance"][0]
    )
    assert "Wald" not in screen["dialog_body"] and "χ² =" not in screen["dialog_body"]


def test_the_scores_of_machine_learning():
    screen = opened("scenario=credit&statistics=scores")
    y, chances, rows = screen.sample.y, reference(screen).predict(), tables(screen)[-1]
    assert_shows(rows["Log loss"][0], metrics.log_loss(y, chances))
    assert_shows(rows["F1"][0], metrics.f1_score(y, chances >= screen.setting("threshold")))


def test_a_pinned_model_is_tested_where_nested_either_way_round():
    small, large = opened("dataset=penguins"), opened("dataset=penguins&adjust=Species")
    rise = 2 * (reference(large).llf - reference(small).llf)
    for screen, adjust, which in ((small, "Species", "This"), (large, "", "The pinned")):
        again = Screen(pin(screen).send("adjust", adjust).frame.link)
        found = re.search(rf"{which} model has all .*? χ² = (\S+ on \d+) df", again["dialog_body"])
        assert_shows(found[1], rise, 2)


def test_other_models_are_compared_by_aic_and_other_rows_not_at_all():
    screen = pin(opened("dataset=penguins"))
    before = reference(screen).aic
    after = reference(screen.send("predictor", "Body mass (g)")).aic
    assert_shows(re.search(r"is lower by (\S+\d)", screen["dialog_body"])[1], abs(after - before))
    assert_shows(tables(screen)[3]["Pinned: Bill depth (mm)"][1], before)
    screen = pin(opened("seed=1")).set(seed=2, squared=True)
    assert "fitted to other rows or outcomes" in screen["dialog_body"]
    assert screen.send("pinned_model", "<b>").notice


def test_a_typed_case():
    screen = opened("dataset=penguins&adjust=Species&interaction=1").set(case1="15,5", case2=2)
    said = reference(screen).get_prediction([1, 15.5, 0, 1, 0, 15.5])
    sentence = re.search(
        "The fitted chance.*?</p>", Screen(screen.frame.link).frame.html["dialog_body"]
    )
    assert_shows(plain(sentence[0]), said.predicted[0], 0.95, *said.conf_int()[0])
    assert "extrapolation" in screen.send("case1", 40)["dialog_body"]
    assert screen.send("case1", "deep").notice and screen.setting("case1") == "40"
