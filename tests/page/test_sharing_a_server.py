"""One visitor's work must not hold up another's, and their data must not outstay them."""

import threading
from concurrent.futures import ThreadPoolExecutor

from logisim import Simulation, analysis

PATIENCE = 60  # seconds; only a failing test waits


def test_one_visitor_s_fit_does_not_wait_for_another_s(monkeypatch):
    both_fitting, fit = threading.Barrier(2, timeout=PATIENCE), analysis.fit_logistic

    def fit_together(*values, **named):
        both_fitting.wait()
        return fit(*values, **named)

    monkeypatch.setattr(analysis, "fit_logistic", fit_together)
    with ThreadPoolExecutor(2) as pool:
        fits = pool.map(lambda n: Simulation(n=n).analysis.fitted, (200, 300))
        assert [len(fitted.scored.y) for fitted in fits] == [200, 300]
