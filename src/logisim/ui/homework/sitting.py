"""One student doing a marked homework: who they are, what they may change, and their answers."""

import re
from typing import Any
from urllib.parse import quote

from logisim.errors import DataError
from logisim.state.homework import student_seed
from logisim.state.problems import Problem
from logisim.state.settings import DIALOG, LESSON
from logisim.state.state import Changes
from logisim.ui import commands as c
from logisim.ui import web
from logisim.ui.frame import Frame, Message
from logisim.ui.homework.answers import choice_meant, numbers_meant
from logisim.ui.homework.concealing import conceal, to_work_out
from logisim.ui.homework.hand_in import MAX_NAME_LENGTH, tidy, write_hand_in
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Lesson, LessonError, Step, letter
from logisim.ui.lessons.player import Player
from logisim.ui.lessons.quantities import filled
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.parts import is_offered

MAX_ANSWER_LENGTH = 2000
HAND_IN = "hand_in"  # a dialog that no link can name
LOCKED = Problem("homework", "", "", "That is not part of this question.")
_ANSWER_KEY = re.compile(r"answer_([0-9]{1,3})")


class Sitting:
    """The browser keeps the answers, and sets them again after a reload. No link holds them."""

    def __init__(self, player: Player, events: Message) -> None:
        self._player, self._state, self._events = player, player.state, events
        self._position: tuple[str, int] | None = None
        self._rehearsal: Rehearsal | None = None
        self._name_student("")

    @property
    def homework(self) -> Lesson | None:
        lesson = self._player.lesson
        return lesson if lesson and lesson.marked else None

    def settle(self, afresh: bool = False) -> list[Problem]:
        """After any command: however a marked step was reached, it opens as it was set."""
        position = (self._state[LESSON], self._player.number) if self.homework else None
        if position == self._position and not afresh:
            return []
        if position is None or self._position is None or position[0] != self._position[0]:
            self._name_student("")
        self._position, self._rehearsal = position, None
        return self._enter() if position else []

    def takes(self, command: c.Command) -> bool:
        """Whether this command is one for `obey`. The rest change nothing that is locked."""
        match command:
            case c.Export("data"):
                return bool(self.homework) and not (self._student and "export" in self._step.parts)
            case c.OpenLink() | c.Resize() | c.Hover() | c.Browser() | c.Act() | c.Drag():
                return False
            case c.Press("go_on") | c.FilePart(again=True) | c.FileSent(again=True):
                return False
        return bool(self.homework)

    def obey(self, command: c.Command) -> list[Problem]:
        match command:
            case c.NameStudent(name) if not self._student:
                self._name_student(tidy(name)[:MAX_NAME_LENGTH].strip())
                problems = self._enter()
                if self._student:
                    self._tell_browser({})
                return problems
            case c.Move("leave"):
                return self._state.apply({}, afresh=True)
            case c.Move(move, position) if position in ("", self._player.position):
                way = {"next": 1, "advance": 1, "back": -1}.get(move, 0)
                return self._set("lesson_step", str(max(self._player.number + way, 1)))
            case c.Set(key, value):
                return self._set(key, value)
            case c.Move() | c.NameStudent():
                return []
        return [LOCKED]

    def change(self, changes: Changes) -> list[Problem]:
        """Makes those of the changes that the step offers a control for."""
        allowed = {k: v for k, v in changes.items() if is_offered(k, v, self._step.parts)}
        state, real = self._state, self._state.real
        problems = state.apply(allowed)
        if state.real and state.real is not real and self._rehearsal:  # other columns, all rows
            try:
                own = self._rehearsal.own_rows(state.real)
            except DataError as refusal:
                own, problems = real or state.real, [Problem("terms", "", "", str(refusal))]
            state.apply({"source": state.source.showing(own)})
        return problems if allowed or not changes else [LOCKED]

    def hides(self, name: str) -> bool:
        asked = to_work_out(self._homework, self._step) if self.homework else ()
        return any(step.number and step.number.name == name for step in asked)

    def paint(self, frame: Frame) -> None:
        homework, step = self._homework, self._step
        frame.link = f"lesson={quote(self._state[LESSON])}&lesson_step={self._player.number}"
        start = self._rehearsal.start if self._rehearsal else None
        conceal(frame, homework, step, Facts(self._state, start))
        frame.inputs |= {f"answer_{n}": (text, text) for n, text in self._texts.items()}
        frame.html["lesson"] = web.render("homework", "question", **self._panel(start))
        if not self._student:
            frame.html["dialog_body"] = web.render("homework", "name", homework)
        elif self._is_handing_in:
            frame.html["dialog_body"] = web.render("homework", "hand_in", **self._hand_in())
        if not self._student or self._is_handing_in:
            frame.inputs[DIALOG.key] = HAND_IN, ""

    @property
    def _homework(self) -> Lesson:
        assert self.homework is not None
        return self.homework

    @property
    def _step(self) -> Step:
        return self._homework.steps[self._player.number - 1]

    @property
    def _texts(self) -> dict[int, str]:
        return {number: self._answers.get(number, "") for number in self._homework.questions}

    def _name_student(self, name: str) -> None:
        self._student, self._is_handing_in, self._is_handed_in = name, False, False
        self._answers: dict[int, str] = {}

    def _enter(self) -> list[Problem]:
        """Until there is a name, the page is drawn with nobody's sample."""
        state, rehearsal = self._state, Rehearsal(self._step, datasets=self._state.source.datasets)
        self._rehearsal = rehearsal.for_student(self._student) if self._student else None
        position = {"lesson": state[LESSON], "lesson_step": self._player.number}
        try:
            if self._rehearsal:
                _ = self._rehearsal.start
            return (self._rehearsal or rehearsal).open_on(state, 0, position)
        except (DataError, LessonError) as refusal:
            self._rehearsal = None
            state.apply(position, afresh=True)
            reason = f"Your sample cannot be fitted, so tell your instructor and go on. {refusal}"
            return [Problem("homework", "", "", reason)]

    def _set(self, key: str, value: str | float | bool) -> list[Problem]:
        if key == "homework":  # someone else's turn
            self._name_student("")
            self._events.setdefault("homework", []).append({"student": ""})
            self._state.apply({"lesson_step": 1})
            return self.settle(afresh=True)
        if not self._student:
            return []
        if found := _ANSWER_KEY.fullmatch(key):
            if not self._is_handed_in and int(found[1]) in self._homework.questions:
                self._answers[int(found[1])] = text = str(value)[:MAX_ANSWER_LENGTH]
                self._tell_browser({key: text})
        elif key == "handed_in":
            self._is_handed_in = True
            self._tell_browser({key: "1"})
        elif key == DIALOG.key:
            self._is_handing_in = value == HAND_IN
            is_shown = "sheets" in self._step.parts and value in ("formulas", "statistics")
            self._state.apply({key: value if is_shown else "none"})
        elif key == "lesson_step":
            self._is_handing_in = False
            return self._state.apply({key: value})
        else:
            return self.change({key: value})
        return []

    def _tell_browser(self, values: dict[str, str]) -> None:
        """With no values, it answers with those that it has kept for this student."""
        paper = f"{self._state[LESSON]} {student_seed(self._student)}"
        record = {"student": self._student, "paper": paper, "values": values}
        self._events.setdefault("homework", []).append(record)

    def _is_readable(self, step: Step, text: str) -> bool:
        if step.number:
            return bool(numbers_meant(step, tidy(text), self._state.analysis.sample.story))
        return choice_meant(step, text) is not None if step.options else bool(tidy(text))

    def _panel(self, start: Facts | None) -> dict[str, Any]:
        homework, step = self._homework, self._step
        question = next((n for n, each in homework.questions.items() if each is step), 0)
        answer = self._answers.get(question, "")

        def text(html: str, terms: bool = False) -> str:
            return filled(html, start, terms) if start else ""

        return {
            "position": self._player.position,
            "student": self._student,
            "number": self._player.number,
            "total": len(homework.steps),
            "step": step,
            "intro": text(step.intro, terms=True),
            "question": question if start else 0,
            "asked": text(step.question),
            "options": {letter(at): text(option.text) for at, option in enumerate(step.options)},
            "unit": step.number.quantity.unit if step.number else "",
            "is_readable": self._is_readable(step, answer) if tidy(answer) else None,
            "is_final": self._is_handed_in,
            "most": MAX_ANSWER_LENGTH,
        }

    def _hand_in(self) -> dict[str, Any]:
        homework, key, texts = self._homework, self._state[LESSON], self._texts
        questions = homework.questions.items()
        return {
            "text": write_hand_in(key, self._student, texts),
            "file_name": re.sub(r"[\W_]+", "-", f"{key} {self._student}")[:100] + ".txt",
            "unanswered": {
                number: 1 + homework.steps.index(step)
                for number, step in questions
                if not tidy(texts[number])
            },
            "is_final": self._is_handed_in,
        }
