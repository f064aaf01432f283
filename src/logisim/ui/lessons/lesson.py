"""What a lesson is made of. Texts are HTML with {placeholders} still in them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.quantities import NAMES


class Condition(NamedTuple):
    name: str
    low: float
    high: float
    line: int

    def holds(self, facts: Facts) -> bool:
        value = NAMES[self.name].value(facts)
        return value is not None and self.low <= value <= self.high


class Option(NamedTuple):
    text: str
    right: bool
    reply: str


@dataclass
class Step:
    title: str
    line: int
    # Three pieces of a link's query, each added to those before it.
    start: str = ""
    then: str = ""  # once the prediction is made
    solution: str = ""  # reaches the goals
    given: tuple[str, ...] = ()  # parts of the page on show from the start
    show: tuple[str, ...] = ()  # and once the prediction is made
    intro: str = ""
    question: str = ""
    options: list[Option] = field(default_factory=list)
    number: tuple[str, float] | None = None  # the quantity asked for, and how near is right
    task: str = ""
    goals: list[Condition] = field(default_factory=list)
    checks: list[Condition] = field(default_factory=list)  # true at the end, if the answer is
    explanation: str = ""
    lines: dict[str, int] = field(default_factory=dict)  # where each field was written

    @property
    def links(self) -> tuple[str, str, str]:
        """The step as it opens, after the prediction, and at its end."""
        predicted = f"{self.start}&{self.then}"
        return self.start, predicted, f"{predicted}&{self.solution}"

    def option(self, answer: str) -> Option | None:
        """The choice that a link's `lesson_answer` stands for."""
        return {str(place): option for place, option in enumerate(self.options)}.get(answer)


class Lesson(NamedTuple):
    title: str
    summary: str
    steps: list[Step]
