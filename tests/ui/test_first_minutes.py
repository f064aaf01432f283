"""The controls of the opening page, the experiments that it invites, and the worked examples."""

import numpy as np
import pytest
from ui.screen import Screen, table_rows

LAYERS = {
    "show_truth": "true_curve",
    "show_band": "band",
    "show_fit": "fitted_curve",
    "show_groups": "groups",
    "show_line": "straight_line",
}


def test_every_layer_switches_off_down_to_the_dots():
    screen = Screen("show_groups=1&show_line=1")
    assert screen.handles() == ["sigmoid_dot"]
    assert screen.send("show_threshold", False).handles() == []

    assert screen.dots("circle")["hollow"].any()
    screen.send("show_wrong", False)
    yes, no = screen.dots("circle"), screen.dots("square")
    assert not yes["hollow"].any() and not no["hollow"].any()

    assert len(screen.layer("impossible")["x0"]) == 2
    for key, layer in LAYERS.items():
        assert len(screen.layer(layer)["x"]) > 0
        assert len(screen.send(key, False).layer(layer)["x"]) == 0
    assert len(screen.layer("impossible")["x0"]) == 0
    assert screen.frame.html["sigmoid_guides"] == ""
    assert screen.labels() == [f"↑ {len(yes['x'])} passed", f"↓ {len(no['x'])} failed"]
    assert len(yes["x"]) + len(no["x"]) == 200


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("beta1", "steep", "True β₁ must be a number from −10 to 10"),
        ("beta1", "nan", "“nan” was not used"),
        ("beta0", "", "True β₀ must be a number"),
        ("n", "9", "n must be a whole number from 10 to 100,000"),
        ("n", "20.5", "whole number"),
    ],
)
def test_a_bad_typed_value_is_explained_and_changes_nothing(key, text, reason):
    screen = Screen()
    before = screen.message()
    assert reason in screen.send(key, text).notice
    assert screen.message() == before


def test_a_sample_with_one_outcome_leaves_nothing_stale():
    screen = Screen().send("beta0", -10)
    assert "no curve can be fitted" in screen["sentence"]
    assert [screen[slot] for slot in ("beta0", "beta1", "auc")] == ["—"] * 3
    assert len(screen.layer("fitted_curve")["x"]) == len(screen.layer("band")["x"]) == 0
    assert screen.handles() == []


def test_only_new_sample_redraws_the_dots():
    def dots(screen):
        return {*screen.dots("circle")["x"], *screen.dots("square")["x"]}

    first = dots(screen := Screen())
    assert dots(screen.send("beta1", 3)) == first
    assert dots(screen.send("n", 300)) > first
    assert dots(screen.do("press", "new_sample")).isdisjoint(first)
    assert (screen.setting("beta1"), len(dots(screen))) == (3, 300)


def test_the_steepest_slope_makes_a_step_and_a_small_n_then_separates_the_groups():
    screen = Screen().send("beta1", 10)
    curve = screen.layer("fitted_curve")
    assert curve["y"][curve["x"] < -0.6].max() < 0.05
    assert curve["y"][curve["x"] > 0.6].min() > 0.95
    assert float(screen["auc"]) > 0.98
    assert "separated" in screen.send("n", 10)["sentence"]
    assert (screen["beta1_name"], float(screen["auc"])) == ("Firth’s β₁", 1)


@pytest.mark.parametrize(
    ("query", "place", "true", "ratio", "half"),
    [
        ("scenario=study", "x = 5 h", ["1.00", "2.72", "0.731"], "2.72", "4.00 h"),
        ("scenario=credit", "x = 50%", ["−0.50", "0.61", "0.378"], "1.051", "60.0%"),
        (f"beta0={np.log(4):.9f}&beta1=2", "x = 0", ["1.39", "4.00", "0.800"], "7.39", "−0.69"),
    ],
)
def test_the_worked_examples_can_be_read_off_the_page(query, place, true, ratio, half):
    screen = Screen(query).do("hover", True)
    assert screen.readings()[place]["True"] == true
    assert f"The true odds ratio is {ratio}." in screen["note"]
    statistics = table_rows(screen.send("sheet", "statistics").frame.html["dialog_body"])
    assert [cells[0] for name, cells in statistics.items() if "50% point" in name] == [half]
