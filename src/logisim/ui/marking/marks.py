"""One hand-in against the key."""

from dataclasses import dataclass, field

from logisim.formatting.text import shortened
from logisim.ui.homework.hand_in import HandIn
from logisim.ui.marking.key import Solution


@dataclass
class Marked:
    """A row of the gradebook. One without `solutions` could not be scored."""

    student: str
    hand_in: HandIn | None = None
    remarks: list[str] = field(default_factory=list)
    solutions: dict[int, Solution] = field(default_factory=dict)
    answers: dict[int, str] = field(default_factory=dict)
    right: dict[int, bool] = field(default_factory=dict)  # not those left for the instructor

    @property
    def marks(self) -> dict[int, int]:
        return {n: self.solutions[n].step.marks if right else 0 for n, right in self.right.items()}

    @property
    def total(self) -> int:
        return sum(self.marks.values())


def mark(hand_in: HandIn, solutions: dict[int, Solution]) -> Marked:
    marked = Marked(hand_in.student, hand_in, solutions=solutions)
    for number, solution in solutions.items():
        step, given = solution.step, hand_in.answers.get(number, [])
        texts = [" ".join(lines).strip() if step.is_written else lines[0] for lines in given]
        marked.answers[number] = text = texts[-1] if texts else ""
        remarks = [] if given else ["its line is missing"]
        if len(set(texts)) > 1:
            remarks.append("answered more than once; the last counts")
        if step.is_written:
            if not text:
                marked.right[number] = False
            elif step.marks:
                remarks.append(f"to be marked by hand, out of {step.marks}")
        elif trouble := solution.trouble:
            remarks.append(f"not marked, because {trouble}")
        else:
            is_right = solution.is_right(text)
            marked.right[number] = bool(is_right)
            remarks += _why_wrong(solution, text, is_right)
        marked.remarks += [f"q{number}: {remark}" for remark in remarks]
    if strays := sorted(hand_in.answers.keys() - solutions.keys()):
        marked.remarks.append(f"there is no question {', '.join(map(str, strays))}")
    return marked


def _why_wrong(solution: Solution, text: str, is_right: bool | None) -> list[str]:
    number = solution.step.number
    if is_right is None and text:
        return [f"“{shortened(text)}” is not {'a number' if number else 'one of the choices'}"]
    if number and not is_right and "%" not in text:
        quantity = number.quantity
        if quantity.unit == "%" and solution.is_right(text, scale=100):
            return [f"{text} is right as a share, but a percentage was asked for"]
        if quantity.is_share and solution.is_right(text, scale=0.01):
            return [f"{text} is right as a percentage, but has no % sign"]
    return []
