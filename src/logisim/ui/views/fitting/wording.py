"""The Fitting view in words: where does the curve come from?"""

from collections.abc import Sequence

import numpy as np

from logisim.data.curve import Curve
from logisim.data.sample import MAX_DOTS, Sample, Story
from logisim.formatting.numbers import NONE, chance, exact, fixed, number
from logisim.formatting.text import Caption, as_html, joined, strong
from logisim.results.analysis import Analysis, Scored
from logisim.results.newton_path import Step
from logisim.stats.logistic import Floats


def scope(analysis: Analysis, whole: Analysis) -> str:
    """What these plots leave out. `whole` has the model that the rest of the page shows."""
    sample, notes = analysis.sample, []
    if sample.others and sample.truth and analysis.true_coef is None:
        notes.append(f"These plots ignore {sample.others.title}, so they do not aim at the truth.")
    if sample.is_case_control:
        notes.append("Half the rows are cases by design, so the best β₀ is not the population’s.")
    if whole.model != analysis.model:
        unpenalised = ", with no penalty" if whole.model.ridge else ""
        notes.append(
            f"These plots fit β₀ and β₁ alone{unpenalised}; "
            "the equation and the numbers beside it are for the whole model."
        )
    return joined(*notes)


def too_many_levels(sample: Sample) -> Caption:
    return Caption(
        "This view needs an x that is a number, or has two categories.",
        f"With {len(sample.levels)} categories there are {len(sample.levels)} coefficients, "
        "and a surface has room for two. The numbers below are still those of the fit.",
        awkward=True,
    )


def caption(
    analysis: Analysis, path: Sequence[Step], taken: int, show_best: bool, scope: str
) -> Caption:
    fitted, here = analysis.fitted, path[taken]
    best = fitted.highest_loglik if fitted else None
    if taken:
        out_of = "" if best is None or best - path[-1].loglik > 1e-6 else f" of {len(path) - 1}"
        before, after = _deviance(path[taken - 1]), _deviance(here)
        fall = "barely moves, ending at" if before == after else f"falls from {before} to"
        sentence = f"Newton step {taken}{out_of}: the deviance {fall} {strong(after, 'yours')}."
    else:
        rival = (
            "no curve is the best"
            if best is None
            else f"the best scores {strong(_score(best), 'fit')}"
            if show_best
            else "nearer 0 is better"
        )
        sentence = (
            f"Your curve has a log-likelihood of {strong(_score(here.loglik), 'yours')}; {rival}."
        )

    if fitted is None:
        note = "With one outcome only, a curve nearer to it always fits better: there is no top."
    elif best is None:
        note = (
            "The groups are separated: a steeper curve always fits better, so the hill has no top."
        )
    elif best - here.loglik < 1e-6:
        note = "This is the top of the hill: the maximum-likelihood fit."
    elif taken:
        note = (
            "Each step uses the slope and curvature of the hill underfoot to aim for its top; "
            "a wild one is cut short."
        )
    else:
        note = (
            "That score adds up the log of the chance that your curve gave to each outcome. "
            "Drag a green dot to do better."
        )
    return Caption(sentence, joined(note, scope), awkward=best is None)


def score_slots(
    analysis: Analysis, path: Sequence[Step], taken: int, show_best: bool
) -> dict[str, str]:
    fitted = analysis.fitted
    best = fitted.highest_loglik if fitted else None
    yours, decimals = path[taken].curve, analysis.sample.story.slope_decimals
    trail = [_deviance(step) for step in path[max(taken - 4, 0) : taken + 1]]
    slots = {
        "your_score": _score(path[taken].loglik),
        "your_score_note": f"deviance {_deviance(path[taken])}",
        "best_score": NONE if best is None else _score(best),
        "best_score_note": "there is no best" if best is None else f"deviance {_score(-2 * best)}",
        "your_beta": f"{number(yours.beta0)}, {number(yours.beta1, decimals)}",
        "your_beta_note": f"after Newton step {taken}" if taken else "your start",
        "trail_name": "Deviance, step by step",
        "trail": ("… → " if taken > 4 else "") + " → ".join(trail),
        "trail_note": "Deviance is −2 × log-likelihood, so lower is better.",
    }
    hidden = {"best_score": NONE, "best_score_note": "hidden"}
    return slots if show_best or best is None else slots | hidden


def loss_key(sample: Sample) -> str:
    return "Bigger marks cost you more" if sample.n <= MAX_DOTS else "Taller bars cost you more"


def guess_description(sample: Sample, yours: Curve) -> str:
    left, right = map(chance, yours.chance(sample.x_range))
    return f"Your curve over the outcomes, from {left} on the left to {right} on the right."


def readings(story: Story, x: Floats, yours: Curve) -> list[str]:
    """For each x, what a yes and a no there would add to the log-likelihood, as HTML."""
    if_yes, if_no = (Scored(yours.log_odds(x), np.full(len(x), y)).losses for y in (True, False))
    yes, no = as_html(story.yes.label), as_html(story.no.label)
    return [
        f"<table><tr><th>{as_html(f'x = {exact(at)}{story.x_unit}')}</th>"
        "<th>chance</th><th>adds</th></tr>"
        f"<tr><th>{yes}</th><td>{as_html(chance(p))}</td><td>{_score(-a)}</td></tr>"
        f"<tr><th>{no}</th><td>{as_html(chance(1 - p))}</td><td>{_score(-b)}</td></tr></table>"
        for at, p, a, b in zip(x.tolist(), yours.chance(x), if_yes, if_no, strict=True)
    ]


def _score(value: float) -> str:
    """Never 0, which only a perfect fit would score."""
    return (
        "almost 0"
        if abs(value) < 1e-9
        else fixed(value)
        if 1 <= abs(value) < 1e6
        else number(value)
    )


def _deviance(step: Step) -> str:
    return _score(-2 * step.loglik)
