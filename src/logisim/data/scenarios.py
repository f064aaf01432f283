"""The simulated worlds. To add one, add an entry here.

Links depend on each scenario's key and spread of x, and on its ranges never narrowing.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from logisim.data.sample import Outcome, Story
from logisim.data.tables.table import Predictor
from logisim.data.truth import Factors, Truth
from logisim.formatting.text import Noun
from logisim.stats.logistic import Floats
from logisim.stats.special import normal_quantile

STRONGEST_EFFECT = 2.0  # the confounder's coefficient at full strength


class Slider(NamedTuple):
    """A slider: where it starts, its ends and its step."""

    value: float
    low: float
    high: float
    step: float


class SecondPredictor(NamedTuple):
    """One that is drawn independently of x, and is always in the model."""

    name: str
    quantile: Callable[[Floats], Floats]
    levels: tuple[str, ...] = ()  # the names of 0 and 1, if it is a category
    axis: str = ""  # the title of its axis, if it is a number


class Coefficient(NamedTuple):
    """A true coefficient besides β₀ and β₁ that has a slider."""

    factors: Factors
    slider: Slider
    hint: str


@dataclass(frozen=True)
class Scenario:
    title: str
    story: Story
    x_quantile: Callable[[Floats], Floats]  # turns uniform draws into values of x
    x_range: tuple[float, float]
    beta0: Slider
    beta1: Slider
    probe: float  # where the Odds view starts
    costs: tuple[float, float] = (1, 1)  # of a false alarm, and of a miss
    second: SecondPredictor | None = None
    coefficients: Mapping[str, Coefficient] = field(default_factory=dict)  # "beta2", "beta3"
    fixed_terms: Mapping[Factors, float] = field(default_factory=dict)  # of the truth
    can_sample_by_outcome: bool = False
    ceiling: float = 1.0
    confounder: str = ""  # the name of a second cause, which x follows; x must be standard normal
    shape: str = ""  # says how the truth differs from a logistic line, if it does

    @cached_property
    def second_predictor(self) -> Predictor | None:
        """The column after x: the second predictor, or the confounder."""
        if self.second:
            return Predictor(self.second.name, slice(1, 2), self.second.levels)
        return Predictor(self.confounder, slice(1, 2)) if self.confounder else None

    @property
    def defaults(self) -> dict[str, float]:
        threshold = self.costs[0] / sum(self.costs)
        return {key: slider.value for key, slider in self.sliders.items()} | {
            "threshold": threshold
        }

    @property
    def sliders(self) -> dict[str, Slider]:
        """For every true coefficient. One that this scenario lacks stays at 0."""
        own = {key: coefficient.slider for key, coefficient in self.coefficients.items()}
        unused = dict.fromkeys(["beta2", "beta3"], Slider(0, 0, 0, 1))
        return {"beta0": self.beta0, "beta1": self.beta1} | unused | own

    @property
    def settings(self) -> dict[str, float]:
        """Its defaults for the views."""
        return {"probe": self.probe, "step": 1, "cost_fp": self.costs[0], "cost_fn": self.costs[1]}

    @property
    def limits(self) -> dict[str, tuple[float, float]]:
        return {key: slider[1:3] for key, slider in self.sliders.items()}

    def truth(self, values: Mapping[str, float]) -> Truth:
        """`values` are those of the sliders, and of "confounding"."""
        terms = {(): values["beta0"], (0,): values["beta1"], **self.fixed_terms}
        terms |= {own.factors: values[key] for key, own in self.coefficients.items()}
        if self.confounder:
            terms[1,] = STRONGEST_EFFECT * values["confounding"]
        return Truth(terms, self.ceiling)


def _uniform(u: Floats, *, high: float) -> Floats:
    return u * high


def _centred_uniform(u: Floats) -> Floats:
    return 6 * u - 3


def _triangular(u: Floats, *, peak: float, high: float) -> Floats:
    rising = np.sqrt(u * high * peak)
    return np.where(u < peak / high, rising, high - np.sqrt((1 - u) * high * (high - peak)))


def _coin(u: Floats) -> Floats:
    return (u >= 0.5).astype(np.float64)


def _noun(one: str, many: str = "") -> Noun:
    return Noun(one, many or f"{one}s")


_EXAM = Story(
    rows="students",
    x_name="study time",
    x_axis="Hours studied",
    x_unit=" h",
    one_more="Students who studied an hour more",
    event="passing",
    yes=Outcome(
        "passed",
        "pass",
        _noun("pass", "passes"),
        _noun("expected pass", "expected passes"),
        _noun("surprise pass", "surprise passes"),
    ),
    no=Outcome("failed", "fail", _noun("fail"), _noun("expected fail"), _noun("surprise fail")),
)

_TURNS = Slider(0, -5, 5, 0.05)

SCENARIOS = {
    "standard": Scenario(
        title="More or less study → passing",
        story=replace(
            _EXAM,
            x_axis="Study time (0 is the class average)",
            x_unit="",
            one_more="Students with one unit more study time",
        ),
        x_quantile=normal_quantile,
        x_range=(-4, 4),
        beta0=Slider(0, -10, 10, 0.05),
        beta1=Slider(1.5, -10, 10, 0.05),
        probe=0,
    ),
    "study": Scenario(
        title="0 to 10 hours’ study → passing",
        story=_EXAM,
        x_quantile=partial(_uniform, high=10),
        x_range=(0, 10),
        beta0=Slider(-4, -10, 10, 0.05),
        beta1=Slider(1, -3, 3, 0.02),
        probe=5,
    ),
    "credit": Scenario(
        title="Debt → loan default",
        story=Story(
            rows="borrowers",
            x_name="debt",
            x_axis="Debt-to-income ratio (%)",
            x_unit="%",
            one_more="Borrowers with one point more debt-to-income",
            event="default",
            yes=Outcome(
                "defaulted",
                "default",
                _noun("default"),
                _noun("default foreseen", "defaults foreseen"),
                _noun("default missed", "defaults missed"),
            ),
            no=Outcome(
                "repaid",
                "repay",
                _noun("repaid loan"),
                _noun("good loan trusted", "good loans trusted"),
                _noun("good loan doubted", "good loans doubted"),
            ),
            slope_decimals=3,
        ),
        x_quantile=partial(_triangular, peak=35, high=100),
        x_range=(0, 100),
        beta0=Slider(-3, -10, 10, 0.05),
        beta1=Slider(0.05, -0.25, 0.25, 0.001),
        probe=50,
    ),
    "screening": Scenario(
        title="Blood test → rare disease",
        story=Story(
            rows="patients",
            x_name="the marker",
            x_axis="Blood marker (mg/L)",
            x_unit=" mg/L",
            one_more="Patients with 1 mg/L more of the marker",
            event="disease",
            yes=Outcome(
                "ill",
                "ill",
                _noun("ill patient"),
                _noun("case caught", "cases caught"),
                _noun("case missed", "cases missed"),
            ),
            no=Outcome(
                "healthy",
                "healthy",
                _noun("healthy patient"),
                _noun("right all-clear"),
                _noun("false alarm"),
            ),
        ),
        x_quantile=partial(_triangular, peak=2, high=10),
        x_range=(0, 10),
        beta0=Slider(-5.5, -10, 10, 0.05),  # with this slope, 5 % of patients are ill
        beta1=Slider(0.5, -3, 3, 0.02),
        probe=4,
        costs=(1, 4),
        can_sample_by_outcome=True,
    ),
    "spam": Scenario(
        title="Capital letters → spam",
        story=Story(
            rows="emails",
            x_name="the share of capitals",
            x_axis="Letters in capitals (%)",
            x_unit="%",
            one_more="Emails with one percentage point more capitals",
            event="being spam",
            yes=Outcome(
                "spam",
                "spam",
                _noun("spam email"),
                _noun("spam blocked", "spam blocked"),
                _noun("spam let through", "spam let through"),
            ),
            no=Outcome(
                "genuine",
                "genuine",
                _noun("genuine email"),
                _noun("email delivered", "emails delivered"),
                _noun("good email lost", "good emails lost"),
            ),
        ),
        x_quantile=partial(_triangular, peak=4, high=40),
        x_range=(0, 40),
        beta0=Slider(-4, -10, 10, 0.05),
        beta1=Slider(0.25, -1, 1, 0.01),
        probe=15,
        costs=(9, 1),
    ),
    "ceiling": Scenario(
        title="A ceiling: interest → buying",
        story=Story(
            rows="shoppers",
            x_name="interest",
            x_axis="Interest in the product (0 is average)",
            x_unit="",
            one_more="Shoppers with one unit more interest",
            event="buying",
            yes=Outcome(
                "bought",
                "buy",
                _noun("buyer"),
                _noun("buyer spotted", "buyers spotted"),
                _noun("surprise buyer"),
            ),
            no=Outcome(
                "left", "leave", _noun("non-buyer"), _noun("expected exit"), _noun("wasted offer")
            ),
        ),
        x_quantile=normal_quantile,
        x_range=(-4, 4),
        beta0=Slider(0, -10, 10, 0.05),
        beta1=Slider(3, -10, 10, 0.05),
        probe=0,
        ceiling=0.7,
        shape="In truth, p = 0.7σ(β₀ + β₁x).",
    ),
    "ushape": Scenario(
        title="A U shape: sleep → tiredness",
        story=Story(
            rows="people",
            x_name="sleep",
            x_axis="Hours of sleep above or below usual",
            x_unit=" h",
            one_more="People who slept an hour more",
            event="feeling tired",
            yes=Outcome(
                "tired",
                "tired",
                _noun("tired person", "tired people"),
                _noun("tired, as expected", "tired, as expected"),
                _noun("tired after all", "tired after all"),
            ),
            no=Outcome(
                "rested",
                "rested",
                _noun("rested person", "rested people"),
                _noun("rested, as expected", "rested, as expected"),
                _noun("rested after all", "rested after all"),
            ),
        ),
        x_quantile=normal_quantile,
        x_range=(-4, 4),
        beta0=Slider(-1.5, -10, 10, 0.05),
        beta1=Slider(0, -10, 10, 0.05),
        probe=0,
        fixed_terms={(0, 0): 1.5},
        shape="In truth, p = σ(β₀ + β₁x + 1.5x²).",
    ),
    "confounder": Scenario(
        title="Ice cream → sunburn?",
        story=Story(
            rows="beachgoers",
            x_name="ice cream",
            x_axis="Ice cream eaten (0 is average)",
            x_unit="",
            one_more="Those who ate one unit more ice cream",
            event="sunburn",
            yes=Outcome(
                "burnt",
                "burn",
                _noun("sunburn"),
                _noun("burn foreseen", "burns foreseen"),
                _noun("burn missed", "burns missed"),
            ),
            no=Outcome(
                "unburnt",
                "no burn",
                _noun("unburnt person", "unburnt people"),
                _noun("right all-clear"),
                _noun("false alarm"),
            ),
        ),
        x_quantile=normal_quantile,
        x_range=(-4, 4),
        beta0=Slider(0, -10, 10, 0.05),
        beta1=Slider(0, -10, 10, 0.05),
        probe=0,
        confounder="sunshine",
    ),
    "groups": Scenario(
        title="Two groups: tutored or not",
        story=_EXAM,
        x_quantile=partial(_uniform, high=10),
        x_range=(0, 10),
        beta0=Slider(-4, -10, 10, 0.05),
        beta1=Slider(0.7, -3, 3, 0.02),
        probe=4,
        second=SecondPredictor("tutoring", _coin, ("no tutor", "tutor")),
        coefficients={
            "beta2": Coefficient((1,), Slider(1.5, -6, 6, 0.05), "Shifts the tutored group"),
            "beta3": Coefficient((0, 1), Slider(0, -2, 2, 0.02), "Adds to that group’s slope"),
        },
    ),
    "plane": Scenario(
        title="Study and sleep → passing",
        story=replace(
            _EXAM,
            x_axis="Study time (0 is average)",
            x_unit="",
            one_more="Students with one unit more study time",
        ),
        x_quantile=_centred_uniform,
        x_range=(-3.2, 3.2),
        beta0=Slider(0, -10, 10, 0.05),
        beta1=_TURNS._replace(value=1.5),
        probe=0,
        second=SecondPredictor("sleep", _centred_uniform, axis="Sleep (0 is average)"),
        coefficients={
            "beta2": Coefficient((1,), _TURNS._replace(value=1), "The slope for sleep"),
        },
    ),
    "ring": Scenario(
        title="A ring: warmth and water",
        story=Story(
            rows="seedlings",
            x_name="warmth",
            x_axis="Warmth (0 is average)",
            x_unit="",
            one_more="Seedlings with one unit more warmth",
            event="thriving",
            yes=Outcome(
                "thrived",
                "thrive",
                _noun("thriving plant"),
                _noun("thrived, as expected", "thrived, as expected"),
                _noun("thrived after all", "thrived after all"),
            ),
            no=Outcome(
                "wilted",
                "wilt",
                _noun("wilted plant"),
                _noun("wilted, as expected", "wilted, as expected"),
                _noun("wilted after all", "wilted after all"),
            ),
        ),
        x_quantile=_centred_uniform,
        x_range=(-3.2, 3.2),
        beta0=Slider(3.5, -10, 10, 0.05),
        beta1=_TURNS,
        probe=0,
        second=SecondPredictor("water", _centred_uniform, axis="Water (0 is average)"),
        coefficients={"beta2": Coefficient((1,), _TURNS, "Moves the ring up or down")},
        fixed_terms={(0, 0): -0.75, (1, 1): -0.75},
        shape="The truth adds −0.75(x² + water²).",
    ),
    "chequerboard": Scenario(
        title="A chequerboard: wine",
        story=Story(
            rows="diners",
            x_name="the dish’s sweetness",
            x_axis="Dish, from savoury to sweet",
            x_unit="",
            one_more="Diners with a dish one unit sweeter",
            event="liking the pair",
            yes=Outcome(
                "liked it",
                "like",
                _noun("happy diner"),
                _noun("happy, as expected", "happy, as expected"),
                _noun("happy after all", "happy after all"),
            ),
            no=Outcome(
                "disliked it",
                "dislike",
                _noun("unhappy diner"),
                _noun("unhappy, as expected", "unhappy, as expected"),
                _noun("unhappy after all", "unhappy after all"),
            ),
        ),
        x_quantile=_centred_uniform,
        x_range=(-3.2, 3.2),
        beta0=Slider(0, -10, 10, 0.05),
        beta1=_TURNS,
        probe=0,
        second=SecondPredictor("wine", _centred_uniform, axis="Wine, from dry to sweet"),
        coefficients={"beta2": Coefficient((1,), _TURNS, "Moves the cross sideways")},
        fixed_terms={(0, 1): 1.25},
        shape="The truth adds 1.25 × x × wine.",
    ),
}
