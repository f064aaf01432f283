import io
import json
import math
import os
import shlex
import subprocess
import sys

import pytest

from logisim.cli import main
from logisim.data.datasets import DATASETS
from logisim.hosts.command_line import report

BERKELEY = [str(DATASETS["berkeley"].path), "--outcome", "Admitted", "--trials", "Applicants"]


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*args, stdin="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        assert main(["fit", *args]) == status
        return capsys.readouterr()

    return run


def test_crude_beside_adjusted(run):
    out, err = run(*BERKELEY)
    assert "The reference level of Gender is “men”." in out and not err
    row = [line for line in out.splitlines() if line.startswith("Gender: women")][-1]
    assert row.split()[2::4] == ["0.54", "1.11"]


def test_json_with_another_reference(run):
    answer = json.loads(run(*BERKELEY, "--reference", "Gender=women", "--json").out)
    assert answer["references"] == {"Gender": "women", "Department": "A"}
    assert (answer["n"], answer["terms"][1]) == (4526, "Gender: men")
    assert answer["crude"]["coef"][0] == pytest.approx(math.log(1198 / 1493 * 1278 / 557))


def test_standard_input(run):
    text = "Results\nx;y\n0,5;NO\n1,5;Yes\n2,5;no\n;no\n3,5;Yes\n"
    out, err = run("-", "--outcome", "y", stdin=text)
    assert "y is “Yes” (a yes)" in out and "“x” is missing (line 6)" in out
    assert "line 2" in err
    assert json.loads(run("-", "--outcome", "y", "--json", stdin=text).out)["dropped_rows"] == 1


def test_separation_shows_the_counts(run):
    out = run("-", "--outcome", "y", stdin="g,y\na,0\na,1\nb,1\nb,1\n").out
    assert "Quasi-separation" in out and "--method firth" in out
    assert ["b", "2", "0"] in map(str.split, out.splitlines())


def test_a_large_table_says_what_it_skips(run, monkeypatch):
    monkeypatch.setattr(report, "MAX_CELLS_PROFILED", 10)
    monkeypatch.setattr(report, "MAX_CELLS_CRUDE", 10)
    out = run(*BERKELEY).out
    assert "95% Wald interval" in out and "profile" not in out and "Crude ones are skipped" in out


def test_progress_on_a_terminal(run, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    err = run(*BERKELEY).err
    assert "[3/4] Fitting 24 rows" in err and err.endswith(" \r")


def test_refusals_exit_with_2(run, tmp_path):
    assert "absent.csv" in run(str(tmp_path / "absent.csv"), "--outcome", "y", status=2).err
    out, err = run("-", "--outcome", "y", stdin="x,y\n1,0\n2,1\n3o,0\n", status=2)
    assert not out and "“3o” on line 4" in err


def test_only_what_is_needed_is_imported(tmp_path):
    (path := tmp_path / "large.csv").write_text("x,y\n" + "1.5,0\n1.5,1\nNA,1\n2.5,1\n" * 50_000)
    script = f"""
import sys, logisim.cli
assert not {{"pyarrow", "chardet", "python_calamine"}} & sys.modules.keys()
assert logisim.cli.main(["fit", {str(path)!r}, "--outcome", "y"]) == 0
assert "pyarrow" in sys.modules and not {{"pandas", "panel", "bokeh"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_accented_names_in_an_ascii_locale():
    script = "import logisim.cli; logisim.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "fit", "-", "--outcome", "état", "--event", "reçu"],
        input="x,état\n1,reçu\n2,refusé\n3,reçu\n4,refusé\n".encode(),
        env=os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        capture_output=True,
    )
    assert "état is “reçu” (a yes)" in done.stdout.decode()


def test_a_narrow_interval_keeps_its_ends_apart(run):
    # The odds ratio is 3/7, with a standard error on its log of 0.00419.
    text = "x,k,n\n0,250000,500000\n1,150000,500000\n"
    out = run("-", "--outcome", "k", "--trials", "n", stdin=text).out
    assert "0.425 to 0.432" in " ".join(out.split())


AGES = "age,y\n" + "".join(f"{20 + i},{i % 2}\n" for i in range(30))


@pytest.mark.parametrize(
    ("text", "options", "sizes"),
    [
        (AGES + "-99,1\n999,0\n", [], [30, 32]),
        ("g,y,Freq\na,0,4\na,1,5\nb,0,9\nb,1,2\n", [], [20, 4]),
        ("g,y\n" + "EU,0\nEU,1\nNA,0\nNA,1\nSA,0\nSA,1\n", [], [4, 6]),
        ("g,y\n" + "A,0\nA,1\na,0\na,1\nB,0\nB,1\n" * 2, [], [12, 12]),
        ("g,y,failures\na,1,5\nb,2,6\n", ["--trials", "failures"], [14]),
        ("kids,y\n" + "0,0\n0,1\n1,0\n1,1\n" * 2 + "many,0\nmany,1\n", [], [8, 10]),
    ],
)
def test_each_remedy_works_as_printed(run, text, options, sizes):
    _, *remedies = run("-", "--outcome", "y", *options, stdin=text, status=2).err.splitlines()
    typed = [shlex.split(remedy.partition(", use ")[2]) for remedy in remedies]
    answers = [run("-", "--outcome", "y", "--json", *each, stdin=text).out for each in typed]
    assert [json.loads(answer)["n"] for answer in answers] == sizes


def test_counts_give_the_answer_of_the_individuals(run):
    rows = [("a", 1, 0, 4), ("a", 1, 1, 5), ("b", 2, 0, 9), ("b", 2, 1, 2), ("b", 4, 0, 3)]
    rows += [("b", 4, 1, 3)]
    counted = "g,x,y,k\n" + "".join(f"{g},{x},{y},{k}\n" for g, x, y, k in rows)
    each = "g,x,y\n" + "".join(f"{g},{x},{y}\n" * k for g, x, y, k in rows)
    summaries = [
        run("-", "--outcome", "y", *options, stdin=text).out.partition("\n\n")[2]
        for text, options in ((counted, ["--count", "k"]), (each, []))
    ]
    assert summaries[0] == summaries[1]


def test_an_interaction_has_no_one_odds_ratio(run):
    out = " ".join(run(*BERKELEY, "--interaction", "gender:department").out.split())
    assert "* Gender: women: only where Department is A." in out
    assert "times the odds" not in out and "Crude" not in out
    assert "cannot be tested" in out


def test_the_names_in_an_interaction(run):
    text = "a:b,c,y\n" + "".join(f"{i % 5},{i % 7},{i % 2}\n" for i in range(40))
    twice = ["--interaction", "a:b:c", "--interaction", "c:a:b"]
    answer = json.loads(run("-", "--outcome", "y", *twice, "--json", stdin=text).out)
    assert answer["terms"] == ["intercept", "a:b", "c", "a:b × c"]
    assert [test["term"] for test in answer["term_tests"]] == ["a:b × c"]
    assert answer["goodness_of_fit"] is None
    for wrong in ("c:c", "c", "c:y"):
        err = run("-", "--outcome", "y", "--interaction", wrong, stdin=text, status=2).err
        assert f"not “{wrong}”" in err and "“a:b” and “c”" in err


def test_separation_shows_counted_individuals(run):
    out = run("-", "--outcome", "y", "--trials", "n", stdin="g,y,n\na,3,8\nb,7,7\n").out
    assert {("a", "3", "5"), ("b", "7", "0")} <= {tuple(line.split()) for line in out.splitlines()}


def test_the_header_can_be_overruled(run):
    out = run("-", "--outcome", "V2", "--header", "none", "--event", "b", stdin="p,a\nq,b\n").out
    assert "2 rows used" in out
    text = "7,8\n1,0\n2,1\n3,0\n"
    assert "--header LINE" in run("-", "--outcome", "8", stdin=text, status=2).err
    assert "3 rows used" in run("-", "--outcome", "8", "--header", "1", stdin=text).out
