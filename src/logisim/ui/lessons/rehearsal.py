"""A step played on a state of its own, away from the student's."""

from collections.abc import Mapping
from functools import cached_property

from logisim.data.datasets import DATASETS, Dataset
from logisim.state.links import read_link
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Step
from logisim.ui.lessons.quantities import NAMES, PLACEHOLDER
from logisim.ui.lessons.reading import LessonError
from logisim.ui.page_settings import new_state


class Rehearsal:
    """`seed` is the one to use unless the step names its own."""

    def __init__(
        self, step: Step, seed: int = 1, datasets: Mapping[str, Dataset] = DATASETS
    ) -> None:
        self.step, self.seed = step, seed
        self.links = [f"seed={seed}&{link}" for link in step.links]
        self._state = new_state(datasets=datasets)

    @cached_property
    def start(self) -> Facts:
        return self._play(0, "start", None)

    @cached_property
    def end(self) -> Facts:
        return self._play(2, "solution", self.start)

    def verify(self) -> None:
        """Raises `LessonError` if the simulation does not bear the step out."""
        step, predicted = self.step, self._play(1, "then", self.start)
        if step.goals and all(goal.holds(predicted) for goal in step.goals):
            raise LessonError(step.goals[0].line, "the goal is met before the student tries")
        for condition in step.goals + step.checks:
            if not condition.holds(self.end):
                name, low, high, line = condition
                value = NAMES[name].value(self.end)
                found = "does not exist" if value is None else f"is {value:.4g}"
                wanted = f"it should be from {low:g} to {high:g}"
                raise LessonError(line, f"at the end of the step {name} {found}; {wanted}")
        before = [step.intro, step.question, step.task, *(o.text for o in step.options)]
        after = [step.explanation, *(o.reply for o in step.options)]
        asked = [step.number[0]] if step.number else []
        for facts, names in (
            (self.start, PLACEHOLDER.findall("".join(before))),
            (self.end, PLACEHOLDER.findall("".join(after)) + asked),
        ):
            for name in names:
                if NAMES[name].value(facts) is None:
                    raise LessonError(step.line, f"{name} does not exist where this step uses it")

    def _play(self, stage: int, field: str, start: Facts | None) -> Facts:
        for problem in self._state.apply(read_link(self.links[stage]), afresh=True):
            line = self.step.lines.get(field, self.step.line)
            raise LessonError(line, f"{problem.key}={problem.value}: {problem.reason}")
        return Facts(self._state, start)
