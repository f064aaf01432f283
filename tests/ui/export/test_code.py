"""The generated scripts are run, and must find the coefficients that logisim does."""

import csv
import io
import os
import runpy
import shutil
import subprocess

import numpy as np
import pytest

from logisim import fit_logistic
from logisim.data.datasets import DATASETS
from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import read_sheet
from logisim.data.tables.table import Table
from logisim.ui.export.code import python_code, r_code
from logisim.ui.export.table import FILE_NAME, as_csv

NAMES = ["<img onerror=x>", "=1+1", 'a"b', "`q()` \\", "two\nlines", "体重", "y", "if", "const"]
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
    return Table.from_arrays(x, x > 0.3, "study\ntime (β)")


cases = pytest.mark.parametrize(
    ("make", "method", "squared", "encoding"),
    [
        (awkward, "ml", True, "utf-8-sig"),
        (awkward, "firth", False, "utf-8"),
        (berkeley, "ml", False, "utf-8-sig"),
        (beetles, "firth", True, "utf-8"),
        (separated, "firth", False, "utf-8-sig"),
    ],
)


def exported(folder, table, method, squared, encoding):
    x = np.column_stack([table.x, table.x[:, 0] ** 2]) if squared else table.x
    fit = fit_logistic(x, table.y, method)
    (folder / FILE_NAME).write_text(as_csv(table, fit.predict(x)), encoding=encoding)
    return pytest.approx(fit.coef, rel=1e-4, abs=1e-6)


@cases
def test_python(tmp_path, monkeypatch, make, method, squared, encoding):
    expected = exported(tmp_path, table := make(), method, squared, encoding)
    (tmp_path / "script.py").write_text(python_code(table, method, squared), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    fit = runpy.run_path("script.py")["fit"]
    assert np.asarray(fit.params if method == "ml" else fit.coef) == expected


@cases
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r(tmp_path, locale, make, method, squared, encoding):
    expected = exported(tmp_path, table := make(), method, squared, encoding)
    script = r_code(table, method, squared) + 'writeLines(sprintf("%.17g", coef(fit)), "coef")\n'
    (tmp_path / "script.R").write_text(script, encoding="ascii")
    environment = {**os.environ, "LC_ALL": locale}
    subprocess.run(["Rscript", "script.R"], cwd=tmp_path, env=environment, check=True, timeout=60)
    assert np.loadtxt(tmp_path / "coef") == expected


@pytest.mark.parametrize("code", [r_code, python_code])
def test_a_category_has_no_square(code):
    with pytest.raises(ValueError, match="no square"):
        code(berkeley(), "ml", squared=True)
