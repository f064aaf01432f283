"""What could be misread in silence is read rightly or asked about. Ordinary files just open."""

import numpy as np
import pytest
import statsmodels.api as sm

from logisim import DataError
from logisim.data.tables.choice import NO_COUNT, Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.question import Question, Setting
from logisim.data.tables.reading import NO_HEADER, Code, Reading
from logisim.data.tables.sheet import read_sheet

AGES = [20 + row * 7 % 50 for row in range(40)]
BATCHES = "dose,tested,y\n1,25,2\n2,23,6\n3,24,9\n4,38,25\n"


def with_outcome(cells, name="x"):
    return f"{name},y\n" + "".join(f"{cell},{row % 2}\n" for row, cell in enumerate(cells))


def table(text, reading=Reading(), predictors=(), **options):  # noqa: B008
    sheet = read_sheet(text, PAGE_LIMITS, reading)
    return prepare(sheet, Choice("y", predictors, **options), PAGE_LIMITS)


def remedies(text, **options):
    with pytest.raises(Question) as asked:
        table(text, **options)
    assert "--" not in str(asked.value) and asked.value.column in str(asked.value)
    return {remedy.setting: remedy.values for remedy in asked.value.remedies}


@pytest.mark.parametrize(
    ("real", "codes"),
    [
        *((AGES, [code]) for code in (999, 9999, -99, -999, 999.9, 888, 998, -9999)),
        *((AGES, [code] * 3) for code in (99, -9, -1)),
        (AGES, [-99, 997, 999]),
        (AGES, [-4, -4, -2, -1]),
        ([1, 2, 3, 4, 5] * 8, [-1, -1]),
        ([*AGES, 98], [999]),
        ([age * 1000 for age in AGES], [-999]),
        ([age * 1000 for age in AGES], [999999]),
        ([1, 2, 3, 4, 5] * 8, [8, 9, 9]),
        ([0, 1] * 20, [9, 9]),
        ([1, 2, 3, 4, 5] * 8, [99]),
    ],
)
def test_codes_for_missing(real, codes):
    text = with_outcome([*real, *codes])
    found = remedies(text)[Setting.MISSING]
    assert set(map(float, found)) == set(codes)
    assert table(text, Reading(missing=tuple(map(Code, found)))).x[:, 0].tolist() == real
    assert table(text, Reading(guess_missing=False)).x[:, 0].tolist() == [*real, *codes]


def test_a_code_among_words():
    assert remedies(with_outcome(["m", "f", "-99"] * 4))[Setting.MISSING] == ("-99",)


def test_naming_one_code_leaves_the_others_in_question():
    text = with_outcome([*AGES, -99, 999])
    assert remedies(text, reading=Reading(missing=(Code("999"),)))[Setting.MISSING] == ("-99",)


def test_a_code_can_belong_to_one_column():
    text = "a,b,y\n1,9,0\n9,8,1\n2,9,1\n3,7,0\n"
    assert table(text, Reading(missing=(Code("9", "a"),))).x.tolist() == [[1, 9], [2, 9], [3, 7]]


@pytest.mark.parametrize(
    "cells",
    [
        [*AGES, 99],
        [age * 20 for age in AGES] + [999],
        [-1, 0, 1] * 9,
        [-1, 1, 1] * 9,
        [-1, -1, *range(0, 30, 2), 0, 1],
        [1, 3, 9] * 9,
        [0, 33, 66, 99] * 9,
        [10, 30, 90] * 9,
        [0, 1, 7] * 9,
        [-8, 0, 8, 16] * 9,
        [-2, -1, 1, 2] * 9,
        [-9, -4, 0, 3, 12, 7],
        [0, 1, 2, 3, 4] * 8 + [9],
        list(range(1, 31)),
        ["M", "F", "NA"] * 9,
        ["north", "south", "NA"] * 9,
        ["YES", "NO", "NA"] * 9,
        ["M", "F", "m", "f", "f"] * 9,
    ],
)
def test_ordinary_columns_raise_no_question(cells):
    assert table(with_outcome(cells)).dropped_rows == cells.count("NA")


@pytest.mark.parametrize("name", ["anes96", "fair", "spector", "modechoice", "ccard", "randhie"])
def test_nor_do_published_data(name):
    data = getattr(sm.datasets, name).load_pandas().data[:2000]
    data = data.assign(y=np.arange(len(data)) % 2)
    found = table(data.to_csv())
    np.testing.assert_array_equal(found.x, data.drop(columns="y"))


@pytest.mark.parametrize("codes", ["EU NA SA", "eu na as", "NA EMEA APAC", "K Na Ca Mg"])
def test_na_among_codes(codes):
    text = with_outcome(codes.split() * 5)
    assert Setting.NOT_MISSING in remedies(text)
    assert set(table(text, Reading(guess_missing=False)).predictors[0].levels) == set(codes.split())


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        ("AA Aa aa", ("AA", "Aa", "aa")),
        ("AaBb aabb Aabb", ("AaBb", "Aabb", "aabb")),
        ("Wt/Wt Wt/wt wt/wt untyped", ("untyped", "Wt/Wt", "Wt/wt", "wt/wt")),
        ("North North north South", ("North", "South")),
        ("0 1 2 10 11+", ("0", "1", "2", "10", "11+")),
        ("1 2 >2", ("1", "2", ">2")),
    ],
)
def test_categories(cells, levels):
    assert table(with_outcome(cells.split() * 5)).predictors[0].levels == levels


def test_numbers_as_categories():
    sheet = read_sheet(with_outcome([10, 2, 2.0, 1] * 2), PAGE_LIMITS)
    again = sheet.reread(Reading(categories=("x",))).column("x")
    assert sheet.column("x").is_number and not again.is_number
    assert (again.levels, again.level_rows) == (("1", "2", "10"), (2, 4, 2))


@pytest.mark.parametrize("name", ["Freq", "count", "n", "Weight", "Number of people", "lkm"])
def test_frequencies(name):
    text = f"g,y,{name}\na,0,10\na,1,19\nb,0,11\nb,1,15\nc,0,16\nc,1,9\n"
    assert remedies(text)[Setting.COUNT] == remedies(text, predictors=("g",))[Setting.COUNT]
    assert table(text, count=name).weights.sum() == 80
    assert table(text, count=NO_COUNT).terms[-1] == name


def test_frequencies_that_all_differ_are_no_identifiers():
    rows = "".join(f"{3 + row * 7 % 29},{row // 2},{row % 2}\n" for row in range(24))
    assert remedies(f"Number,x,y\n{rows}")[Setting.COUNT] == ("Number",)


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_more_prose_than_data(separator):
    sentence = "In 1935, beetles were given 8 doses of a gas for five hours, and then counted"
    words = sentence.split()
    prose = "".join(" ".join(words[line % 4 : 6 + line * 5 % 11]) + "\n" for line in range(14))
    found = table(f"{prose}\n{BATCHES.replace(',', separator)}", trials="tested")
    assert (found.terms, found.weights.sum()) == (("dose",), 110)


@pytest.mark.parametrize("name", ["count", "weight", "n", "Frequency"])
def test_a_measurement_named_like_a_count(name):
    text = f"g,{name},y\n" + "".join(f"{'ab'[i % 3 % 2]},{x},{i % 2}\n" for i, x in enumerate(AGES))
    assert table(text).terms == ("g: b", name)


@pytest.mark.parametrize("name", ["n", "failures", "not_y", "Noes"])
def test_noes_are_not_trials(name):
    text = f"x,y,{name}\n1,2,30\n2,5,30\n"
    assert table(text, failures=name).weights.tolist() == [2, 30, 5, 30]
    if name != "n":
        assert remedies(text, trials=name) == {Setting.FAILURES: (name,)}


@pytest.mark.parametrize(
    "last",
    ["10,110,42", ",110,42", "Total,110,42", "Yhteensä,110,42", "Sum,110,42\nMean,27.5,10.5"],
)
def test_sums_are_skipped(last):
    assert table(f"{BATCHES}{last}\n", trials="tested").weights.sum() == 110


@pytest.mark.parametrize(
    ("text", "where"),
    [
        (BATCHES + "2.5,110,42\n", "line 6"),
        ("g,tested,y\nNone,10,1\nSome,10,4\nTotal,20,17\n", "line 4"),
        ("g,tested,y\nTotal,48,8\na,25,2\nb,23,6\n", "line 2"),
        ("g,h,tested,y\na,p,5,1\na,q,6,2\na,Total,11,3\nb,p,7,3\nb,q,8,4\nb,Total,15,7\n", "4, 7"),
    ],
)
def test_doubtful_sums_are_refused(text, where):
    with pytest.raises(DataError, match=where):
        table(text, trials="tested")


@pytest.mark.parametrize("label", ["Total", "Average", "All"])
def test_a_category_named_like_a_sum(label):
    text = f"g,tested,y\nNone,20,3\nSome,25,9\n{label},30,20\n"
    assert table(text, trials="tested").weights.sum() == 75
    assert table(text + "Total,75,32\n", trials="tested").weights.sum() == 75
    assert len(table(with_outcome(["Some"] * 300 + [label] * 3)).y) == 303


@pytest.mark.parametrize(
    ("text", "header", "names"),
    [
        ("1.5,yes\n2.5,no\n3,no\n", NO_HEADER, "V1 V2"),
        ("NA,yes\n2.5,no\n3,yes\n4,no\n", NO_HEADER, "V1 V2"),
        ("1O,0\n2,1\n3,0\n4,1\n", NO_HEADER, "V1 V2"),
        ("rare,1\nb,0\nb,1\nc,0\n", NO_HEADER, "V1 V2"),
        ("2019,1\n2020,0\n2021,1\n2018,0\n", NO_HEADER, "V1 V2"),
        ("low,no\nhigh,yes\nlow,yes\nhigh,no\n", NO_HEADER, "V1 V2"),
        ("A note\n\n1,0\n2,1\n3,0\n", NO_HEADER, "V1 V2"),
        ("arm,cured\nlow,cured\nhigh,ill\nlow,ill\nhigh,cured\n", 1, "arm cured"),
        ("x,y\n1,y\n2,n\n3,y\n", 1, "x y"),
        ("arm,y\nrare,maybe\nlow,no\nlow,yes\nlow,no\n", 1, "arm y"),
        ("x,y\n1O,0\n2,1\n3,0\n4,1\n", 1, "x y"),
        ("x,y\nrefused,0\n2,1\n3,0\n4,1\n", 1, "x y"),
        ("x,y\nNA,NA\n2,1\n3,0\n4,1\n", 1, "x y"),
        ("0,1,2\n1.5,3,0\n2.5,4,1\n", 1, "0 1 2"),
    ],
)
def test_the_header_and_every_row_are_found(text, header, names):
    sheet = read_sheet(text, PAGE_LIMITS)
    assert (sheet.header, sheet.names) == (header, tuple(names.split()))
    assert sheet.rows == sum("," in line for line in text.splitlines()) - header
