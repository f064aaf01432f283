"""The table of names, against independent answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import chi2
from sklearn.metrics import brier_score_loss, roc_auc_score

from logisim.state.links import read_link
from logisim.ui.lessons.quantities import NAMES, QUANTITIES, Facts
from logisim.ui.page_settings import new_state


def facts(query, start=None):
    state = new_state()
    assert state.apply(read_link(query), afresh=True) == []
    return Facts(state, start)


def test_values_agree_with_statsmodels_and_scikit_learn():
    now = facts("scenario=study&threshold=0.3&probe=3&step=2&cost_fn=3", facts("n=50"))
    x, y = sm.add_constant(now.sample.x), now.sample.y
    fit = sm.Logit(y.astype(float), x).fit(disp=False)
    p, (b0, b1), line = fit.predict(), fit.params, sm.OLS(y.astype(float), x).fit().params
    here, there = expit([-1, 1])
    expected = {
        "fitted_beta0": b0,
        "odds_ratio": np.exp(b1),
        "odds_ratio_low": np.exp(fit.conf_int()[1, 0]),
        "odds_ratio_high": np.exp(fit.conf_int()[1, 1]),
        "half": -b0 / b1,
        "boundary": (np.log(0.3 / 0.7) - b0) / b1,
        "deviance": -2 * fit.llf,
        "mcfadden": fit.prsquared,
        "auc": roc_auc_score(y, p),
        "brier": brier_score_loss(y, p),
        "caught": np.sum(y & (p >= 0.3)),
        "false_alarms": np.sum(~y & (p >= 0.3)),
        "accuracy": 100 * np.mean(y == (p >= 0.3)),
        "always_no": 100 * np.mean(~y),
        "line_lowest": 100 * line[0],
        "line_highest": 100 * (line @ [1, 10]),
        "best_threshold": 25,
        "probe_variance": here * (1 - here),
        "step_change": there - here,
        "step_risk_ratio": there / here,
        "step_odds_gain": 100 * (np.exp(2) - 1),
        "your_gap": fit.llf - 200 * np.log(0.5),
        "start_rows": 50,
        "change_in_rows": 150,
    }
    assert {name: NAMES[name].value(now) for name in expected} == pytest.approx(expected, rel=1e-6)


def test_groups_and_the_table_agree_with_statsmodels():
    now = facts("scenario=groups&beta3=0.3&interaction=1")
    x, group, y = now.sample.x, now.sample.others.values[:, 0], now.sample.y.astype(float)
    design = np.column_stack([np.ones_like(x), x, group, x * group])
    fit, without = (sm.Logit(y, design[:, :terms]).fit(disp=False) for terms in (4, 3))
    _, b1, b2, b3 = fit.params
    expected = {
        "beta1_error": fit.bse[1],
        "beta1_z": fit.tvalues[1],
        "fitted_beta2": b2,
        "fitted_beta3": b3,
        "group_odds_ratio": np.exp(b2),
        "second_odds_ratio": np.exp(b1 + b3),
        "interaction_drop": 2 * (fit.llf - without.llf),
        "interaction_p": chi2.sf(2 * (fit.llf - without.llf), 1),
        "deviance_without_interaction": -2 * without.llf,
        "null_deviance": -2 * fit.llnull,
        "aic": fit.aic,
    }
    assert {name: NAMES[name].value(now) for name in expected} == pytest.approx(expected, rel=1e-5)


def test_a_programming_error_is_not_taken_for_a_missing_value():
    for mistake, error in ((lambda f: f.sampel, AttributeError), (lambda f: None + 1, TypeError)):
        with pytest.raises(error):
            NAMES["auc"]._replace(read=mistake).value(facts(""))


def test_every_quantity_exists_on_an_ordinary_sample():
    ordinary = facts("scenario=groups&interaction=1&draws=50")
    assert [name for name, quantity in NAMES.items() if quantity.value(ordinary) is None] == []


@pytest.mark.parametrize(
    "query",
    [
        "beta0=-10&beta1=0&n=10&draws=3",
        "beta1=10&n=30&seed=6&newton=30&draws=3",
        "beta1=10&probe=800&step=80",
        "beta1=-10&probe=800&threshold=0",
        "scenario=ushape&squared=1&threshold=1",
        "scenario=ceiling&veiled=1",
        "dataset=berkeley&adjust=Department&draws=2",
    ],
)
def test_awkward_states_give_a_number_or_a_dash(query):
    awkward = facts(query)
    for name, quantity in NAMES.items():
        value = quantity.value(awkward)
        assert value is None or np.isfinite(value), name
        assert (quantity.text(awkward) == "—") == (value is None), name
    assert any(quantity.value(awkward) is None for quantity in QUANTITIES.values())
