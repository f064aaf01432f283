"""Takes a student through a step: predict, then try, then read why."""

from html import escape
from typing import Any
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from logisim.formatting.numbers import exact
from logisim.state.parsing import RefusedError, any_number
from logisim.state.problems import Problem
from logisim.state.state import State
from logisim.ui.lessons.lesson import Lesson, Step
from logisim.ui.lessons.library import Library
from logisim.ui.lessons.quantities import NAMES, Facts
from logisim.ui.lessons.reading import PLACEHOLDER
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.wording.glossary import with_terms

REVEALED = "shown"  # in place of an answer, when it was asked for and not given


class Player:
    """The state holds the lesson, the step and the answer, so each travels in a link."""

    def __init__(self, state: State, library: Library) -> None:
        self.library = library
        self._state = state
        self._rehearsal: Rehearsal | None = None

    @property
    def lesson(self) -> Lesson | None:
        return self.library.get(self._state.place.lesson)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self._number - 1] if self.lesson else None

    @property
    def _number(self) -> int:
        return min(int(self._state.place.lesson_step), len(self.lesson.steps) if self.lesson else 1)

    @property
    def own_seed(self) -> int:
        """The homework's, even during a step that has a seed of its own or real data."""
        kept = self._state.place.own_seed
        return int(self._state.sim.seed if kept < 0 else kept)

    @property
    def needs_refits(self) -> bool:
        """A view draws its samples a few at a time, but a step's text needs them all at once."""
        step = self.step
        return step is not None and bool(self._state.repeats.draws or "draws=" in step.links[-1])

    @property
    def phase(self) -> str:
        step = self.step
        if step is None or (step.question and not self._state.place.lesson_answer):
            return "predict"
        facts = self._facts(step)
        return "explain" if all(goal.holds(facts) for goal in step.goals) else "try"

    def settle_link(self, query: str) -> list[Problem]:
        """After a link is opened. One that names no view starts its step from the beginning."""
        place, lesson = self._state.place, self.lesson
        if lesson is None:
            name, place.lesson = place.lesson, ""
            reason = f"must be one of {', '.join(self.library)}"
            return [Problem("lesson", "Lesson", name, reason)] if name else []
        problems = []
        if place.lesson_step > len(lesson.steps):
            reason = f"must be from 1 to {len(lesson.steps)}"
            problems.append(Problem("lesson_step", "Step", str(place.lesson_step), reason))
            place.lesson_step = 1
        if problems or "view" not in dict(parse_qsl(query.lstrip("?"))):
            self.restart()
        return problems

    def restart(self) -> None:
        if self.lesson:
            self._enter(self._state.place.lesson, self._number)

    def take(self, what: str, value: str) -> list[Problem]:
        place, lesson, step = self._state.place, self.lesson, self.step
        if what == "open" and value in self.library:
            self._enter(value, 1)
        if lesson is None or step is None:
            return []
        key, number = place.lesson, self._number
        match what:
            case "answer" if self.phase == "predict":
                return self._answer(step, value)
            case "reveal" | "advance" if self.phase != "explain":
                self._enter(key, number, place.lesson_answer or REVEALED, solved=True)
            case "next" | "advance" if number < len(lesson.steps):
                self._enter(key, number + 1)
            case "back" if self._state.teaching.present:  # undoes one click, as slides do
                if place.lesson_answer or number == 1:
                    self._enter(key, number)
                elif (before := lesson.steps[number - 2]).question or before.goals:
                    self._enter(key, number - 1, REVEALED, solved=True)
                else:
                    self._enter(key, number - 1)
            case "back":
                self._enter(key, max(number - 1, 1))
            case "leave":
                self._state.open_link(urlencode(self._homework("seed")))
        return []

    def panel(self) -> dict[str, Any] | None:
        """What the lesson panel shows. Before the explanation, numbers are those of the start."""
        lesson, step, place = self.lesson, self.step, self._state.place
        if lesson is None or step is None:
            return None
        phase, start = self.phase, self._rehearsed(step).start
        answer, right = self._verdict(step)
        now = self._facts(step) if phase == "explain" else None
        return {
            "key": place.lesson,
            "title": lesson.title,
            "number": self._number,
            "total": len(lesson.steps),
            "phase": phase,
            "heading": step.title,
            "intro": _filled(step.intro, start, terms=True),
            "question": _filled(step.question, start),
            "options": [_filled(option.text, start) for option in step.options],
            "unit": NAMES[step.number[0]].unit if step.number else "",
            "answer": _filled(answer, start),
            "task": _filled(step.task, start),
            "right": right,
            "reply": self._reply(step, now) if now else "",
            "solution": self._right_answer(step) if now and not (right and step.options) else "",
            "explanation": _filled(step.explanation, now, terms=True) if now else "",
        }

    def _homework(self, seed_key: str) -> dict[str, object]:
        homework = self._state.teaching.homework
        return {} if homework == "off" else {"homework": homework, seed_key: self.own_seed}

    def _enter(self, key: str, number: int, answer: str = "", solved: bool = False) -> None:
        links = self._rehearsed(self.library[key].steps[number - 1]).links
        place = {"lesson": key, "lesson_step": number, "lesson_answer": answer}
        kept = {"present": self._state.teaching.present} | self._homework("own_seed")
        self._state.open_link(f"{links[bool(answer) + solved]}&{urlencode(place | kept)}")

    def _answer(self, step: Step, value: str) -> list[Problem]:
        if step.number:
            try:
                value = f"{any_number(value.rstrip('% ')):g}"
            except RefusedError as refusal:
                return [Problem("answer", "Your answer", value, str(refusal))]
        elif value not in map(str, range(len(step.options))):
            return []
        self._enter(self._state.place.lesson, self._number, value)
        return []

    def _verdict(self, step: Step) -> tuple[str, bool | None]:
        """The answer given, and whether it is right: None if there was none."""
        given = self._state.place.lesson_answer
        if not step.number:
            chosen = {str(k): option for k, option in enumerate(step.options)}.get(given)
            return (chosen.text, chosen.right) if chosen else ("", None)
        try:
            guess = any_number(given)
        except RefusedError:
            return "", None
        name, margin = step.number
        truth = NAMES[name].value(self._rehearsed(step).end)
        near = truth is not None and abs(guess - truth) <= margin + 1e-9
        return exact(guess) + NAMES[name].unit, near

    def _reply(self, step: Step, facts: Facts) -> Markup:
        given = self._state.place.lesson_answer
        replies = {str(k): option.reply for k, option in enumerate(step.options)}
        return _filled(replies.get(given, ""), facts)

    def _right_answer(self, step: Step) -> Markup:
        rehearsal = self._rehearsed(step)
        if step.number:
            return _filled(f"{{{step.number[0]}}}", rehearsal.end)
        return _filled("".join(o.text for o in step.options if o.right), rehearsal.start)

    def _facts(self, step: Step) -> Facts:
        """A task is explained with the student's own numbers; any other step, as it was set."""
        rehearsal = self._rehearsed(step)
        return Facts(self._state, rehearsal.start) if step.goals else rehearsal.end

    def _rehearsed(self, step: Step) -> Rehearsal:
        seed = 1 if self._state.teaching.homework == "off" else self.own_seed
        last = self._rehearsal
        if last is None or last.step is not step or last.seed != seed:
            last = self._rehearsal = Rehearsal(step, seed)
        return last


def _filled(html: str, facts: Facts, terms: bool = False) -> Markup:
    html = PLACEHOLDER.sub(lambda found: escape(NAMES[found[1]].text(facts)), html)
    return Markup(with_terms(html) if terms else html)
