"""What a lesson is made of. Texts are HTML with {placeholders} still in them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.quantities import NAMES
from logisim.ui.lessons.quantity import Quantity

ROUNDING = 1e-9  # so that an answer exactly at the margin is right
Lines = list[tuple[int, str]]  # of a file, each with its number


class Fault(NamedTuple):
    """A warning does not stop the file from opening."""

    line: int  # 0 if it is the whole file's
    text: str
    is_warning: bool = False


class LessonError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.fault = Fault(line, problem)


class Condition(NamedTuple):
    name: str
    low: float
    high: float
    line: int

    def holds(self, facts: Facts) -> bool:
        value = NAMES[self.name].value(facts)
        return value is not None and self.low <= value <= self.high


class AskedNumber(NamedTuple):
    """A step's `number:`."""

    name: str
    margin: float

    @property
    def quantity(self) -> Quantity:
        return NAMES[self.name]

    def is_near(self, guess: float, truth: float) -> bool:
        return abs(guess - truth) <= self.margin + ROUNDING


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
    pointer: str = ""  # a name for the individual at the probe
    intro: str = ""
    question: str = ""
    options: list[Option] = field(default_factory=list)
    number: AskedNumber | None = None
    task: str = ""
    goals: list[Condition] = field(default_factory=list)
    checks: list[Condition] = field(default_factory=list)  # true at the end, if the answer is
    explanation: str = ""
    # Of a marked homework's step.
    marks: int = 1
    seed: int = 1  # which, with a student's name, gives theirs
    subsample: int = 0  # how many rows of a real data set each student gets, if not all
    read_off: bool = False  # the page may print the number that a marked question asks for
    # Where each field was written, and as "start beta1" each key of a scene.
    lines: dict[str, int] = field(default_factory=dict)
    public: list[str] = field(default_factory=list)  # its lines, less all that tells the answer

    @property
    def links(self) -> tuple[str, str, str]:
        """The step as it opens, after the prediction, and at its end."""
        predicted = f"{self.start}&{self.then}"
        return self.start, predicted, f"{predicted}&{self.solution}"

    @property
    def parts(self) -> tuple[str, ...]:
        return self.given + self.show

    @property
    def is_written(self) -> bool:
        """Whether its answer is free text, which the instructor marks."""
        return not self.number and not self.options

    def option(self, answer: str) -> Option | None:
        """The choice that a link's `lesson_answer` stands for."""
        return {str(place): option for place, option in enumerate(self.options)}.get(answer)


class Lesson(NamedTuple):
    title: str
    summary: str
    steps: list[Step]
    marked: bool = False
    faults: tuple[Fault, ...] = ()
    head: tuple[str, ...] = ()  # the lines above the first step

    @property
    def questions(self) -> dict[int, Step]:
        """By the number that a hand-in gives them."""
        return dict(enumerate((step for step in self.steps if step.question), start=1))

    @property
    def out_of(self) -> int:
        return sum(step.marks for step in self.questions.values())


def letter(place: int) -> str:
    """Of a choice: A for the first."""
    return chr(ord("A") + place)
