"""Files as people save them give the clean file's table, or a message that names the cause."""

import gzip
import io
import math
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from logisim import DataError
from logisim.data.tables import delimited
from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import read_sheet

HEADER = ["Größe", "city", "y"]
ROWS = [[1.5, "Zürich", "yes"], [-2.25, "Bern", "no"], [1200.5, "Bern", "yes"]] * 40
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
TABS = CLEAN.replace(",", "\t")


@pytest.fixture(params=["csv", "arrow"])
def either_parser(request, monkeypatch):
    if request.param == "arrow":
        monkeypatch.setattr(delimited, "BULK_FROM", 0)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def sheet_of(*cells, separator=";"):
    text = "".join(f"{cell}{separator}{row % 2}\n" for row, cell in enumerate(cells))
    return read_sheet(f"x{separator}y\n{text}", PAGE_LIMITS)


def column(*cells, separator=";"):
    return sheet_of(*cells, separator=separator).column("x")


def values(*cells, separator=";"):
    return sheet_of(*cells, separator=separator).variable("x").values.tolist()


FORMS = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")},
    "utf-16 without a mark": TABS.encode("utf-16-le"),
    "pasted": TABS,
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200"),
    "thousands commas": CLEAN.replace("1200.5", '"1,200.5"'),
    "minus sign": CLEAN.replace("-", "−"),
    "brackets": CLEAN.replace("-2.25", "(2.25)"),
    "currency": CLEAN.replace("\n1", "\n$1").replace("-", "-$"),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "mac lines": CLEAN.replace("\n", "\r"),
    "title": "Survey, 2024\n,,\n" + CLEAN,
    "details": "Exported,2024-01-05,\nBy,me,\n\n" + CLEAN,
    "separator line": "sep=;\n" + EUROPEAN,
    "units": CLEAN.replace("\n", "\ncm,,\n", 1),
    "total": CLEAN + "Total,,80\n",
    "footnote": CLEAN + "\nSource: a survey,,\n",
    "fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("no\n", "no\n\n , ,\n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "row numbers": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())),
    "spaces": CLEAN.replace(",", " , "),
    "space before a quote": CLEAN.replace("Bern", ' "Bern"'),
    "letter case": CLEAN.replace("Bern", "BERN.", 1).replace("yes", "Yes", 1),
    "decomposed accents": CLEAN.replace("ü", "u\u0308"),
    "single spaces": CLEAN.replace(",", " "),
    "aligned": "".join(f"{a:>9} {b:>9}  {c:<5}\n" for a, b, c in [HEADER, *ROWS]),
    "spaces and tabs": CLEAN.replace(",", " ", 2).replace(",", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "prose": "Sizes, towns and answers, with\nthree short words\n\n" + CLEAN.replace(",", " "),
    "prose with no gap": "A small survey\n" + CLEAN.replace(",", " "),
    "prose with commas": "Sizes, towns, answers\n\n" + CLEAN,
    "prose below": CLEAN.replace(",", " ") + "\nTaken from a book of 1990\n",
    "comments": "# sizes, towns, answers\n# n = 120\n" + CLEAN,
    "savetxt": "# " + CLEAN.replace(",", " "),
    **{
        f"write.table {separator!r}": "".join(
            (f'"{i}"{separator}' if i else "") + line.replace(",", separator) + "\n"
            for i, line in enumerate(CLEAN.splitlines())
        )
        for separator in " \t,"
    },
    "markdown": "".join(f"| {a} | {b} | {c} |\n" for a, b, c in [HEADER, ["---"] * 3, *ROWS]),
    "qualtrics": CLEAN.replace(
        "\n", "\nHow tall?,Your city,Agreed?\n" + ",".join(['"{""ImportId"":""Q""}"'] * 3) + "\n", 1
    ),
    "surveymonkey": CLEAN.replace("\n", "\nOpen-Ended Response,Response,Response\n", 1),
    **{
        f"numbered by {name}": "".join(
            f"{i or name},{line}\n" for i, line in enumerate(CLEAN.splitlines())
        )
        for name in ("id", "Unnamed: 0", "rownames", "X", "...1", "Obs", "PassengerId", "lfd")
    },
    "identifiers": "".join(
        f"{line},{f'P-{i * 7 % 127}' if i else 'who'}\n"
        for i, line in enumerate(CLEAN.splitlines())
    ),
    "xlsx": workbook(data=[HEADER, *ROWS]),
    "xlsx after notes": workbook(notes=[["By", "me"]] * 4, data=[["Title"], [], HEADER, *ROWS]),
    "xlsx of text": workbook(data=[line.split(";") for line in EUROPEAN.splitlines()]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form, either_parser):
    table = prepare(read_sheet(FORMS[form], PAGE_LIMITS), Choice("y", ()), PAGE_LIMITS)
    assert table.terms == ("Größe", "city: Zürich")
    assert table.x.tolist() == [[1.5, 1], [-2.25, 0], [1200.5, 0]] * 40
    assert table.y.tolist() == [True, False, True] * 40
    assert (table.event, table.non_event, table.dropped_rows) == ("yes", "no", 0)


def test_notes_and_preview():
    sheet = read_sheet(FORMS["xlsx after notes"], PAGE_LIMITS)
    assert "“data” was read" in sheet.notes[0] and "line 3" in sheet.notes[1]
    assert (sheet.names, sheet.rows) == (tuple(HEADER), 120)
    assert sheet.preview(1) == [["1.5", "Zürich", "yes"]]


def test_lines_are_those_of_the_file(either_parser):
    broken = CLEAN + "1.5.,Bern,no\n"
    two_lines = broken.replace("Zürich", '"Zü\nrich"', 1)
    offset = workbook(data=[[], [], [None, "Größe", "y"], *[[None, x, 1] for x in (1, 2, "1.5.")]])
    for content, line in [
        (broken, 122),
        ("Title\n\n" + broken, 124),
        (two_lines, 123),
        (offset, 6),
    ]:
        assert f"“1.5.” on line {line} " in read_sheet(content, PAGE_LIMITS).column("Größe").problem


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ",")])
def test_floats_are_rounded_correctly(either_parser, separator, mark):
    rng = np.random.default_rng(0)
    numbers = (rng.normal(size=500) * 10.0 ** rng.integers(-300, 300, 500)).tolist()
    texts = [*map(repr, numbers), "9007199254740993.0000001", "2.2250738585072011e-308"]
    found = values(*(text.replace(".", mark) for text in texts), separator=separator)
    assert found == [float(text) for text in texts]


@pytest.mark.parametrize(
    "gap", ["", "NA", "n/a", "NaN", "NULL", ".", "-", "?", "#DIV/0!", "None", ".a", ".Z", "._"]
)
def test_spellings_of_missing(either_parser, gap):
    np.testing.assert_equal(values(*[1, gap, 2.5] * 40), [1, math.nan, 2.5] * 40)


@pytest.mark.parametrize("typo", ["1O", "1_0", "1.2.3", "inf", "1e999", "10²", "<5", "0x10", "5%"])
def test_one_typo_is_a_problem_and_not_a_category(either_parser, typo):
    found = column(*[1, 2] * 60, typo)
    assert found.is_number and f"“{typo}” on line 122" in found.problem


@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        (["1.234", "2.500"], ",", [1.234, 2.5]),
        (["1.234", "2.500"], "\t", [1.234, 2.5]),
        (["1,234", "2,500"], ";", [1.234, 2.5]),
        (["1,234", "0,500"], "\t", [1.234, 0.5]),
        (["1.234", "1.000.000"], ";", [1234, 1e6]),
        (["1,234", "2,500"], "\t", "could mean 1.234 or 1234"),
        (['"1,234"', "950"], ",", "could mean 1.234 or 1234"),
        ([*["950"] * 600, "1.000"], ";", "could mean 1.000 or 1000"),
        (["1,5", "2,5", "3.5"], ";", "mixes decimal points and commas"),
        (["2024-01-01", "2024-01-02", "2024-01-03"], ",", "dates"),
        ([f"name {row}" for row in range(51)], ",", "limit is 50 categories"),
        (["$39,898", "$950"], "\t", [39898, 950]),
        (['"£39,898"', '"-£1,950"'], ",", [39898, -1950]),
        ([" $ 39,898 ", " $ (1,950)", " $ -   "], "\t", [39898, -1950, 0]),
        (["R$ 1.234,50", "R$ 3,00"], ";", [1234.5, 3]),
        (["12 EUR", "3 EUR"], ",", [12, 3]),
        (["", ""], ",", "no values"),
    ],
)
def test_doubtful_columns(either_parser, cells, separator, expected):
    if isinstance(expected, str):
        assert expected in column(*cells, separator=separator).problem
    else:
        assert column(*cells, separator=separator).problem is None
        assert values(*cells, separator=separator) == expected


def test_another_column_settles_the_decimal_mark():
    assert read_sheet("a;b\n1.234;2,5\n950;1\n", PAGE_LIMITS).variable("a").values[0] == 1234


def test_labels_that_look_missing():
    assert column("none", "mild", "NA").levels == ("mild", "none")
    assert column("+", "-", "+").levels == ("+", "-")


def test_years_can_be_names_and_names_can_repeat():
    assert read_sheet("2019,2020,y\n1,2,no\n3,4,yes\n", PAGE_LIMITS).names == ("2019", "2020", "y")
    assert read_sheet("a,a,\n1,2,3\n", PAGE_LIMITS).names == ("a (1)", "a (2)", "column 3")


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr(name, content)
    return file.getvalue()


REFUSED = {
    "empty": b"",
    "no rows of data": "x,y\n",
    "one column": "x\n1\n2\n",
    "SPSS.*CSV": b"$FL2@(#) IBM SPSS STATISTICS" + bytes(99),
    "Stata.*export delimited": b"<stata_dta><header><release>118",
    "Stata file": bytes([114, 2, 1, 0]) + bytes(99),
    "rds.*write.csv": gzip.compress(b"X\n\0\0\0\3"),
    "Line 122 has 4 cells": CLEAN + "1,5,Bern,no\n",
    "Line 122 has 2 cells": CLEAN + "1.5,no\n",
    "line 3 cannot be split": CLEAN.replace("no", '"no', 1),
    "Line 2 has 3 cells": "x y\n1.5 1 0\n2.5 0 1\n3.5 1 1\n",
    "not plain text": bytes(range(256)) * 4,
    "without a password": b"\xd0\xcf\x11\xe0" + bytes(100),
    "cannot be opened": FORMS["xlsx"][:-200],
    "not an xlsx": archive("data.csv", CLEAN),
    "reaches column 16,384": workbook(data=[{"XFD": 1}, *[[1]] * 1000]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(either_parser, message):
    with pytest.raises(DataError, match=message):
        read_sheet(REFUSED[message], PAGE_LIMITS)


@pytest.mark.parametrize("form", ["utf-8", "pasted", "xlsx"])
@pytest.mark.parametrize(
    "limit", [{"file_bytes": 99}, {"rows": 119}, {"columns": 2}, {"cells": 359}]
)
def test_limits(either_parser, form, limit):
    assert read_sheet(FORMS[form], replace(PAGE_LIMITS, rows=120, columns=3)).rows == 120
    with pytest.raises(DataError, match="limit"):
        read_sheet(FORMS[form], replace(PAGE_LIMITS, **limit))


def test_a_workbook_is_limited_by_its_unpacked_size():
    with pytest.raises(DataError, match="Unpacked"):
        read_sheet(FORMS["xlsx"], replace(PAGE_LIMITS, unpacked_bytes=len(FORMS["xlsx"])))
