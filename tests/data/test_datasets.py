from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from logisim import fit_logistic
from logisim.data.datasets import DATASETS
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.prepare import prepare


def fitted(key, **changes):
    dataset = DATASETS[key]
    table = prepare(dataset.sheet(), replace(dataset.choice, **changes), PAGE_LIMITS)
    return table, fit_logistic(table.x, table.y, weights=table.weights)


@pytest.mark.parametrize("key", DATASETS)
def test_every_set_is_described_and_fits(key):
    dataset = DATASETS[key]
    assert len(dataset.title) <= 28 and dataset.about and dataset.source and dataset.licence
    assert dataset.sheet() is dataset.sheet() and not dataset.sheet().notes
    assert not any(dataset.sheet().column(name).problem for name in dataset.sheet().names)
    assert fitted(key)[1].status == "ok"


def test_challenger():
    table, fit = fitted("challenger")
    assert (fit.n, fit.events, table.x.min()) == (23, 7, 53)
    assert (round(fit.coef[0], 3), round(fit.coef[1], 4)) == (15.043, -0.2322)
    assert fit.predict(DATASETS["challenger"].probe) > 0.999


def test_beetles():
    _, fit = fitted("beetles")
    assert (fit.n, fit.events) == (481, 291)
    assert fit.coef.round(3).tolist() == [-60.717, 34.270]


def test_berkeley():
    table, crude = fitted("berkeley")
    assert table.terms == ("Gender: women",) and crude.n == 4526
    assert crude.odds_ratios[0] == pytest.approx((557 / 1278) / (1198 / 1493))
    assert round(crude.odds_ratios[0], 2) == 0.54
    _, adjusted = fitted("berkeley", predictors=("Gender", "Department"))
    assert round(adjusted.odds_ratios[0], 2) == 1.11


def test_penguins():
    table, fit = fitted("penguins")
    assert (fit.n, fit.events, table.dropped_rows) == (333, 168, 11)


def test_election():
    source = sm.datasets.anes96.load_pandas().data
    expected = sm.Logit(source.vote, sm.add_constant(source.selfLR)).fit(disp=0).params
    np.testing.assert_allclose(fitted("election")[1].coef, expected)


def test_streptomycin():
    _, fit = fitted("streptomycin")
    assert (fit.n, fit.events) == (107, 55)  # as the source's codebook says
    assert fit.odds_ratios[0] == pytest.approx((38 / 17) / (17 / 35))
