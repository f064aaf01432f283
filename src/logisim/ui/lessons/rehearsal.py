"""A step played on a state of its own, away from the student's."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from logisim.data.datasets import DATASETS, Dataset
from logisim.errors import DataError
from logisim.results.real_data import RealData
from logisim.results.subsample import subsample
from logisim.state.homework import student_seed
from logisim.state.links import read_link
from logisim.state.problems import Problem
from logisim.state.state import Changes, State
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.fields import SCENES
from logisim.ui.lessons.lesson import Fault, LessonError, Step
from logisim.ui.lessons.quantities import NAMES, PLACEHOLDER
from logisim.ui.page_settings import new_state


class Rehearsal:
    """`seed` is the one to use unless the step names its own."""

    def __init__(
        self,
        step: Step,
        seed: int = 1,
        datasets: Mapping[str, Dataset] = DATASETS,
        state: State | None = None,
    ) -> None:
        self.step, self.seed = step, seed
        self.links = [f"seed={seed}&{link}" for link in step.links]
        self._state = state or new_state(datasets=datasets)
        self._all_rows: dict[int, RealData] = {}  # by stage

    def for_student(self, name: str) -> Rehearsal:
        """A marked step on this student's sample. Real data are opened once for a whole class."""
        own = Rehearsal(self.step, student_seed(name, self.step.seed), state=self._state)
        own._all_rows = self._all_rows
        return own

    def open_on(self, state: State, stage: int, more: Changes) -> list[Problem]:
        """Make `state` show the scene of one of the step's three links."""
        scene: dict[str, object] = {**read_link(self.links[stage]), **more}
        if stage not in self._all_rows:
            if (problems := state.apply(scene, afresh=True)) or not state.real:
                return problems
            self._all_rows[stage] = state.real
        real = self.own_rows(self._all_rows[stage])
        return state.apply(scene | {"source": state.source.showing(real)}, afresh=True)

    def own_rows(self, real: RealData) -> RealData:
        return subsample(real, self.step.subsample, self.seed) if self.step.subsample else real

    @cached_property
    def start(self) -> Facts:
        return self._play(0, None)

    @cached_property
    def end(self) -> Facts:
        return self._play(2, self.start) if self.step.then or self.step.solution else self.start

    def faults(self) -> list[Fault]:
        """Where the simulation does not bear the step out."""
        try:
            return list(self._false_claims())
        except LessonError as error:
            return [error.fault]

    def _false_claims(self) -> Iterator[Fault]:
        step = self.step
        predicted = self._play(1, self.start) if step.then else self.start
        if step.goals and all(goal.holds(predicted) for goal in step.goals):
            yield Fault(step.goals[0].line, "the goal is met before the student tries")
        for condition in step.goals + step.checks:
            if not condition.holds(self.end):
                name, low, high, line = condition
                value = NAMES[name].value(self.end)
                found = "does not exist" if value is None else f"is {value:.4g}"
                wanted = f"it should be from {low:g} to {high:g}"
                yield Fault(line, f"at the end of the step {name} {found}; {wanted}")
        before = [step.intro, step.question, step.task, *(o.text for o in step.options)]
        after = [step.explanation, *(o.reply for o in step.options)]
        asked = [step.number.name] if step.number else []
        for facts, names in (
            (self.start, PLACEHOLDER.findall("".join(before))),
            (self.end, PLACEHOLDER.findall("".join(after)) + asked),
        ):
            for name in names:
                if NAMES[name].value(facts) is None:
                    yield Fault(step.line, f"{name} does not exist where this step uses it")

    def _play(self, stage: int, start: Facts | None) -> Facts:
        lines, scenes = self.step.lines, SCENES[stage::-1]
        try:
            for problem in self.open_on(self._state, stage, {}):
                written = [f"{scene} {problem.key}" for scene in scenes]
                line = next((lines[key] for key in written if key in lines), self.step.line)
                raise LessonError(line, f"{problem.key}={problem.value}: {problem.reason}")
            if self.step.subsample and not self._state.real:
                raise DataError("subsample= needs a dataset= to draw from")
            return Facts(self._state, start)
        except DataError as refusal:
            line = lines.get("start subsample") or lines.get(scenes[0], self.step.line)
            raise LessonError(line, str(refusal)) from None
