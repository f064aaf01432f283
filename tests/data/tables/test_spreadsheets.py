"""Workbooks and copied cells as spreadsheet programs write them, and what they cost in memory."""

import gc
import io
import shutil
import subprocess
import sys
import tracemalloc
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from logisim import DataError
from logisim.data.tables import delimited
from logisim.data.tables.choice import Choice, suggest
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.reading import Reading
from logisim.data.tables.sheet import read_sheet

ROWS = [(39898, "north", True), (950, 'the "south"', False), (-1200, "north", False)] * 4
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def check(content):
    table = prepare(read_sheet(content, PAGE_LIMITS), Choice("y", ()), PAGE_LIMITS)
    assert table.terms == ("pay a year", 'site: the "south"')
    assert table.x.tolist() == [[39898, 0], [950, 1], [-1200, 0]] * 4
    assert table.y.tolist() == [True, False, False] * 4


def copied(amounts, truths=("TRUE", "FALSE"), end="\r\n", south='the "south"'):
    rows = zip(amounts, ["north", south, "north"], [truths[0], truths[1], truths[1]], strict=True)
    return end.join(['"pay\na year"\tsite\ty', *["\t".join(row) for row in rows] * 4])


CLIPBOARDS = {
    "Excel, currency": copied(["$39,898 ", "$950 ", "($1,200)"]) + "\r\n",
    "Excel, accounting": copied([" $39,898.00 ", " $950.00 ", " $(1,200.00)"]) + "\r\n",
    "Excel, German": copied(["39.898,00 €", "950,00 €", "-1.200,00 €"], ("WAHR", "FALSCH")),
    "Excel, scientific": copied(["3.9898E+04", "9.50E+02", "-1.20E+03"]) + "\r\n\t\t\r\n",
    "LibreOffice, French": copied(["39\u202f898", "950", "-1\u202f200"], ("VRAI", "FAUX"), "\n"),
    "Google Sheets": copied(["$39,898.00", "$950.00", "-$1,200.00"], south='"the ""south"""'),
}


@pytest.mark.parametrize("form", CLIPBOARDS)
def test_copied_cells(form):
    check(CLIPBOARDS[form])


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows, number=str, below=""):
    """With shared strings, as Excel and Google Sheets write it."""
    texts = list(dict.fromkeys(cell for row in rows for cell in row if isinstance(cell, str)))

    def cell(line, place, value):
        address = f"{'ABC'[place]}{line}"
        if isinstance(value, str):
            return f'<c r="{address}" t="s"><v>{texts.index(value)}</v></c>'
        if isinstance(value, bool):
            return f'<c r="{address}" t="b"><f>A1&gt;0</f><v>{value:d}</v></c>'
        return f'<c r="{address}"><v>{number(value)}</v></c>'

    body = "".join(
        f'<row r="{line}">{"".join(cell(line, *each) for each in enumerate(row))}</row>'
        for line, row in enumerate(rows, start=1)
    )
    shared = "".join(f"<si><t>{text}</t></si>" for text in texts)
    link = f'<Relationship Id="r1" Type="{RELATIONS}/%s" Target="%s"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{link % ('officeDocument', 'xl/workbook.xml')}"
            "</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>'
            '<sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": "<Relationships>"
            f"{link % ('worksheet', 'worksheets/sheet1.xml')}</Relationships>",
            "xl/sharedStrings.xml": f'<sst xmlns="{MAIN}">{shared}</sst>',
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{body}{below}'
            "</sheetData></worksheet>",
        }
    )


def test_workbooks_of_excel_and_google_sheets():
    rows = [("pay\na year", "site", "y"), *ROWS]
    check(xlsx(rows))
    # Google Sheets gives every number a decimal point, and writes out its thousand empty rows.
    empty = "".join(f'<row r="{n}"><c r="Z{n}" s="0"/></row>' for n in range(14, 1001))
    check(xlsx(rows, number=float, below=empty))


@pytest.fixture(scope="module")
def from_libreoffice(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")
    book = openpyxl.Workbook()
    for row in [("A trial",), (), ("pay\na year", "site", "y"), *ROWS, ("=SUM(A4:A15)",)]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = '"$"#,##0'
    notes = book.create_sheet("Notes")
    for _ in range(200):
        notes.append(["long " * 400, "text"])
    book.save(folder / "book.xlsx")
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for kind in ("xls", "ods", "xlsx"):
        arguments = ["--convert-to", kind, "--outdir", folder / "saved", folder / "book.xlsx"]
        subprocess.run([*command, *arguments], check=True, capture_output=True, timeout=120)
    return lambda kind: (folder / "saved" / f"book.{kind}").read_bytes()


@pytest.mark.parametrize("kind", ["xls", "ods", "xlsx"])
def test_files_saved_by_libreoffice(from_libreoffice, kind):
    check(from_libreoffice(kind))


@pytest.mark.parametrize("kind", ["xls", "ods", "xlsx"])
def test_worksheets_and_their_text(from_libreoffice, kind):
    sheet = read_sheet(from_libreoffice(kind), PAGE_LIMITS)
    assert (sheet.worksheet, sheet.worksheets, sheet.header) == ("Sheet", ("Sheet", "Notes"), 3)
    assert sheet.reread(Reading(worksheet="notes")).rows == 200
    with pytest.raises(DataError, match="MB of text"):
        read_sheet(from_libreoffice(kind), replace(PAGE_LIMITS, text_bytes=300_000))


def test_one_long_text_in_every_row_is_refused():
    rows = [("x", "y", "notes"), *[(1, 0, "a" * 30_000)] * 1000]
    with pytest.raises(DataError, match="25 MB of text"):
        read_sheet(xlsx(rows), PAGE_LIMITS)
    once = [*rows[:2], *[(2, 1, "short")] * 1000]
    assert read_sheet(xlsx(once), PAGE_LIMITS).rows == 1001


def test_repeated_cells_of_an_ods_are_counted():
    cell = '<table:table-cell office:value="1" table:number-columns-repeated="1000"/>'
    row = f'<table:table-row table:number-rows-repeated="20000">{cell}</table:table-row>'
    with pytest.raises(DataError, match="column 1,000 and row 20,000"):
        read_sheet(zipped({"content.xml": f"<table:table>{row}</table:table>"}), PAGE_LIMITS)


@pytest.mark.parametrize("with_arrow", [True, False])
def test_a_sheet_holds_less_than_five_times_its_file(monkeypatch, with_arrow):
    import pyarrow

    digits = np.random.default_rng(0).integers(0, 2, (20_000, 10))
    text = ",".join("abcdefghij") + "\n" + "\n".join(",".join(map(str, row)) for row in digits)
    monkeypatch.setattr(delimited, "BULK_FROM", 0)
    if not with_arrow:
        monkeypatch.setitem(sys.modules, "pyarrow", None)
    read_sheet(text[:2000].encode(), PAGE_LIMITS)  # so that imports are not counted
    before = pyarrow.total_allocated_bytes()
    tracemalloc.start()
    sheet = read_sheet(text.encode(), PAGE_LIMITS)
    suggest(sheet)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0] + pyarrow.total_allocated_bytes() - before
    tracemalloc.stop()
    assert held < 5 * len(text)
    assert sheet.variable("j").values.tolist() == digits[:, -1].tolist()
