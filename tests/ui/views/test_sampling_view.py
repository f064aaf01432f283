import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from ui.oracle import is_separated, powers, reference_fit
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.model import Simulation
from logisim.results import repeated_samples as piles
from logisim.results.repeated_samples import RepeatedSamples
from logisim.stats.refits import RefitStatus


def piled(analysis, *counts):
    pile = RepeatedSamples(analysis)
    for count in counts:
        while len(pile) != count:
            pile.move_towards(count)
    return pile


def references(sample, count, squared):
    """The fate of each repeated sample, and statsmodels' fit to those that have one."""
    fates, fits = [], []
    for x, y in zip(*sample.population.repeats(0, count, sample.n)[:2], strict=True):
        if y.all() or not y.any():
            fates.append(RefitStatus.ONE_OUTCOME)
        elif is_separated(x, y, squared):
            fates.append(RefitStatus.SEPARATED)
        else:
            fates.append(RefitStatus.FITTED)
            fits.append(reference_fit(x, y, squared))
    return fates, fits


@pytest.mark.filterwarnings("ignore::RuntimeWarning:statsmodels")
@pytest.mark.parametrize(
    ("query", "aim", "awkward"),
    [
        ("scenario=credit", 0.05, set()),
        ("beta1=10&n=30", 10, {RefitStatus.SEPARATED}),
        ("scenario=screening&n=20", 0.5, {RefitStatus.SEPARATED, RefitStatus.ONE_OUTCOME}),
        ("scenario=ushape&squared=1&n=14", 1.5, {RefitStatus.SEPARATED}),
        ("scenario=credit&squared=1", 0, set()),
        ("scenario=ushape", 0, set()),
        ("scenario=ceiling&beta1=0", 0, set()),
    ],
)
def test_refits_and_figures_against_statsmodels(query, aim, awkward):
    screen = Screen(f"{query}&view=sampling").do("act", "draw_100").finish()
    fates, fits = references(screen.sample, 100, screen.setting("squared"))
    assert set(fates) - {RefitStatus.FITTED} == awkward
    pile = piled(screen.analysis, 100)
    assert_array_equal(pile.refits.status, fates)
    assert_allclose(pile.coefficients, [fit.params for fit in fits], rtol=1e-6, atol=1e-10)
    limits = np.array([fit.conf_int()[-1] for fit in fits])
    assert_allclose(pile.intervals, limits, rtol=1e-5)

    estimates = np.array([fit.params[-1] for fit in fits])
    caught = np.sum((limits[:, 0] <= aim) & (aim <= limits[:, 1]))
    bars = screen.layer("estimates")
    off_axis = len(fits) - bars["top"].sum()
    assert_shows(screen["drawn_note"], len(fits))
    assert_shows(screen["unfitted"], 100 - len(fits))
    assert_shows(
        screen["unfitted_note"],
        fates.count(RefitStatus.SEPARATED),
        fates.count(RefitStatus.ONE_OUTCOME),
    )
    assert_shows(screen["median"], np.median(estimates))
    assert_shows(screen["median_note"], estimates.mean(), off_axis)
    assert_shows(screen["coverage"], caught / len(fits))
    assert_shows(screen["sentence"], 0.95, len(fits), *np.percentile(estimates, [2.5, 97.5]), aim)
    assert ("Left out" in screen["note"]) == bool(awkward)
    assert ("the true" in screen["sentence"]) == (query != "scenario=ushape")

    screen.send("pile_plot", "intervals")
    assert_shows(screen["sentence"], caught, len(fits), caught / len(fits), aim, 0.95)
    assert len(screen.layer("missing")["x0"]) == len(fits) - caught


def test_the_pile_is_the_same_however_it_was_built(monkeypatch):
    analysis = Simulation(beta1=4, n=20).analysis
    at_once = piled(analysis, 150)
    monkeypatch.setattr(piles, "CELLS_A_CHUNK", 140)
    in_bits = piled(analysis, 1, 2, 90, 40, 150)
    assert_array_equal(in_bits.refits.status, at_once.refits.status)
    assert_allclose(in_bits.coefficients, at_once.coefficients, rtol=1e-7)
    assert_allclose(in_bits.intervals, at_once.intervals, rtol=1e-5)


@pytest.mark.parametrize(
    ("key", "value", "left"),
    [
        ("beta0", 1, "0"),
        ("beta1", 2, "0"),
        ("n", 50, "0"),
        ("squared", 1, "0"),
        ("scenario", "study", "0"),
        ("threshold", 0.3, "20"),
    ],
)
def test_the_samples_go_with_the_population_that_they_came_from(key, value, left):
    screen = Screen("view=sampling&draws=20").send(key, value)
    assert screen["drawn"] == left
    assert screen.reply["again"] is None
    assert screen.do("act", "clear")["drawn"] == "0"


def test_long_work_comes_in_chunks_and_is_bounded():
    screen = Screen("view=sampling&n=2000").do("act", "draw_100")
    assert "<progress" in screen.frame.html["progress"]
    assert 0 < int(screen["drawn"]) < 100
    assert screen.finish()["drawn"] == "100"
    assert not screen.frame.html["progress"]
    assert Screen("view=sampling&draws=9500").do("act", "draw_1000").setting("draws") == 10_000


@pytest.mark.filterwarnings("ignore:Perfect separation")  # said of any exact match
@pytest.mark.parametrize(
    ("scenario", "squared"), [("standard", 0), ("ceiling", 0), ("ushape", 0), ("ushape", 1)]
)
def test_the_target_and_its_spread(scenario, squared):
    analysis = Simulation(scenario, n=1000).analysis
    pile = piled(analysis.variant(squared=bool(squared)), 1000)
    x = np.linspace(-5, 5, 2001)
    population = sm.GLM(
        analysis.sample.truth.chance(x),
        powers(x, squared),
        sm.families.Binomial(),
        var_weights=stats.norm.pdf(x),
    ).fit()
    assert_allclose(pile.target.coef, population.params, atol=0.002)
    assert_allclose(pile.target.se, pile.coefficients.std(axis=0), rtol=0.07)


def test_the_grey_bell_is_large_sample_theory():
    screen = Screen("view=sampling&draws=200").finish()
    weight = stats.norm.expect(lambda x: x**2 * stats.logistic.pdf(1.5 * x))
    theory = stats.norm(1.5, (200 * weight) ** -0.5)
    bell, width = screen.layer("approximation"), np.diff(screen.layer("estimates")["left"])[0]
    assert_allclose(bell["y"], 200 * width * theory.pdf(bell["x"]), atol=0.01)


def test_small_samples_overstate_the_slope_and_steep_ones_separate():
    assert 2.3 < piled(Simulation(beta1=2, n=30).analysis, 3000).estimates.mean() < 2.8
    assert 360 < piled(Simulation(beta1=10, n=30).analysis, 1000).count(RefitStatus.SEPARATED) < 460
