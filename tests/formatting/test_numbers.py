import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ui.printed import agrees, agrees_with_exp
from ui.screen import Screen, table_rows

from logisim.formatting import numbers
from logisim.formatting.text import as_html, as_plain, strong
from logisim.stats.logistic import logit, odds, sigmoid


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        ("fixed", -0.001, "0.00"),
        ("fixed", -1234.5, "−1,234.50"),
        ("number", -0.0, "0.00"),
        ("number", -0.0004, "−0.0004"),
        ("number", 123.456, "123.5"),
        ("number", 9.99e6, "1.0×10⁷"),
        ("number", -2e-7, "−2.0×10⁻⁷"),
        ("significant", 0.0123456, "0.01235"),
        ("significant", 1.5e12, "1.500×10¹²"),
        ("exact", 0.125, "0.125"),
        ("exact", 100_000, "100,000"),
        ("bare", -1234.56, "-1234.6"),
        ("exponential", 0, "1"),
        ("exponential", 0.00002, "1.00002"),
        ("exponential", 1000, "2.0×10⁴³⁴"),
        ("exponential", -1e9, "under 10⁻⁸⁰⁰"),
        ("exponential", 3e-7, "1.0000003"),
        ("exponential", -7e-12, "just under 1"),
        ("multiplier", 1, "×2.72"),
        ("multiplier", 3e-7, "just over ×1"),
        ("multiplier", 1e9, "over ×10⁸⁰⁰"),
        ("share", 1e-17, "< 0.000001"),
        ("share", 1 - 1e-12, "> 0.999999"),
        ("share", 0.9996, "0.9996"),
        ("share", 1, "1.00"),
        ("share", None, "—"),
        ("percent", 0.99999, "99.999%"),
        ("percent", 0, "0%"),
        ("percent", None, "—"),
        ("exact_percent", 0.07, "7%"),
        ("exact_percent", 0.125, "12.5%"),
        ("chance", 1.0, "> 0.999"),
        ("chance", 0.0, "< 0.001"),
        ("fine_chance", 0.7311, "0.731"),
        ("fine_chance", 0.999609, "0.99961"),
        ("fine_chance", 1.0, "> 0.99999"),
        ("fine_chance", 0.0, "< 0.00001"),
        ("p_value", 0.0, "p\u00a0<\u00a00.001"),
    ],
)
def test_formats(style, value, text):
    assert getattr(numbers, style)(value) == text


@given(st.floats(1e-11, 1e15), st.sampled_from([1, -1]))
def test_a_number_reads_back_as_its_value_and_never_as_zero(size, sign):
    for style in (numbers.number, numbers.significant, numbers.bare):
        assert agrees(style(sign * size), sign * size)
        assert not agrees(style(sign * size), 0)


@given(st.floats(1e-11, 1e5) | st.floats(1e-11, 15), st.sampled_from([1, -1]))
def test_an_odds_ratio_reads_back_as_its_value_and_never_as_one(size, sign):
    text = numbers.exponential(sign * size)
    assert agrees_with_exp(text, sign * size)
    assert text.rstrip("0").rstrip(".") not in ("1", "0") or text.startswith("10")


@given(st.floats(1e-6, 1 - 2e-6))
def test_a_share_shows_an_end_only_when_it_is_there(value):
    for text in (numbers.share(value), numbers.percent(value)):
        assert agrees(text, value)
        assert not agrees(text, 0)
        assert float(text.rstrip("%")) != (100 if text.endswith("%") else 1)


def test_limits_have_no_more_digits_than_can_be_read():
    assert numbers.ratio_interval(math.log(5.93), math.log(71_871.1)) == "5.93 to 7.2×10⁴"
    assert numbers.ratio_interval(-2e-11, 5e-11) == "just under 1 to just over 1"
    assert numbers.share_interval(0.9, 1 - 1e-12) == "0.90 to > 0.999999"


def test_a_sentence_cannot_become_markup():
    sentence = f"<i> & {strong('<b>', 'yes')}"
    assert as_html(sentence) == '&lt;i&gt; &amp; <b class="yes">&lt;b&gt;</b>'
    assert as_plain(sentence) == "<i> & <b>"


def test_worked_numbers():
    assert odds(0.8) == pytest.approx(4)
    assert sigmoid(logit(0.5) + 0.5) == pytest.approx(0.62, abs=0.005)
    assert numbers.exponential(2) == "7.39"
    assert numbers.exponential(math.log(1.051)) == "1.051"


@pytest.mark.parametrize(
    ("scenario", "place", "reading", "ratio", "half"),
    [
        ("study", "x = 5 h", ["1.00", "2.72", "0.731"], "2.72", "4.00 h"),
        ("credit", "x = 50%", ["−0.50", "0.61", "0.378"], "1.051", "60.0%"),
    ],
)
def test_worked_examples(scenario, place, reading, ratio, half):
    screen = Screen(f"scenario={scenario}&sheet=statistics").do("hover", True)
    assert screen.readings()[place]["True"] == reading
    rows = table_rows(screen.frame.html["dialog_body"])
    assert (rows["β₁ x"][-1].split()[-1], rows["50% point"][0]) == (ratio, half)
