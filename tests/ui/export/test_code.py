"""The generated scripts are run, and must find the coefficients that logisim does."""

import csv
import io
import os
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from data.numeric_table import numeric_table
from ui.screen import Screen

from logisim import Simulation, fit_logistic
from logisim.data.datasets import DATASETS
from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import read_sheet
from logisim.stats.model import Model, Term
from logisim.stats.standardised import standardised_fit
from logisim.ui.export.downloads import download
from logisim.ui.export.python_script import python_code
from logisim.ui.export.r_script import r_code
from logisim.ui.export.script import Script
from logisim.ui.export.table import FILE_NAME, as_csv

NAMES = [
    "<img onerror=x>",
    "=1+1",
    'a"b',
    "`q()` \\",
    "two\nlines",
    "体重",
    "y",
    "if",
    "intercept",
    "count",
]
LABELS = [*NAMES[:6], "Zürich 😀", "None", "1", "it's", "{x} %s"]


def awkward():
    rng = np.random.default_rng(1)
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            [*NAMES, '+g"\\', '")\nstop("'],
            *(
                [*rng.normal(size=len(NAMES)), rng.choice(LABELS), rng.choice(["=é", "b"])]
                for _ in range(300)
            ),
        ]
    )
    sheet = read_sheet(text.getvalue(), PAGE_LIMITS)
    choice = Choice(sheet.names[-1], (), "=é", references=((sheet.names[-2], "Zürich 😀"),))
    return prepare(sheet, choice, PAGE_LIMITS)


def berkeley():
    references = (("Department", "C"),)
    choice = Choice("Admitted", ("Gender", "Department"), None, "Applicants", references)
    return prepare(DATASETS["berkeley"].sheet(), choice, PAGE_LIMITS)


def beetles():
    return prepare(DATASETS["beetles"].sheet(), DATASETS["beetles"].choice, PAGE_LIMITS)


def separated():
    x = np.linspace(-2, 2, 30)
    return numeric_table(x, x > 0.3, "study\ntime (β)")


def millions():
    x, y = np.repeat([0, 1, 2, 5], 2), [1, 0] * 4
    weights = np.array([2, 9e6, 40, 3e6, 900, 2e6, 7e5, 1e5])
    return replace(numeric_table(x, y, "count"), weights=weights)


def additive(predictors):
    return Model.additive(predictors)


def squared(predictors):
    return Model.additive(predictors).plus(Term.of(predictors[0], predictors[0]))


def interacting(predictors):
    return Model.additive(predictors).plus(Term.of(*predictors))


def ridged(predictors):
    return replace(squared(predictors), ridge=2.5)


cases = pytest.mark.parametrize(
    ("make", "model", "method", "encoding"),
    [
        (awkward, squared, "ml", "utf-8-sig"),
        (awkward, additive, "firth", "utf-8"),
        (berkeley, interacting, "ml", "utf-8-sig"),
        (beetles, squared, "firth", "utf-8"),
        (separated, additive, "firth", "utf-8-sig"),
        (millions, additive, "ml", "utf-8-sig"),
        (millions, additive, "firth", "utf-8-sig"),
        (millions, ridged, "ml", "utf-8-sig"),
    ],
)
needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


def run_python(folder, code):
    (folder / "script.py").write_text(code, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setitem(sys.modules, "logisim", None)
        return runpy.run_path("script.py")["coef"].to_numpy()


def run_r(folder, code, locale="C.UTF-8"):
    code += 'writeLines(sprintf("%.17g", coef(fit)), "coef")\n'
    (folder / "script.R").write_text(code, encoding="ascii")
    environment = {**os.environ, "LC_ALL": locale}
    done = subprocess.run(["Rscript", "script.R"], cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise SystemExit(done.stderr.decode())
    return np.loadtxt(folder / "coef")


def exported(folder, table, model_of, method, encoding):
    """The script is not told the estimate, so that Firth's climb has to find it."""
    model = model_of(table.predictors)
    x = model.matrix(table.x.T)
    fit = fit_logistic(x, table.y, method, weights=table.weights)
    if model.ridge:
        fit = standardised_fit(x, table.y, weights=table.weights, ridge=model.ridge)
    (folder / FILE_NAME).write_text(as_csv(table, fit.predict(x)), encoding=encoding)
    script = Script(table, model, replace(fit, coef=0 * fit.coef))
    return script, pytest.approx(fit.coef, rel=1e-4, abs=1e-6)


@cases
def test_python(tmp_path, make, model, method, encoding):
    script, expected = exported(tmp_path, make(), model, method, encoding)
    assert run_python(tmp_path, python_code(script)) == expected


@cases
@needs_r
def test_r(tmp_path, make, model, method, encoding):
    script, expected = exported(tmp_path, make(), model, method, encoding)
    for locale in ["C", "C.UTF-8"] if make is awkward else ["C"]:
        assert run_r(tmp_path, r_code(script), locale) == expected


languages = pytest.mark.parametrize(
    ("kind", "run"), [("python", run_python), pytest.param("r", run_r, marks=needs_r)]
)


@languages
def test_a_file_that_was_sorted_and_rearranged_is_the_same_data(tmp_path, kind, run):
    analysis = Simulation("confounder").analysis.variant(squared=True, adjusted=True)
    header, *rows = csv.reader(download("data", analysis, None)["text"][1:].splitlines())
    lines = [",".join(row[::-1]) for row in (header, *sorted(rows))]
    (tmp_path / FILE_NAME).write_text("\n".join(lines) + "\n", encoding="utf-8")
    found = run(tmp_path, download(kind, analysis, None)["text"])
    assert found == pytest.approx(analysis.fitted.fit.coef, rel=1e-5)


@languages
@pytest.mark.parametrize("older", [{"seed": 2}, {"n": 201}, {"beta1": 0.2}, {"scenario": "study"}])
def test_an_older_file_stops_the_script(tmp_path, kind, run, older):
    stale = Simulation(**{"scenario": "confounder", "seed": 1, **older}).analysis
    (tmp_path / FILE_NAME).write_text(download("data", stale, None)["text"], encoding="utf-8")
    analysis = Simulation("confounder", seed=1).analysis.variant(adjusted=True)
    with pytest.raises(SystemExit, match="may be an older download"):
        run(tmp_path, download(kind, analysis, None)["text"])


@pytest.mark.filterwarnings("ignore:overflow encountered in exp")  # the odds ratios are that large
@pytest.mark.parametrize("kind", ["python", "sklearn"])
@pytest.mark.parametrize("link", ["dataset=beetles&degree=6", "scenario=ring&degree=6&n=30"])
def test_high_powers_are_reproduced(tmp_path, kind, link):
    screen = Screen(link)
    data, code = (
        download(each, screen.analysis, screen.state.real)["text"] for each in ("data", kind)
    )
    (tmp_path / FILE_NAME).write_text(data, encoding="utf-8")
    assert run_python(tmp_path, code) == pytest.approx(screen.analysis.fitted.fit.coef, rel=0.01)


@languages
def test_the_higher_of_two_peaks_is_reproduced(tmp_path, kind, run):
    yes = [2.6, 2.9, -1.3, -0.1, 2.3, 5.7, 0.9, 3.6, 80]
    no = [-0.7, -3, -4.2, -0.6, -1, 1.9, -0.8, 0.9, -1.4, 2]
    table = numeric_table(yes + no, np.arange(19) < 9, "x")
    script, expected = exported(tmp_path, table, additive, "firth", "utf-8")
    script = replace(script, fit=fit_logistic(table.x, table.y, "firth"))
    assert run(tmp_path, (r_code if kind == "r" else python_code)(script)) == expected
