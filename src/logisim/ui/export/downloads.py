"""What the Export menu hands over, for simulated and real data alike."""

from dataclasses import replace

import numpy as np

from logisim.data.tables.table import Table
from logisim.errors import DataError
from logisim.results.analysis import Analysis
from logisim.results.real_data import RealData
from logisim.stats.logistic import sigmoid
from logisim.ui.export.code import python_code, r_code
from logisim.ui.export.table import FILE_NAME, as_csv

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles accents


def download(kind: str, analysis: Analysis, real: RealData | None) -> dict[str, str]:
    """A file's name and text. Raises `DataError` if it needs a fit and there is none."""
    table = real.table if real else _simulated_table(analysis)
    if kind == "data":
        return {"name": FILE_NAME, "text": BYTE_ORDER_MARK + as_csv(table, None)}
    if (fitted := analysis.fitted) is None:
        raise DataError("This sample has one outcome only, so there is no fit to export.")
    if kind == "fitted":
        return {
            "name": FILE_NAME,
            "text": BYTE_ORDER_MARK + as_csv(table, sigmoid(fitted.scored.log_odds)),
        }
    name, write = ("logisim-fit.R", r_code) if kind == "r" else ("logisim-fit.py", python_code)
    if not analysis.adjusted:
        table = replace(table, x=table.x[:, :1], predictors=table.predictors[:1])
    return {"name": name, "text": write(table, fitted.fit.method, analysis.squared)}


def _simulated_table(analysis: Analysis) -> Table:
    sample = analysis.sample
    x, names = sample.x[:, None], ["x"]
    if sample.others:
        x, names = np.column_stack([x, sample.others.values]), [*names, *sample.others.terms]
    return Table.from_arrays(x, sample.y, names)
