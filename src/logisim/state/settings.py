"""The settings that all views share. Each view declares its own, in its folder."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from logisim.data.scenarios import SCENARIOS
from logisim.model import FIRST_SEED, N_RANGE, SEEDS
from logisim.state.parsing import RefusedError
from logisim.state.setting import QUESTION, Setting, choice, count, number, switch, words
from logisim.stats.standardised import LEAST_RIDGE

if TYPE_CHECKING:
    from logisim.state.state import State

PREDICTORS = "the scenario, or the columns chosen"  # like QUESTION, it can reset a setting


def _coefficient(key: str, label: str) -> Setting[float]:
    return number(
        key,
        label,
        lambda state: state.scenario.defaults[key],
        lambda state: state.scenario.limits[key],
        reset_by=["scenario"],
    )


SCENARIO = choice("scenario", "Scenario", SCENARIOS)
BETA0 = _coefficient("beta0", "True β₀")
BETA1 = _coefficient("beta1", "True β₁")
BETA2 = _coefficient("beta2", "True β₂")
BETA3 = _coefficient("beta3", "True β₃")
N = count("n", "n", 200, N_RANGE)
THRESHOLD = number(
    "threshold",
    "Threshold",
    lambda state: 0.5 if state.real else state.scenario.defaults["threshold"],
    (0, 1),
    reset_by=[QUESTION],
    share=True,
)
SEED = count("seed", "Seed", FIRST_SEED, (0, SEEDS - 1))
CONFOUNDING = number("confounding", "Confounding", 0.7, (0, 1), share=True)

CASE_CONTROL = switch("case_control", "Case-control sample")

SQUARED = switch("squared", "Fit x² too", reset_by=[QUESTION])
ADJUSTED = switch("adjusted", "Adjust", reset_by=[QUESTION])  # for a scenario's confounder
INTERACTION = switch("interaction", "Own slopes", reset_by=[QUESTION])  # x × the next predictor
MAX_DEGREE = 6
DEGREE = count("degree", "Degree", 1, (1, MAX_DEGREE), reset_by=[QUESTION])
_RIDGE = number("ridge", "Penalty", 0.0, (0, 1000), reset_by=[QUESTION])


def _parse_ridge(text: str, state: State) -> float:
    """A smaller one would be lost in rounding error."""
    if 0 < (ridge := _RIDGE.parse(text, state)) < LEAST_RIDGE:
        raise RefusedError(f"must be 0, or at least {LEAST_RIDGE}")
    return ridge


RIDGE = replace(_RIDGE, parse=_parse_ridge)

DIALOG = choice(
    "sheet", "Dialog", ["none", "statistics", "formulas", "data", "lessons", "share", "keys"]
)
PRESENT = switch("present", "Present")
VEILED = switch("veiled", "Hide the true values")
# Set when the presenter drew the veil. One that came with a link stays down.
CAN_UNVEIL = switch("can_unveil", "Can unveil")
HOMEWORK = choice("homework", "Homework", ["off", "ask", "on"])

LESSON = words("lesson", "Lesson")
LESSON_STEP = count("lesson_step", "Step", 1, (1, 1000))
LESSON_ANSWER = words("lesson_answer", "Answer")
NO_SEED = -1
OWN_SEED = count("own_seed", "Homework seed", NO_SEED, (NO_SEED, SEEDS - 1))

# The parameters of `Simulation`, and those of them that decide the rows.
SIMULATION: tuple[Setting[Any], ...] = (
    *(SCENARIO, BETA0, BETA1, BETA2, BETA3),
    *(N, THRESHOLD, SEED, CONFOUNDING, CASE_CONTROL),
)
SAMPLE_KEYS = tuple(setting.key for setting in SIMULATION if setting is not THRESHOLD)
MODEL: tuple[Setting[Any], ...] = (SQUARED, ADJUSTED, INTERACTION, DEGREE, RIDGE)
TEACHING: tuple[Setting[Any], ...] = (PRESENT, VEILED, CAN_UNVEIL, HOMEWORK)
LESSON_POSITION: tuple[Setting[Any], ...] = (LESSON, LESSON_STEP, LESSON_ANSWER, OWN_SEED)
