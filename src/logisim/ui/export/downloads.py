"""What the Export menu hands over, for simulated and real data alike."""

import numpy as np

from logisim.data.tables.table import Table
from logisim.errors import DataError
from logisim.results.analysis import Analysis
from logisim.results.real_data import RealData
from logisim.stats.logistic import sigmoid
from logisim.ui.export.python_script import python_code
from logisim.ui.export.r_script import r_code
from logisim.ui.export.script import Script
from logisim.ui.export.table import FILE_NAME, as_csv
from logisim.ui.wording.awkward import stand_in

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
    script = Script(table, analysis.model, fitted.fit, stand_in(analysis))
    if kind == "r":
        return {"name": "logisim-fit.R", "text": r_code(script)}
    return {"name": "logisim-fit.py", "text": python_code(script, kind == "sklearn")}


def _simulated_table(analysis: Analysis) -> Table:
    sample = analysis.sample
    x = np.column_stack([sample.x, sample.others.values]) if sample.others else sample.x[:, None]
    return Table(x, sample.y, sample.predictors, "outcome", "yes", "no")
