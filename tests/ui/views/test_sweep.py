"""Every view in every corner of its settings: nothing breaks, and nothing false is said."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, log_expit, logit
from ui.oracle import is_separated, loglik
from ui.printable import check_printable
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.data.scenarios import SCENARIOS
from logisim.ui.views import VIEWS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ACTIONS = {
    "roc": ["best_threshold"],
    "fitting": ["step", "play", "restart"],
    "sampling": ["draw_1", "draw_100", "clear"],
}


@st.composite
def links(draw, key, view):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    scenario = SCENARIOS[key]
    low, high = scenario.x_range
    span = high - low
    link = {"scenario": key, "view": view, "seed": draw(st.integers(0, 500))}
    for name, dial in (("beta0", scenario.beta0), ("beta1", scenario.beta1)):
        link[name] = pick(dial.value, dial.low, dial.high, 0, dial.step, dial.high / 3)
    link |= {
        "n": pick(10, 11, 30, 200, 700),
        "threshold": pick(0.5, 0, 1, 1e-9, 0.99),
        "squared": pick(0, 1),
        "sheet": pick("none", "none", "statistics"),
    }
    if view == "curve":
        link |= {"show_line": pick(0, 1), "show_groups": pick(0, 1), "show_fit": pick(1, 0)}
    if view == "odds":
        link["probe"] = pick(scenario.probe, low, high, low - 100 * span, high + 100 * span, -0.5)
        link |= {"step": pick(1, span / 10_000, 10 * span), "follow": pick("truth", "fit")}
    if view == "roc":
        link |= {cost: pick(1, 3, 0.001, 1_000_000) for cost in ("cost_fp", "cost_fn")}
        link["roc_plot"] = pick("cost", "roc")
    if view == "fitting":
        link["guess0"] = pick(0, 3, -40, -5000, 5000)
        link["guess1"] = pick(0, 8, -300, -10_000, 10_000) / span
        link["newton"] = pick(0, 1, 2, 12, 30)
    if view == "sampling":
        link |= {"draws": pick(0, 1, 2, 45), "pile_plot": pick("estimates", "intervals")}
    if view == "calibration":
        link["check_on"] = pick("fresh", "own")
    return "&".join(f"{name}={value}" for name, value in link.items())


def visit(data, scenario, view):
    screen = Screen(data.draw(links(scenario, view)))
    check(screen)
    size = data.draw(st.sampled_from([[100, 100], [4000, 100], [100, 4000], [4000, 4000]]))
    check(screen.resize(*size).do("hover", True))
    screen.do("hover", False)
    for _ in range(2):
        moves = [("drag", name, a, b) for name in screen.handles() for a in (0, 1) for b in (0, 1)]
        moves += [("do", "act", action) for action in ACTIONS.get(view, [])]
        method, *arguments = data.draw(st.sampled_from([*moves, ("do", "press", "go_on")]))
        check(getattr(screen, method)(*arguments))
    assert not screen.notice


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("scenario", SCENARIOS)
@settings(max_examples=settings.default.max_examples // 20)
@given(data=st.data())
def test_extreme_states_are_whole_and_true(scenario, view, data):
    visit(data, scenario, view)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("more", ["adjusted=1", "veiled=1", "adjusted=1&veiled=1&confounding=1"])
@settings(max_examples=settings.default.max_examples // 25)
@given(data=st.data())
def test_adjusted_and_veiled_states_are_whole(more, view, data):
    screen = Screen(f"{data.draw(links('confounder', view))}&{more}")
    check_printable(screen.do("hover", True))


def check(screen):
    check_printable(screen)
    view = screen.setting("view")
    if SCENARIOS[screen.setting("scenario")].second:
        return  # the checks below know of one predictor; see test_groups.py
    if screen.setting("degree") > 1 or screen.setting("ridge"):
        return  # and of a plain fit; see test_boundary.py
    check_awkward_samples_are_named(screen, view)
    if view in SENTENCE_CHECKS:
        SENTENCE_CHECKS[view](screen)


def check_awkward_samples_are_named(screen, view):
    sample = screen.sample
    squared = screen.setting("squared")
    separated = is_separated(sample.x, sample.y, squared)
    assert ("Firth" in screen["beta1_name"]) == separated
    withheld = not screen.setting({"curve": "show_fit", "fitting": "show_best"}.get(view, "n"))
    assert (screen["beta1"] == "—") == (sample.events in (0, sample.n) or withheld)
    words = f"{screen['sentence']} {screen['note']}"
    if view in ("roc", "fitting", "calibration"):
        in_plot = is_separated(sample.x, sample.y, squared and view != "fitting")
        assert ("groups are separated" in words) == in_plot
    if "no curve can be fitted" in words or "With one outcome only" in words:
        assert sample.events in (0, sample.n)


def is_flat(curve):
    return curve.beta1 == curve.beta2 == 0


def check_curve(screen):
    if "unlike any logistic curve" in screen["note"]:
        assert not is_flat(screen.sample.truth)


def check_odds(screen):
    fitted = screen.analysis.fitted
    curve = screen.sample.truth if screen.setting("follow") == "truth" else fitted and fitted.curve
    if not curve:
        assert screen["chance_step"] == "—"
        return
    x = screen.setting("probe") + np.array([0, screen.setting("step")])
    z = curve.beta0 + curve.beta1 * x + curve.beta2 * x**2
    log_p = np.log(curve.ceiling) + log_expit(z)
    log_odds = z if curve.ceiling == 1 else log_p - np.log1p(-np.exp(log_p))
    added = log_odds[1] - log_odds[0]
    assert_shows(screen["chance_step"], *np.exp(log_p))
    assert_shows(screen["log_odds_step"], *log_odds)
    assert_shows(screen["log_odds_step_note"], added)
    if abs(added) < 700:
        assert_shows(screen["odds_step_note"], np.exp(added), np.exp(log_p[1] - log_p[0]))
    if abs(added) > 1e-9:
        assert ("takes" in screen["sentence"]) == (added < 0)
    straight = is_flat(curve) or (curve.beta2 == 0 and curve.ceiling == 1)
    assert ("anywhere" in screen["sentence"]) == straight
    assert ("the same at every x" in screen["log_odds_step_note"]) == straight
    if "not a straight line" in screen["note"]:
        assert not straight
    if "flat" in screen["note"]:
        assert is_flat(curve)
    inside = screen.sample.x.min() <= x[0] and x[1] <= screen.sample.x.max()
    assert ("Extrapolation" in screen["note"]) != inside


def check_roc(screen):
    fitted, y = screen.analysis.fitted, screen.sample.y
    if not fitted:
        assert screen["accuracy"] == "—"
        return
    z, threshold = fitted.curve.log_odds(screen.sample.x), screen.setting("threshold")
    called = z >= logit(threshold)
    assert_shows(screen["accuracy"], np.mean(called == y))
    assert_shows(screen["accuracy_note"], np.mean(~y))
    if screen.setting("roc_plot") == "cost":
        alarm, miss = screen.setting("cost_fp"), screen.setting("cost_fn")
        best = alarm / (alarm + miss)
        now, least = (
            100 * np.where(z >= logit(t), alarm * expit(-z), miss * expit(z)).mean()
            for t in (threshold, best)
        )
        seen = 100 * np.where(called, alarm * ~y, miss * y).mean()
        against = (least, best) if "against" in screen["note"] else ()
        assert_shows(screen["note"].partition("That needs")[2], ..., 100, now, *against, seen)
        assert_shows(screen["sentence"].rpartition(",")[2], best)


def check_fitting(screen):
    x, y = screen.sample.x, screen.sample.y
    exists = 0 < y.sum() < len(y) and not is_separated(x, y)
    assert (screen["best_score"] != "—") == exists
    if screen["your_beta_note"] == "your start":
        score = loglik(x, y, screen.setting("guess0"), screen.setting("guess1"))
        assert_shows(screen["your_score"], 0 if "almost" in screen["your_score"] else score)
    if "top of the hill" in screen["note"]:
        assert exists
    if fall := re.search(r"falls from (.*) to (.*)\.$", screen["sentence"]):
        before, after = map(as_float, fall.groups())
        assert after < before, screen["sentence"]


def as_float(text):
    digits = text.replace("almost ", "").replace("×10", "e")
    return float(digits.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",")))


def check_sampling(screen):
    sample, squared = screen.sample, screen.setting("squared")
    x, y, *_ = sample.population.repeats(0, int(as_float(screen["drawn"])), sample.n)
    separated = sum(is_separated(*rows, squared) for rows in zip(x, y, strict=True))
    alike = np.sum(y.all(axis=1) | ~y.any(axis=1))
    assert_shows(screen["unfitted_note"], separated, alike)
    assert ("Left out" in screen["note"]) == (separated + alike > 0)
    truth = sample.truth
    matches = is_flat(truth) or (truth.ceiling == 1 and (squared or not truth.beta2))
    assert ("cannot match the truth" in screen["note"]) != bool(matches)


def check_calibration(screen):
    off = len(screen.layer("off_target")["x"])
    if len(screen.layer("limits")["x0"]):
        assert f"misses {off or 'none'} of" in screen["note"]
    for slot in screen.frame.html:
        if slot.startswith(("fresh_", "own_")):
            assert len(screen[slot]) <= 10, "too long for its cell"


SENTENCE_CHECKS = {
    "curve": check_curve,
    "odds": check_odds,
    "roc": check_roc,
    "fitting": check_fitting,
    "sampling": check_sampling,
    "calibration": check_calibration,
}
