"""Gradient descent in words: how it moves, and how many steps it needs beside Newton's method."""

from logisim.formatting.numbers import exact, number
from logisim.formatting.text import Caption, Noun, counted, joined, strong
from logisim.results.gradient_descent import ARRIVED, MAX_STEPS, Descent, Gait
from logisim.results.newton_path import Step

STEP = Noun("step", "steps")
_VERBS = {
    Gait.STEADY: "moves steadily",
    Gait.CRAWLS: "crawls",
    Gait.ZIGZAGS: "zigzags",
    Gait.OVERSHOOTS: "overshoots",
}
_REASONS = {
    Gait.STEADY: "Each step moves the bias and the weight by the rate times the loss’s gradient.",
    Gait.CRAWLS: "Each step is the rate times the gradient, and is short where the ground is flat.",
    Gait.ZIGZAGS: "Its steps cross the crest and turn back, which wastes much of their length.",
    Gait.OVERSHOOTS: "Some steps are so long that they raise the loss.",
}


def caption(
    descent: Descent, newton: list[Step], taken: int, show_best: bool, scope: str
) -> Caption:
    rate = f"At rate {exact(descent.rate)}, gradient descent"
    if not (show_best and descent.is_done):
        loss = strong(number(descent.loss(descent.path[taken]), 3), "yours")
        sentence = f"{rate} has a log loss of {loss} after {counted(taken, STEP)}."
        return Caption(sentence, joined(_REASONS[Gait.STEADY], scope))
    if descent.lowest_loss is None:
        why = (
            "The groups are separated" if descent.inputs[0].fitted else "There is one outcome only"
        )
        note = f"{why}, so some other curve always has a lower loss."
        sentence = f"{rate} {strong('never arrives', 'yours')}, and nor does Newton’s method."
        return Caption(sentence, joined(note, scope), awkward=True)
    own, rival = descent.steps_needed(descent.path), descent.steps_needed(newton)
    arriving = f"To arrive is to come within {exact(ARRIVED)} of the lowest log loss."
    if own == 0:
        return Caption(
            "Gradient descent has nowhere to go: it starts at the best fit.",
            joined(arriving, scope),
        )
    outcome = (
        f"has not arrived after {MAX_STEPS} steps"
        if own is None
        else f"arrives in {counted(own, STEP)}"
    )
    needs = f"more than {len(newton) - 1}" if rival is None else str(rival)
    sentence = (
        f"{rate} {strong(_VERBS[descent.gait], 'yours')} and {outcome}; "
        f"Newton needs {strong(needs, 'fit')}."
    )
    return Caption(sentence, joined(_REASONS[descent.gait], arriving, scope))


def score_slots(descent: Descent, taken: int, show_best: bool) -> dict[str, str]:
    """Those that differ from Newton's."""
    lowest = descent.lowest_loss
    trail = [number(descent.loss(step), 3) for step in descent.path[max(taken - 3, 0) : taken + 1]]
    slots = {
        "your_score_note": f"log loss {trail[-1]}",
        "your_beta_note": f"after {counted(taken, STEP)}" if taken else "your start",
        "trail_name": "Log loss, step by step",
        "trail": ("… → " if taken > 3 else "") + " → ".join(trail),
        "trail_note": "Log loss is −log-likelihood / n, so lower is better.",
    }
    if show_best and lowest is not None:
        slots["best_score_note"] = f"log loss {number(lowest, 3)}"
    return slots
