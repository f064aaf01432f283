"""What a fitted slope says, and how far it can be trusted."""

from collections.abc import Sequence

from logisim.formatting.numbers import exponential, ratio_interval, significant
from logisim.formatting.text import shortened, strong
from logisim.results.analysis import Analysis, Evidence
from logisim.stats.logistic import Floats


def comparison(one_more: str, event: str, slope: float) -> str:
    """A comparison between rows, because a fitted slope is neither a fact nor a cause."""
    ratio = strong(exponential(slope), "fit")
    return f"{one_more} had an estimated {ratio} times the {strong('odds')} of {event}."


def cannot_tell(event: str, x_name: str, levels: Sequence[str] = (), what: str = "the odds") -> str:
    is_singular = what != "the odds"
    change = f"{'rises or falls' if is_singular else 'rise or fall'} with {x_name}"
    if levels:
        between = f"for {shortened(levels[0])} or for {shortened(levels[1])}"
        change = f"{'is' if is_singular else 'are'} higher {between}"
    return f"This sample {strong('cannot tell')} whether {what} of {event} {change}."


def square_name(analysis: Analysis) -> str:
    """Beside a second predictor, β₂ can be that predictor's."""
    return "x² weight" if analysis.adjusted else "β₂"


def per_step(step: float) -> str:
    """Follows “odds ratio”, which is otherwise for one unit of x."""
    return "" if step == 1 else f" per {significant(step, 1)}"


def ratio_limits(limits: Floats) -> str:
    return ratio_interval(*limits.tolist())


def reliability(evidence: Evidence, slope: float, wald: Floats, step: float) -> str:
    """The sentence that follows `cannot_tell` if the evidence is unclear, or else `comparison`."""
    limits = ratio_limits(wald * step)
    match evidence:
        case Evidence.UNCLEAR | Evidence.FLAT:
            return (
                f"The estimated odds ratio{per_step(step)} is {exponential(slope * step)}, "
                f"but its 95% interval, {limits}, holds 1."
            )
        case Evidence.ONLY_PROFILE_CLEAR:
            return (
                f"The 95% Wald interval, {limits}, holds 1, "
                "but the more reliable profile interval does not."
            )
        case Evidence.ONLY_WALD_CLEAR:
            return (
                f"A close call: the 95% Wald interval, {limits}, leaves out 1, "
                "but the more reliable profile interval holds it."
            )
        case _:
            return f"The 95% interval runs from {limits}."
