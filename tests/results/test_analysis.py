from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit

from logisim import Simulation, fit_logistic
from logisim.results.analysis import Analysis, Evidence
from logisim.results.probe import followed_move
from logisim.stats.model import Term


def test_the_curve_of_an_interaction_holds_the_other_predictor_still():
    sample = (crude := Simulation("confounder").analysis).sample
    sample = replace(sample, others=sample.others._replace(held=np.array([0.7])))
    model = crude.variant(squared=True, adjusted=True).model.plus(Term.of(*sample.predictors))
    analysis = Analysis(sample, model)
    x, sun = sample.x, sample.others.values[:, 0]
    coef = fit_logistic(np.column_stack([x, x * x, sun, x * sun]), sample.y).coef
    assert analysis.fitted.curve.chance(2) == pytest.approx(expit(coef @ [1, 2, 4, 0.7, 1.4]))
    assert analysis.true_coef == pytest.approx([0, 0, 0, 1.4, 0])


def test_a_model_s_penalty_is_fitted():
    plain = Simulation().analysis
    ridged = plain.with_model(replace(plain.model, ridge=50))
    assert 0 < ridged.fitted.curve.beta1 < plain.fitted.curve.beta1 / 2
    assert ridged.evidence is Evidence.PENALISED


def test_the_odds_view_follows_the_fit_where_there_is_no_truth():
    known = Simulation().analysis
    unknown = Analysis(replace(known.sample, true_model=None))
    assert followed_move(known, "truth", 0, 1).added_log_odds == 1.5
    assert followed_move(known, "fit", 0, 1).curve == known.fitted.curve
    assert followed_move(unknown, "truth", 0, 1).curve == known.fitted.curve
