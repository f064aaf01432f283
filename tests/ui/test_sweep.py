"""Over the whole range of every slider, the page neither breaks nor says anything false."""

from itertools import product
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit
from sklearn.metrics import brier_score_loss
from ui.claims import CLAIMS, check_claims, place
from ui.oracle import CUTOFF, Facts
from ui.printable import check_printable
from ui.printed import agrees, agrees_with_exp, all_agree, numbers, span
from ui.screen import Screen, table_rows

from logisim.data.sample import MAX_DOTS
from logisim.data.scenarios import SCENARIOS
from logisim.ui.charts.sigmoid import Layers
from logisim.ui.views import VIEWS

STRAIGHT = [
    key for key, each in SCENARIOS.items() if not (each.shape or each.confounder or each.second)
]
LAYERS = list(Layers._fields)
EVERY_LAYER = urlencode(dict.fromkeys(LAYERS, 1))

# Between them, these draw out every sentence that `claims` knows.
LANDMARKS = [
    "",
    "beta1=0",
    "beta1=-10&n=10&seed=2&threshold=0",
    "beta1=10&n=10&seed=2&threshold=1",
    "beta0=10&n=10",
    "beta0=-10&n=10",
    "beta1=0.1&threshold=0.9",
    "show_fit=0",
    "beta1=3&n=20&seed=10",  # the two intervals disagree
    "scenario=screening&n=100000",
]


@st.composite
def links(draw, scenarios):
    key = draw(st.sampled_from(scenarios))

    def on(dial):
        steps = st.integers(round(dial.low / dial.step), round(dial.high / dial.step))
        ends = st.sampled_from([dial.value, dial.low, dial.high, max(dial.low, 0)])
        typed = st.floats(dial.low, dial.high)
        return draw(ends | steps.map(lambda count: round(count * dial.step, 6)) | typed)

    values = {
        "scenario": key,
        # Far from its own β₀, nearly every sample of a scenario has one outcome.
        "beta0": SCENARIOS[key].beta0.value if draw(st.booleans()) else on(SCENARIOS[key].beta0),
        "beta1": on(SCENARIOS[key].beta1),
        "n": draw(st.sampled_from([10, 30, 200, MAX_DOTS + 1, 3000]) | st.integers(10, 100)),
        "threshold": draw(st.sampled_from([0.5, 0, 1]) | st.floats(0, 1)),
        "seed": draw(st.integers(0, 2**32 - 1)),
    }
    shown = draw(st.just({}) | st.dictionaries(st.sampled_from(LAYERS), st.integers(0, 1)))
    return urlencode(values | shown)


def check_headline(screen, facts):
    withheld = screen.setting("view") == "curve" and not screen.setting("show_fit")
    if facts.one_outcome or withheld:
        assert {screen[slot] for slot in ("beta0", "beta1", "ratio", "half", "auc")} == {"—"}
        assert "<mn>0</mn></msub>" in screen.frame.html["linear_part"]
        return
    assert all_agree([screen["beta0"], screen["beta1"], screen["auc"]], [*facts.coef, facts.auc])
    assert agrees_with_exp(screen["ratio"].removeprefix("×"), facts.coef[1])
    assert agrees(place(facts, screen["half"]), facts.crossing(0.5))
    assert (screen["half_note"] == "off the plot") != facts.on_plot(facts.crossing(0.5))
    assert all_agree(numbers(screen["linear_part"]), facts.coef)
    for slot in ("beta0", "beta1", "ratio", "half"):
        assert screen[f"{slot}_name"].startswith("Firth’s" if facts.separated else "Fitted")

    def limits(slot):
        return numbers(screen[f"{slot}_note"].partition(":")[2])

    if (fewer := min(facts.yes, facts.no)) < 10:
        assert "mostly luck" in screen["auc_note"] and limits("auc") == [str(fewer)]
    else:
        assert all_agree(limits("auc"), [] if facts.delong is None else facts.delong)
    if facts.separated:
        assert limits("beta0") == limits("beta1") == limits("ratio") == []
    else:
        assert all_agree(limits("beta0") + limits("beta1"), facts.wald.flat)
        assert all_agree(limits("ratio"), facts.wald[1], agrees_with_exp)


def check_picture(screen, facts):
    for name in ("true_curve", "fitted_curve"):
        if len((curve := screen.layer(name))["x"]):
            beta0, beta1 = facts.true if name == "true_curve" else facts.coef
            assert curve["y"] == pytest.approx(expit(beta0 + beta1 * curve["x"]), abs=1e-6)
    if len((band := screen.layer("band"))["x"]):
        rows = np.column_stack([np.ones_like(band["x"]), band["x"]])
        se = np.sqrt(np.einsum("ij,jk,ik->i", rows, facts.model.cov_params(), rows))
        for column, way in (("y1", -1), ("y2", 1)):
            limit = expit(rows @ facts.coef + way * np.sqrt(CUTOFF) * se)
            assert band[column] == pytest.approx(limit, abs=1e-4)
    if facts.n <= MAX_DOTS:
        yes, no = screen.dots("circle"), screen.dots("square")
        assert np.array_equal(yes["x"], facts.x[facts.y])
        assert np.array_equal(no["x"], facts.x[~facts.y])
        hollow = yes["hollow"].sum(), no["hollow"].sum()
        assert hollow == (0, 0) or hollow == (facts.fn, facts.fp)


def check_readings(screen, facts):
    for where, columns in list(screen.readings().items())[::8]:
        x = float(place(facts, where).removeprefix("x = ").replace("−", "-"))
        for whose, (log_odds, odds, p) in columns.items():
            eta = (facts.true if whose == "True" else facts.coef) @ [1, x]
            assert all_agree([log_odds, p], [eta, expit(eta)])
            assert agrees_with_exp(odds, eta)


def check_confusion(screen, facts):
    cells, rates = ("tp", "fp", "tn", "fn"), ("sensitivity", "specificity", "precision")
    if facts.one_outcome:
        assert {screen[slot][0] for slot in cells + rates} == {"—"}
        return
    for cell in cells:
        assert all_agree(numbers(screen[cell]), [getattr(facts, cell)])
    shares = (facts.tp, facts.yes), (facts.tn, facts.no), (facts.tp, facts.tp + facts.fp)
    for rate, (part, whole) in zip(rates, shares, strict=True):
        assert all_agree(numbers(screen[rate]), [part / whole] if whole else [])
        assert all_agree(numbers(screen[f"{rate}_note"]), [part, whole] if whole else [])
    curve = screen.layer("roc_curve")
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(facts.auc, abs=0.005)


def check_statistics(screen, facts):
    rows = table_rows(screen.frame.html["dialog_body"])
    wald_rows = table_rows(screen.send("intervals", "wald").frame.html["dialog_body"])
    screen.send("intervals", "profile")
    for each in (rows, wald_rows):
        each |= {name.split()[0]: row for name, row in each.items() if name.startswith("β")}
    assert all_agree([rows["β₀"][0], rows["β₁"][0]], facts.true)
    wanted = {}
    if not facts.one_outcome:
        assert all_agree([rows["β₀"][1], rows["β₁"][1]], facts.coef)
        assert agrees_with_exp(rows["β₁"][6], facts.coef[1])
        wanted = {
            "AUC": [facts.auc],
            "AUC, 95% DeLong": [] if facts.delong is None else facts.delong,
            "Brier score": [brier_score_loss(facts.y, expit(facts.log_odds))],
            "Sensitivity (recall)": [facts.tp / facts.yes],
            "Specificity": [facts.tn / facts.no],
            "Precision": [facts.y[facts.called].mean()] if facts.called.any() else [],
        }
    if not facts.ordinary:
        assert rows["β₁"][2:4] == ["—", "—"]
        wanted |= {name: [] for name in ("Log-likelihood", "McFadden’s R²")}
    else:
        loglik, null = facts.loglik(*facts.coef), facts.null_loglik
        cox_snell, most = -np.expm1(np.array([null - loglik, null]) * 2 / facts.n)
        wanted |= {
            "Log-likelihood": [loglik],
            "Residual deviance": [-2 * loglik, facts.n - 2],
            "Null deviance": [-2 * null, facts.n - 1],
            "Likelihood-ratio test": [facts.chi_squared, stats.chi2.sf(facts.chi_squared, 1)],
            "AIC": [4 - 2 * loglik],
            "McFadden’s R²": [1 - loglik / null],
            "Nagelkerke’s R²": [cox_snell / most],
        }
        for term, name in enumerate(["β₀", "β₁"]):
            se, wald, profile = rows[name][2], wald_rows[name][5], rows[name][5]
            assert all_agree([se, *numbers(wald)], [facts.model.bse[term], *facts.wald[term]])
            for limit in profile.split(" to "):
                drops = sorted(facts.profile_drop(term, float(end)) for end in span(limit))
                assert drops[0] - 1e-4 < CUTOFF < drops[1] + 1e-4
    for name, values in wanted.items():
        assert all_agree(numbers(rows[name][0]), values), name


def check_everything(query):
    """Returns the names of the claims that were checked."""
    screen = Screen(query)
    assert screen.notice == ""
    facts, made = Facts(screen), set()
    screen.send("sheet", "statistics")
    check_statistics(screen, facts)
    screen.send("sheet", "none")
    for view in ("curve", "roc"):
        screen.send("view", view).do("hover", True)
        check_printable(screen)
        # An unknown main sentence would otherwise pass unread.
        assert check_claims(screen["sentence"], facts)
        texts = [screen["sentence"], screen["note"]]
        for text in texts + screen.labels() + screen.descriptions():
            made |= check_claims(text, facts)
        check_headline(screen, facts)
        check_picture(screen, facts)
        check_readings(screen, facts)
        if view == "roc":
            check_confusion(screen, facts)
    assert ("one_outcome" in made, "separated" in made) == (facts.one_outcome, facts.separated)
    return made


@pytest.mark.parametrize("scenario", STRAIGHT)
@settings(max_examples=settings.default.max_examples // 5)
@given(data=st.data())
def test_nothing_on_the_page_is_false(scenario, data):
    assert check_everything(data.draw(links([scenario])))


def test_the_landmarks_are_true_and_draw_out_every_known_claim():
    made = set()
    for query in LANDMARKS:
        made |= check_everything(f"seed=1&{query}")
        made |= check_everything(f"seed=1&{EVERY_LAYER}&{query}")
    assert set(CLAIMS) - made == {"only_wald_is_clear"}  # see views/test_awkward_tables.py


@pytest.mark.parametrize("view", VIEWS)
@settings(max_examples=settings.default.max_examples // 8)
@given(
    query=links(list(SCENARIOS)),
    sheet=st.sampled_from(["none", "statistics", "formulas"]),
    size=st.tuples(st.integers(100, 2500), st.integers(100, 1400)),
    pointer=st.tuples(st.floats(0, 1), st.floats(0, 1)),
)
def test_no_view_of_any_scenario_breaks(view, query, sheet, size, pointer):
    screen = Screen(f"{query}&view={view}&sheet={sheet}")
    check_printable(screen)
    for name in screen.resize(*size).handles():
        screen.drag(name, *pointer)
    check_printable(screen.do("hover", True))
    assert screen.notice == ""


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_view_of_a_scenario_as_it_opens(scenario):
    """Its coefficients may then be whole numbers, where a link's never are."""
    screen = Screen(f"scenario={scenario}")
    for view in VIEWS:
        check_printable(screen.send("view", view))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_corner_of_the_sliders_is_printable(scenario):
    dials = SCENARIOS[scenario]
    screen = Screen(f"scenario={scenario}&n=10&{EVERY_LAYER}")
    for beta0, beta1 in product(
        (dials.beta0.low, dials.beta0.value, dials.beta0.high),
        (dials.beta1.low, 0, dials.beta1.high),
    ):
        for threshold in (0, 1):
            corner = {"beta0": beta0, "beta1": beta1, "threshold": threshold}
            check_printable(screen.set(**corner, view="curve", sheet="statistics"))
        for view, kind in VIEWS.items():
            for threshold in (0, 1) if kind.uses_threshold else (0,):
                check_printable(screen.set(view=view, threshold=threshold, sheet="none"))


@pytest.mark.parametrize(
    "lie",
    [
        "Students had an estimated 9.99 times the odds of passing.",
        "This sample cannot tell whether the chance of passing rises or falls.",
        "The groups are separated: so they say.",
        "↑ 3 passed",
        "← predict “pass” up to 0.00",
    ],
)
def test_a_false_sentence_is_caught(lie):
    facts = Facts(Screen())
    with pytest.raises(AssertionError):
        check_claims(lie, facts)
