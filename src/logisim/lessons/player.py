"""Takes a student through a step: predict, then try, then read why."""

from html import escape
from typing import Any
from urllib.parse import parse_qsl

from markupsafe import Markup

from logisim.lessons.lesson import Lesson, Step
from logisim.lessons.library import Library
from logisim.lessons.quantities import QUANTITIES, Facts
from logisim.lessons.reading import PLACEHOLDER
from logisim.model import Simulation
from logisim.parsing import RefusedError, any_number
from logisim.state import State
from logisim.wording.glossary import with_terms
from logisim.wording.notices import Problem

REVEALED = "shown"  # in place of an answer, when it was asked for and not given
_KEPT_BETWEEN_STEPS = ("present", "homework")


class Player:
    """The state holds the lesson, the step and the answer, so each travels in a link."""

    def __init__(self, state: State, library: Library) -> None:
        self.library = library
        self._state = state
        self._scene: tuple[Step, Facts, Facts] | None = None

    @property
    def lesson(self) -> Lesson | None:
        return self.library.get(self._state.place.lesson)

    @property
    def step(self) -> Step | None:
        lesson, number = self.lesson, int(self._state.place.lesson_step)
        return lesson.steps[min(number, len(lesson.steps)) - 1] if lesson else None

    @property
    def phase(self) -> str:
        step = self.step
        if step is None or (step.question and not self._state.place.lesson_answer):
            return "predict"
        facts = Facts(self._state)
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
        if "view" not in dict(parse_qsl(query)):
            self._enter(place.lesson, place.lesson_step)
        return problems

    def take(self, what: str, value: str) -> list[Problem]:
        place, lesson, step = self._state.place, self.lesson, self.step
        if what == "open" and value in self.library:
            self._enter(value, 1)
        if lesson is None or step is None:
            return []
        if what == "answer" and not place.lesson_answer:
            return self._answer(step, value)
        if what == "reveal" or (what == "advance" and self.phase != "explain"):
            place.lesson_answer = place.lesson_answer or REVEALED
            self._enter(place.lesson, place.lesson_step, place.lesson_answer, step.then)
        elif what in ("next", "advance") and place.lesson_step < len(lesson.steps):
            self._enter(place.lesson, place.lesson_step + 1)
        elif what == "back":
            self._enter(place.lesson, max(place.lesson_step - 1, 1))
        return []

    def panel(self) -> dict[str, Any] | None:
        """What the lesson panel shows. Before the explanation, numbers are those of the start."""
        lesson, step, place = self.lesson, self.step, self._state.place
        if lesson is None or step is None:
            return None
        phase, (start, _) = self.phase, self._start_and_end(step)
        answer, right, reply = self._verdict(step)
        now = Facts(self._state) if phase == "explain" else start
        later = list(self.library)[list(self.library).index(place.lesson) + 1 :]
        return {
            "key": place.lesson,
            "title": lesson.title,
            "number": place.lesson_step,
            "total": len(lesson.steps),
            "following": (later[0], self.library[later[0]].title) if later else None,
            "phase": phase,
            "heading": step.title,
            "intro": _filled(step.intro, start, terms=True),
            "question": _filled(step.question, start),
            "options": [_filled(option.text, start) for option in step.options],
            "answer": _filled(answer, start),
            "task": _filled(step.task, start),
            "right": right,
            "reply": _filled(reply, now),
            "explanation": _filled(step.explanation, now, terms=True),
        }

    def _enter(self, key: str, number: int, answer: str = "", then: str = "") -> None:
        state = self._state
        kept = {name: state.values()[name] for name in _KEPT_BETWEEN_STEPS}
        if state.teaching.homework != "off":
            kept["seed"] = state.sim.seed  # a student's sample stays their own
        state.open_link(f"{self.library[key].steps[number - 1].start}&{then}")
        draws, newton = state.repeats.draws, state.guess.newton
        place = {"lesson": key, "lesson_step": number, "lesson_answer": answer}
        state.apply(kept | place | {"draws": draws, "newton": newton})

    def _answer(self, step: Step, value: str) -> list[Problem]:
        if step.number:
            try:
                value = f"{any_number(value.rstrip('% ')):g}"
            except RefusedError as refusal:
                return [Problem("answer", "Your answer", value, str(refusal))]
        elif value not in map(str, range(len(step.options))):
            return []
        self._state.place.lesson_answer = value
        if not step.goals:
            self._state.apply(dict(parse_qsl(step.then, keep_blank_values=True)))
        return []

    def _verdict(self, step: Step) -> tuple[str, bool | None, str]:
        """The answer given, whether it is right (None if there was none), and the reply to it."""
        given = self._state.place.lesson_answer
        if step.number:
            (name, margin), (_, end) = step.number, self._start_and_end(step)
            reply = f"The answer is <b>{escape(QUANTITIES[name].text(end))}</b>."
            try:
                guess, truth = any_number(given), QUANTITIES[name].value(end)
            except RefusedError:
                return "", None, reply
            return escape(given), truth is not None and abs(guess - truth) <= margin, reply
        chosen = {str(place): option for place, option in enumerate(step.options)}.get(given)
        right = "".join(f"The answer: <b>{o.text}</b>" for o in step.options if o.right)
        if chosen is None:
            return "", None, right
        return chosen.text, chosen.right, chosen.reply + f"<br>{right}" * (not chosen.right)

    def _start_and_end(self, step: Step) -> tuple[Facts, Facts]:
        """The step as it opens and as `then` leaves it, whatever the student has done since."""
        if self._scene is None or self._scene[0] is not step:
            seed = f"&seed={self._state.sim.seed}" * (self._state.teaching.homework != "off")
            scratch = State(Simulation())
            scratch.open_link(step.start + seed)
            start = Facts(scratch)
            scratch.open_link(f"{step.start}&{step.then}{seed}")
            self._scene = step, start, Facts(scratch)
        return self._scene[1:]


def _filled(html: str, facts: Facts, terms: bool = False) -> Markup:
    html = PLACEHOLDER.sub(lambda found: escape(QUANTITIES[found[1]].text(facts)), html)
    return Markup(with_terms(html) if terms else html)
