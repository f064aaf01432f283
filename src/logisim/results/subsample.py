"""A student's own rows of a real data set."""

from dataclasses import replace

import numpy as np

from logisim.data.sample import Rows
from logisim.data.simulate import Stream, uniforms
from logisim.errors import DataError
from logisim.results.analysis import Analysis
from logisim.results.bootstrap import Resampling
from logisim.results.real_data import MAX_EXPANDED, RealData


def subsample(real: RealData, size: int, seed: int) -> RealData:
    """Drawn without replacement, on the axes of the whole. Raises `DataError` if it has no fit."""
    table, whole = real.table, real.analysis.sample
    if table.weights is not None:
        raise DataError(f"subsample= takes counts of up to {MAX_EXPANDED:,} individuals in all")
    if size > whole.n:
        raise DataError(f"subsample={size}: there are only {whole.n:,} usable rows")
    # Each row of the file keeps its luck, so a predictor with missing values swaps only those rows.
    places = table.sheet_rows
    if places is None or table.trials or table.failures or table.count:
        places = np.arange(whole.n)
    luck = uniforms(seed, Stream.X, int(places.max()) + 1)[places]
    rows = np.sort(np.argsort(luck)[:size])
    x, y = whole.x[rows], whole.y[rows]
    others = whole.others._replace(values=whole.others.values[rows]) if whole.others else None
    population = Resampling(Rows(x, y, others.values if others else None))
    sample = replace(
        whole, x=x, y=y, jitter=whole.jitter[:size], others=others, population=population
    )
    analysis = Analysis(sample, real.analysis.model)
    _ = analysis.fitted  # so that a category which was never drawn is named here
    sheet_rows = None if table.sheet_rows is None else table.sheet_rows[rows]
    table = replace(table, x=table.x[rows], y=y, sheet_rows=sheet_rows)
    return replace(real, table=table, analysis=analysis)
