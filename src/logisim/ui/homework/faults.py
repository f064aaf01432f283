"""What can be wrong with a marked homework as a whole."""

from collections.abc import Iterator, Mapping

from logisim.data.datasets import Dataset
from logisim.state.links import read_link
from logisim.ui.homework.concealing import printed_in, to_work_out
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Fault, Lesson, Step
from logisim.ui.lessons.quantities import NAMES, PLACEHOLDER
from logisim.ui.lessons.rehearsal import Rehearsal

# No other number on the page gives these.
_ONLY_READ = ("fitted_beta0", "fitted_beta1", "auc", "odds_ratio_low", "odds_ratio_high")


def homework_faults(homework: Lesson, datasets: Mapping[str, Dataset]) -> Iterator[Fault]:
    """Each step must have passed its own rehearsal."""
    if not homework.questions:
        yield Fault(1, "a marked homework needs a step with “ask:”")
    played = {step.line: Rehearsal(step, datasets=datasets) for step in homework.steps}
    for step in homework.steps:
        if step.options and sum(option.right for option in step.options) != 1:
            yield Fault(step.line, "exactly one choice must be marked [x]")
        for question in to_work_out(homework, step):
            if _tells(step, played[step.line].start, question, played[question.line].end):
                where = f"the question on line {question.lines['ask']}"
                remedy = "If that is meant, give it “read: yes”"
                yield Fault(step.line, f"this step prints the answer to {where}. {remedy}")
        yield from (Fault(step.line, text, is_warning=True) for text in _doubts(step))


def _tells(step: Step, shown: Facts, question: Step, answered: Facts) -> bool:
    assert question.number is not None
    name = question.number.name
    texts = [step.intro, step.question, *(option.text for option in step.options)]
    is_printed = name in PLACEHOLDER.findall("".join(texts))
    if step.number and step.read_off:
        is_printed |= bool(printed_in(name) & printed_in(step.number.name))
        is_printed &= name != step.number.name or step is not question
    return is_printed and NAMES[name].value(shown) == NAMES[name].value(answered)


def _doubts(step: Step) -> Iterator[str]:
    name, scene = step.number.name if step.number else "", read_link(step.start)
    if name in _ONLY_READ and not step.read_off and "export" not in step.parts:
        yield f"the page hides {name}. If students are to read it off, add “read: yes”"
    if step.read_off and printed_in(name) and not step.parts:
        yield "“read: yes” needs a part to read from, such as “given: numbers”"
    is_probed = name.startswith(("probe_", "next_", "step_")) and "dataset" not in scene
    if is_probed and "veiled" in scene and "follow" not in scene:
        yield f"{name} follows the true curve, which is veiled. For the fit, add follow=fit"
