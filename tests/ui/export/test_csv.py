import csv
import io

import numpy as np
from data.numeric_table import numeric_table

from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare
from logisim.data.tables.sheet import read_sheet
from logisim.ui.export.table import as_csv


def test_rows_used_with_their_labels_and_no_formulas():
    text = "@x,g,sex\n-1.5,=1+1,m\n,b,f\n2,-b,f\n1e-7,'=1+1,m\n"
    table = prepare(read_sheet(text, PAGE_LIMITS), Choice("sex", ("@x", "g"), "m"), PAGE_LIMITS)
    assert as_csv(table, np.array([0.25, 0.5, 0.75])).splitlines() == [
        '"\'@x","g","sex (1 = m)","fitted chance"',
        '-1.5,"\'=1+1",1,0.25',
        '2,"\'-b",0,0.5',
        "1e-07,\"''=1+1\",1,0.75",
    ]


def test_simulated_numbers_come_back_exactly():
    x = np.random.default_rng(0).normal(size=(50, 2))
    text = as_csv(numeric_table(x, x[:, 0] > 0, ["a", "b"], "result", "passed"), None)
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["a", "b", "result (1 = passed)"]
    assert (np.array(rows, dtype=float) == np.column_stack([x, x[:, 0] > 0])).all()
    again = prepare(read_sheet(text, PAGE_LIMITS), Choice(header[2], ()), PAGE_LIMITS)
    assert (again.x == x).all()
