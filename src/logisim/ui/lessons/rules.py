"""Which fields of a step go together."""

from collections.abc import Iterator
from urllib.parse import parse_qsl

from logisim.ui.lessons.lesson import Fault, Step
from logisim.ui.parts import is_offered

MAX_CHOICES = 26  # each has a letter


def of_step(step: Step) -> Iterator[Fault]:
    right = sum(option.right for option in step.options)
    yield from _broken(
        step,
        {
            "“ask:” goes with either choices or “number:”": (
                bool(step.question) != bool(step.options) + bool(step.number)
            ),
            "exactly one choice must be marked [x]": step.options and right != 1,
            "each wrong choice needs a reply, on an indented “>” line": (
                right == 1 and any(not each.right and not each.reply for each in step.options)
            ),
            "“then:” needs an “ask:” to follow": step.then and not step.question,
            "“try:”, “goal:” and “solution:” go together": (
                not bool(step.task) == bool(step.goals) == bool(step.solution)
            ),
            "“try:” needs a “show:” line, with the controls to try": (step.task and not step.parts),
        },
    )


def of_marked_step(step: Step) -> Iterator[Fault]:
    """That one choice is right is checked elsewhere, because a public form has none."""
    yield from _broken(
        step,
        {
            "a question has choices or “number:”, not both": step.options and step.number,
            "choices, “number:” and “marks:” need an “ask:”": (
                not step.question and (step.options or step.number or "marks" in step.lines)
            ),
            "a solution cannot change the seed": "solution seed" in step.lines,
            f"a question has at most {MAX_CHOICES} choices": len(step.options) > MAX_CHOICES,
            "“read:” needs a “number:” to read": step.read_off and not step.number,
            "a marked homework cannot offer “data” or “new_sample”: they change the sample": (
                {"data", "new_sample"} & set(step.parts)
            ),
        },
    )


def _broken(step: Step, rules: dict[str, object]) -> Iterator[Fault]:
    yield from (Fault(step.line, text) for text, is_broken in rules.items() if is_broken)
    for key, value in parse_qsl(step.solution):
        if not is_offered(key, value, step.parts):
            text = f"the solution changes {key}, but the step shows no control for that"
            yield Fault(step.lines["solution"], text, is_warning=True)
