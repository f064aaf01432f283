"""A degree or a penalty holds in every view, so each view's words must be true of it."""

import numpy as np
import pytest
import statsmodels.api as sm
from ui.printed import assert_shows
from ui.screen import Screen

from logisim.ui.export.downloads import download

NO_BEST_FIT = "scenario=ring&degree=6&n=30"
STAND_IN = "so no best fit exists and the least penalty, 0.0001, stands in."
TWO_SPECIES = "dataset=penguins&predictor=Species&adjust=Body+mass+(g)&without=Species:Gentoo"


def reference(screen, *columns):
    x = sm.add_constant(np.column_stack(columns))
    return sm.Logit(screen.sample.y, x).fit(disp=0)


@pytest.mark.parametrize(
    ("place", "slot"),
    [
        ("view=curve", "note"),
        ("view=odds&follow=fit", "note"),
        ("view=roc", "note"),
        ("view=sampling", "note"),
        ("view=calibration", "note"),
        ("view=calibration&check_plot=residuals", "note"),
        ("sheet=statistics", "dialog_body"),
    ],
)
def test_the_least_penalty_is_named_wherever_it_stands_in(place, slot):
    assert f"The groups are separated, {STAND_IN}" in Screen(f"{NO_BEST_FIT}&{place}")[slot]


@pytest.mark.parametrize("kind", ["r", "python"])
def test_exported_code_names_it_too(kind):
    assert STAND_IN in download(kind, Screen(NO_BEST_FIT).analysis, None)["text"]


def test_the_least_penalty_stands_in_for_nothing_where_a_best_fit_exists():
    assert "stands in" not in Screen("degree=2&ridge=0.0001")["note"]


def test_penalised_samples_are_not_said_to_be_unseparated():
    screen = Screen(f"{NO_BEST_FIT}&view=sampling&draws=3").finish()
    assert screen["drawn_note"] == "3 with a penalised fit"
    assert screen["unfitted_note"] == "0 one outcome"


def test_the_interval_of_the_square_is_its_own_beside_a_category():
    screen = Screen("scenario=groups&degree=2")
    x, tutored = screen.sample.x, screen.sample.others.values
    fit = reference(screen, x**2, x, tutored)
    said = screen["note"].partition("x² weight is")[2].partition(", holds 0.")[0]
    assert_shows(said, fit.params[1], 0.95, *fit.conf_int()[1])


def test_a_category_neither_rises_nor_loses_its_odds_ratio_when_another_predictor_bends():
    screen = Screen(f"{TWO_SPECIES}&degree=2")
    mass = screen.sample.others.values / 1000
    ratio = np.exp(reference(screen, screen.sample.x, mass, mass**2).params[1])
    assert "higher for Adelie or for Chinstrap" in screen["sentence"]
    assert_shows(screen["comparison"].partition("(g) ×")[2].split()[0], ratio)


def test_a_dip_between_the_two_chances_is_told():
    screen = Screen("scenario=ushape&degree=3")
    fit = reference(screen, *(screen.sample.x**power for power in (1, 2, 3)))
    chances = fit.predict(np.vander(np.linspace(-1, 1, 201), 4, increasing=True))
    assert_shows(screen["sentence"], -1, 1, chances[0], chances[-1], chances.min())


@pytest.mark.parametrize("scenario", ["ring", "chequerboard"])
def test_a_shape_that_needs_a_higher_degree_is_not_blamed_on_the_sample(scenario):
    screen = Screen(f"scenario={scenario}")
    assert "wrong shape" in screen["sentence"]
    assert "a higher degree" in screen["note"]


@pytest.mark.parametrize("link", ["ridge=1", "degree=2", "degree=3", "view=odds&follow=fit"])
def test_case_control_chances_are_never_passed_off_as_the_populations(link):
    assert "not the population’s" in Screen(f"scenario=screening&case_control=1&{link}")["note"]


def test_firths_fit_is_not_called_a_penalty_that_nobody_set():
    assert "Underfitting: Firth’s fit" in Screen("n=20&beta1=10&view=boundary")["note"]


@pytest.mark.parametrize("probe", [20, 31])
def test_a_risk_ratio_next_to_one_is_put_in_words(probe):
    screen = Screen(f"dataset=challenger&squared=1&view=odds&probe={probe}")
    assert screen["odds_step_note"].endswith("risk ratio just under ×1")


def test_a_groups_weight_is_not_called_beta1():
    assert "β₁" not in Screen("scenario=groups&interaction=1&view=odds&group=2")["neuron"]


def test_separation_by_a_category_names_it():
    link = "dataset=penguins&outcome=Species&event=Gentoo&predictor=Island&without=Island:Dream"
    assert Screen(link)["sentence"] == "The groups are separated: “Torgersen” has only noes."
