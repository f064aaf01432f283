from dataclasses import replace

import pytest

from logisim import DataError
from logisim.data.tables.choice import Choice, suggest
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import read_sheet

PEOPLE = """id,age,dept,sex,grade,Passed,typo
1,30,B,F,1,Yes,1
2,,A,M,2,no,2
3,41,b ,M,3,YES,3
4,25,A,F,1,no,4x
5,,D,F,2,,5
6,52,C,M,2,Yes,6
"""
COUNTS = "dose,dead,n\n1,1,3\n2,0,0\n3,2,2\n"


def table(text, *choice, limits=PAGE_LIMITS, **options):
    return prepare(read_sheet(text, limits), Choice(*choice, **options), limits)


def test_categories_and_rows_left_out():
    found = table(PEOPLE, "passed", ("dept", "age"))
    assert found.terms == ("dept: B", "dept: C", "age")  # D is only in a row left out
    assert found.x.tolist() == [[1, 0, 30], [1, 0, 41], [0, 0, 25], [0, 1, 52]]
    assert [(p.name, p.columns, p.levels) for p in found.predictors] == [
        ("dept", slice(0, 2), ("A", "B", "C")),
        ("age", slice(2, 3), ()),
    ]
    assert (found.outcome, found.event, found.non_event) == ("Passed", "Yes", "no")
    assert found.dropped_rows == 2
    assert found.left_out == (
        "1 row was left out because “Passed” is missing (line 6).",
        "1 row was left out because “age” is missing (line 3).",
    )


def test_references_and_a_named_event():
    found = table(PEOPLE, "sex", ("dept", "grade"), "f", None, (("dept", "c"), ("grade", "2.0")))
    assert found.terms == ("dept: A", "dept: B", "dept: D", "grade: 1", "grade: 3")
    assert found.y.tolist() == [True, False, False, True, True, False]


def test_counts_become_weights():
    found = table(COUNTS, "dead", (), trials="n")
    rows = zip(found.sheet_rows, found.x[:, 0], found.y, found.weights, strict=True)
    assert list(rows) == [(0, 1, True, 1), (0, 1, False, 2), (2, 3, True, 2)]
    assert found.left_out == ("1 row was left out because “n” is 0 (line 3).",)


@pytest.mark.parametrize(
    ("text", "choice", "message"),
    [
        (PEOPLE, ("Passed", ()), "“typo” holds numbers, but “4x” on line 5"),
        (PEOPLE, ("Passed", ("height",)), "no column “height”"),
        (PEOPLE, ("Passed", ("passed",)), "chosen twice"),
        (PEOPLE, ("sex", ("age",)), "Which of them counts as yes"),
        (PEOPLE, ("sex", ("age",), "X"), "not “X”"),
        (PEOPLE, ("grade", ("sex",)), "two values, not 3.*“3”, on line 4"),
        (PEOPLE, ("Passed", ("dept",), None, None, (("dept", "D"),)), "no level “D”"),
        (PEOPLE, ("Passed", ("age",), None, None, (("dept", "A"),)), "not a predictor"),
        ("x,y\na,1\na,0\n", ("y", ()), "“x” is constant"),
        ("x,y\n1,1\n2,1\n", ("y", ()), "“1” in every row"),
        ("x,y\n1,0\n2,\n,1\n3,\n", ("y", ()), "“0” in every row"),
        ("x,y\n" + "".join(f"{i} kg,{i % 2}\n" for i in range(20)), ("y", ()), "too many"),
        (COUNTS + "4,5,4\n", ("dead", (), None, "n"), "line 5, “dead” is 5"),
        (COUNTS + "4,0.5,4\n", ("dead", (), None, "n"), "counts.*“0.5” on line 5"),
        (COUNTS + "4,1,1e300\n", ("dead", (), None, "n"), "limit of 999,999,999 individuals"),
    ],
)
def test_refusals(text, choice, message):
    with pytest.raises(DataError, match=message):
        table(text, *choice)


@pytest.mark.parametrize("limit", [{"levels": 3}, {"terms": 1}, {"model_cells": 9}])
def test_limits(limit):
    with pytest.raises(DataError, match="limit"):
        table(PEOPLE, "Passed", ("dept",), limits=replace(PAGE_LIMITS, **limit))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PEOPLE, Choice("Passed", ("age",), "Yes")),
        (COUNTS, Choice("dead", ("dose",), trials="n")),
        ("sex,mass\nf,1\nm,2\nf,3\n", Choice("sex", ("mass",), "m")),
        ("site,alive,dead\na,3,4\nb,5,0\n", Choice("dead", ("site",), failures="alive")),
        (
            "arm,y,Freq\na,0,4\na,1,5\nb,0,9\nb,1,2\n",
            Choice("y", ("arm",), "1", count="Freq"),
        ),
        (
            "Obs,Survived,age,Sex\n1,0,30,m\n2,1,41,f\n3,1,25,m\n4,0,52,f\n",
            Choice("Survived", ("age",), "1"),
        ),
        ("a,b\n1,2\n3,4\n5,6\n", None),
    ],
)
def test_suggestions(text, expected):
    assert suggest(read_sheet(text, PAGE_LIMITS)) == expected


@pytest.mark.parametrize(
    ("column", "cell"), [(2, "yse"), (1, "1O")], ids=["in the outcome", "in the predictor"]
)
def test_a_bad_cell_is_named_and_no_other_column_suggested(column, cell):
    rows = [[str(i), str(i * 7 % 13), "yes" if i % 3 else "no", "mf"[i % 2]] for i in range(30)]
    rows[4][column] = cell
    sheet = read_sheet("row,dose,better,sex\n" + "\n".join(map(",".join, rows)), PAGE_LIMITS)
    choice = suggest(sheet)
    assert (choice.outcome, choice.predictors) == ("better", ("dose",))
    with pytest.raises(DataError, match=f"“{cell}”,? on line 6"):
        prepare(sheet, choice, PAGE_LIMITS)


def test_a_million_people_in_four_rows():
    found = table("g,y,n\na,1,400000\na,0,100000\nb,1,0\nb,0,500000\n", "y", (), count="n")
    assert found.weights.tolist() == [400_000, 100_000, 500_000]
    assert found.sheet_rows.tolist() == [0, 1, 3]


def test_more_than_two_outcomes():
    text = "x,r\n1,cured\n2,ill\n3,died\n4,better\n5,ill\n"
    found = table(text, "r", (), "cured", more_events=("better",), against=("ill",))
    assert (found.x[:, 0].tolist(), found.y.tolist()) == ([1, 2, 4, 5], [True, False, True, False])
    assert (found.event, found.non_event) == ("cured or better", "ill")
    assert found.left_out == ("1 row was left out because “r” is “died” (line 4).",)
