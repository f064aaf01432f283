"""The functions that stand in for SciPy's, against SciPy's."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from logisim import fit_logistic
from logisim.data.simulate import Stream, uniforms
from logisim.stats.inference import null_loglik
from logisim.stats.linear_programme import SOLVER, scipy_highs
from logisim.stats.logistic import log_sigmoid, logit, sigmoid
from logisim.stats.special import chi_squared_tail, normal_quantile

TAILS = np.geomspace(2.0**-53, 0.5, 5000)
CHANCES = np.concatenate([uniforms(0, Stream.X, 100_000), TAILS, 1 - TAILS, 0.5 + TAILS / 2])


def test_the_three_scales():
    z = np.append(np.linspace(-800, 800, 5001), [-np.inf, np.inf, 1e-20])
    assert_allclose(sigmoid(z), special.expit(z), rtol=1e-15, atol=1e-300)
    assert_allclose(log_sigmoid(z), special.log_expit(z), rtol=1e-15, atol=1e-300)
    chances = np.append(CHANCES, [0, 1])
    assert_allclose(logit(chances), special.logit(chances), rtol=1e-15, atol=3e-16)


def test_normal_quantile():
    assert_allclose(normal_quantile(CHANCES), special.ndtri(CHANCES), rtol=3e-15)
    assert normal_quantile(0.975) == pytest.approx(1.959963984540054, rel=1e-15)


@pytest.mark.parametrize("chance", [0, 1, 1e-20, np.nan])
def test_a_quantile_beyond_the_table_is_refused(chance):
    with pytest.raises(ValueError, match="quantile"):
        normal_quantile([0.5, chance])


@pytest.mark.parametrize("df", [1, 2, 3, 6, 149, 5000])
def test_chi_squared_tail(df):
    statistics = [0, 1e-12, 0.3, 3.84, df * 0.9, df, df * 1.2, 1000, 1e9]
    tails = [chi_squared_tail(statistic, df) for statistic in statistics]
    assert_allclose(tails, special.chdtrc(df, statistics), rtol=1e-10)


@pytest.mark.parametrize("events", [0, 3, 10])
def test_the_null_model(events):
    counts = np.array([events, 10 - events])
    assert null_loglik(10, events) == pytest.approx(special.xlogy(counts, counts / 10).sum())


def test_a_host_can_bring_its_own_solver():
    x, y, asked = [[0, 1], [0, 2], [0, 3], [1, 1], [1, 2]], [0, 1, 0, 1, 1], []
    with SOLVER.set(lambda *programme: asked.append(programme) or scipy_highs(*programme)):
        assert fit_logistic(x, y).status == "quasi_separation"
    assert len(asked) == 2
    fit_logistic(x, y)
    assert len(asked) == 2


def test_the_page_imports_no_scipy():
    script = (
        "import sys; sys.modules['scipy'] = None\n"
        "import logisim, logisim.ui.session\n"
        "sample = logisim.Simulation('confounder').sample\n"
        "assert logisim.fit_logistic(sample.x, sample.y).likelihood_ratio"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
