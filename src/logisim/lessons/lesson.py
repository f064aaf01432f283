"""What a lesson is made of. Texts are HTML with {placeholders} still in them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from logisim.lessons.quantities import QUANTITIES, Facts


class Condition(NamedTuple):
    name: str
    low: float
    high: float

    def holds(self, facts: Facts) -> bool:
        value = QUANTITIES[self.name].value(facts)
        return value is not None and self.low <= value <= self.high


class Option(NamedTuple):
    text: str
    right: bool
    reply: str


@dataclass
class Step:
    title: str
    line: int
    start: str = ""  # a link's query
    controls: tuple[str, ...] = ()
    intro: str = ""
    question: str = ""
    options: list[Option] = field(default_factory=list)
    number: tuple[str, float] | None = None  # the quantity asked for, and how near is right
    task: str = ""
    goals: list[Condition] = field(default_factory=list)
    then: str = ""  # changes that reach the goals, or that reveal the answer
    checks: list[Condition] = field(default_factory=list)  # true after `then`, if the answer is
    explanation: str = ""


class Lesson(NamedTuple):
    title: str
    summary: str
    steps: list[Step]
