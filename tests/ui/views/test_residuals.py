import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from ui.oracle import reference_fit
from ui.printable import check_printable
from ui.printed import assert_shows
from ui.screen import Screen


def opened(query):
    return Screen(f"view=calibration&check_plot=residuals&{query}").finish()


@pytest.mark.parametrize("scenario", ["standard", "ushape"])
def test_the_bins_and_hosmer_lemeshow(scenario):
    screen = opened(f"scenario={scenario}&n=400")
    x, y = screen.sample.x, screen.sample.y
    p = reference_fit(x, y).predict()
    rows = pd.DataFrame({"x": x, "y": y, "p": p, "variance": p * (1 - p)})
    bins, bars = rows.groupby(pd.qcut(x, 20)).mean(), screen.layer("limits")
    residuals, reach = bins.y - bins.p, 1.959964 * np.sqrt(bins.variance / 20)
    assert_allclose(bars["x0"], bins.x)
    assert_allclose(bars["y1"], 100 * (residuals + reach), atol=1e-4)
    assert len(screen.layer("off_target")["x"]) == (abs(residuals) > reach).sum()

    tenths = rows.groupby(pd.qcut(p, 10)).sum()
    chi, tail = stats.chisquare([*tenths.y, *(40 - tenths.y)], [*tenths.p, *(40 - tenths.p)], 11)
    assert_shows(
        screen["note"].partition("χ² =")[2].partition(". It")[0].split(", rough")[0], chi, 8, tail
    )


def test_a_predictor_that_the_model_lacks_shows_a_trend():
    bars = opened("scenario=confounder&n=5000&residuals_by=2").layer("limits")
    assert abs(np.corrcoef(bars["x0"], bars["y0"] + bars["y1"])[0, 1]) > 0.9


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("dataset=berkeley", "this plot is flat"),
        ("dataset=penguins&adjust=Species&residuals_by=2", "each value of Species"),
        ("dataset=beetles", "of 8 bins"),
        ("beta1=10&n=10", "Firth"),
        ("beta0=-10&beta1=0&n=10", "no curve can be fitted"),
    ],
)
def test_awkward_samples(query, words):
    screen = opened(query)
    check_printable(screen)
    assert words in screen["sentence"] + screen["note"]
