"""Takes a student through a step: predict, then try, then read why."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from logisim.formatting.numbers import exact
from logisim.formatting.text import without_tags
from logisim.state.links import read_link
from logisim.state.parsing import RefusedError, read_number
from logisim.state.problems import Problem
from logisim.state.settings import (
    CAN_UNVEIL,
    HOMEWORK,
    LESSON,
    LESSON_ANSWER,
    LESSON_STEP,
    NO_SEED,
    OWN_SEED,
    PRESENT,
    SEED,
    VEILED,
)
from logisim.state.state import State
from logisim.ui import commands as c
from logisim.ui.frame import Message
from logisim.ui.lessons.facts import Facts
from logisim.ui.lessons.lesson import Lesson, Step
from logisim.ui.lessons.library import Library
from logisim.ui.lessons.quantities import filled
from logisim.ui.lessons.rehearsal import Rehearsal
from logisim.ui.page_settings import HIDE
from logisim.ui.parts import Offer

Phase = Literal["predict", "try", "explain"]
REVEALED = "shown"  # in place of an answer, when it was asked for and not given


class Player:
    """The state holds the lesson, the step and the answer, so each travels in a link."""

    def __init__(self, state: State, library: Library, events: Message) -> None:
        self.state, self.library = state, library
        self.answered_here = False  # and not by whoever made the link
        self._events = events
        self._rehearsal: Rehearsal | None = None

    @property
    def lesson(self) -> Lesson | None:
        return self.library.get(self.state[LESSON])

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.number - 1] if self.lesson else None

    @property
    def number(self) -> int:
        return min(self.state[LESSON_STEP], len(self.lesson.steps) if self.lesson else 1)

    @property
    def position(self) -> str:
        return f"{self.state[LESSON]} {self.number} {self.phase}" if self.step else ""

    @property
    def own_seed(self) -> int:
        """The homework's, even during a step that has a seed of its own or real data."""
        return self.state[SEED] if self.state[OWN_SEED] == NO_SEED else self.state[OWN_SEED]

    @property
    def needs_refits(self) -> bool:
        """A view draws its samples a few at a time, but a step's text needs them all at once."""
        step = self.step
        return step is not None and bool(self.state.values()["draws"] or "draws=" in step.links[-1])

    @property
    def is_predicting(self) -> bool:
        """A marked homework asks for no predictions."""
        if self.lesson is None or self.lesson.marked:
            return False
        return bool(self.step and self.step.question and not self.state[LESSON_ANSWER])

    @property
    def phase(self) -> Phase:
        if (step := self.step) is None or self.is_predicting:
            return "predict"
        return "explain" if all(goal.holds(self.facts(step)) for goal in step.goals) else "try"

    @property
    def offer(self) -> Offer | None:
        if (step := self.step) is None:
            return None
        now = step.given if self.is_predicting else step.parts
        is_needed = step.task or (self.lesson and self.lesson.marked)
        return Offer(now, step.parts, needed=step.parts if is_needed else ())

    def obey(self, command: c.LessonCommand) -> list[Problem]:
        if isinstance(command, c.OpenLesson):
            self._open(command)
        elif self.step and command.position in ("", self.position):
            if isinstance(command, c.Move):
                self._move(command.value)
            elif self.is_predicting:
                return self._answer(self.step, command.value)
        return []

    @contextmanager
    def noting_progress(self, command: c.Command) -> Iterator[None]:
        """Tells the browser what the student has done. Opening a link does nothing for them."""
        if isinstance(command, c.OpenLink):
            yield
            return
        before, was_predicting = self.position, self.is_predicting
        yield
        lesson, step = self.lesson, self.step
        if self.position == before or lesson is None or step is None or lesson.marked:
            return
        record: Message = {"lesson": self.state[LESSON], "title": lesson.title, "step": self.number}
        if was_predicting and before.startswith(self.position.removesuffix(self.phase)):
            start = self.rehearsal(step).start
            said = without_tags(filled(self.verdict(step)[0], start)) or "(shown, not answered)"
            record["answer"] = [without_tags(filled(step.question, start)), said]
        record |= {"total": len(lesson.steps), "done": self.phase == "explain"}
        self._events.setdefault("progress", []).append(record)

    def settle_link(self, wanted: Mapping[str, str]) -> list[Problem]:
        """After a link is opened. One that names no view starts its step from the beginning."""
        state, lesson, self.answered_here = self.state, self.lesson, False
        if lesson is None:
            name, reason = state[LESSON], f"must be one of {', '.join(self.library)}"
            state.apply({"lesson": ""})
            return [Problem("lesson", "Lesson", name, reason)] if name else []
        problems = []
        if state[LESSON_STEP] > len(lesson.steps):
            reason = f"must be from 1 to {len(lesson.steps)}"
            problems.append(Problem("lesson_step", "Step", str(state[LESSON_STEP]), reason))
            state.apply({"lesson_step": 1})
        if problems or "view" not in wanted:
            self.restart()
        return problems

    def restart(self) -> None:
        if self.lesson:
            self._enter(self.number)

    def verdict(self, step: Step) -> tuple[str, bool | None]:
        """The answer given, as HTML, and whether it is right: None if there was none."""
        given = self.state[LESSON_ANSWER]
        if not step.number:
            chosen = step.option(given)
            return (chosen.text, chosen.right) if chosen else ("", None)
        try:
            guess = read_number(given)
        except RefusedError:
            return "", None
        quantity = step.number.quantity
        truth = quantity.value(self.rehearsal(step).end)
        return exact(guess) + quantity.unit, truth is not None and step.number.is_near(guess, truth)

    def facts(self, step: Step) -> Facts:
        """A task is explained with the student's own numbers; any other step, as it was set."""
        rehearsal = self.rehearsal(step)
        return Facts(self.state, rehearsal.start) if step.goals else rehearsal.end

    def rehearsal(self, step: Step) -> Rehearsal:
        seed = 1 if self.state[HOMEWORK] == "off" else self.own_seed
        last = self._rehearsal
        if last is None or last.step is not step or last.seed != seed:
            last = self._rehearsal = Rehearsal(step, seed, self.state.source.datasets)
        return last

    def _open(self, command: c.OpenLesson) -> None:
        """At the first step that is not done yet."""
        if lesson := self.library.get(command.value):
            to_do = (n for n in range(1, len(lesson.steps) + 1) if n not in (command.done or ()))
            self._enter(next(to_do, 1), key=command.value)

    def _move(self, move: str) -> None:
        assert self.lesson is not None
        steps, number, answer = self.lesson.steps, self.number, self.state[LESSON_ANSWER]
        match move:
            case "reveal" | "advance" if self.phase != "explain":
                self._enter(number, answer or REVEALED, solved=True)
            case "next" | "advance" if number < len(steps):
                self._enter(number + 1)
            case "back" if self.state[PRESENT]:  # undoes one click, as slides do
                if answer or number == 1:
                    self._enter(number)
                elif steps[number - 2].question or steps[number - 2].goals:
                    self._enter(number - 1, REVEALED, solved=True)
                else:
                    self._enter(number - 1)
            case "back":
                self._enter(max(number - 1, 1))
            case "leave":
                self.state.apply(self._homework("seed"), afresh=True)

    def _answer(self, step: Step, value: str) -> list[Problem]:
        if step.number:
            try:
                story = self.state.analysis.sample.story
                value = f"{step.number.quantity.read_answer(value, story):.15g}"
            except RefusedError as refusal:
                return [Problem("answer", "Your answer", value, str(refusal))]
        elif step.option(value) is None:
            return []
        self._enter(self.number, value)
        self.answered_here = True
        return []

    def _enter(self, number: int, answer: str = "", solved: bool = False, key: str = "") -> None:
        """Open a step of the lesson under way, or of the one called `key`."""
        state, lesson = self.state, key or self.state[LESSON]
        links = self.rehearsal(self.library[lesson].steps[number - 1]).links
        scene: dict[str, object] = dict(read_link(links[bool(answer) + solved]))
        if not key:
            hidden, veiled = self._hidden_by_link()
            scene["hide"] = ",".join([str(scene.get("hide", "")), *hidden])
            scene |= {"veiled": True} if veiled else {}
        position = {"lesson": lesson, "lesson_step": number, "lesson_answer": answer}
        kept = {"present": state[PRESENT]} | self._homework("own_seed")
        state.apply(scene | position | kept, afresh=True)

    def _hidden_by_link(self) -> tuple[list[str], bool]:
        """What lasts from step to step: the parts and veil that the step itself did not ask for."""
        assert self.step is not None
        state, own = self.state, [read_link(link) for link in self.step.links]
        hidden = {part for scene in own for part in scene.get("hide", "").split(",")}
        veiled = state[VEILED] and not state[CAN_UNVEIL] and not any("veiled" in s for s in own)
        return [part for part in state[HIDE] if part not in hidden], veiled

    def _homework(self, seed_key: str) -> dict[str, object]:
        homework = self.state[HOMEWORK]
        return {} if homework == "off" else {"homework": homework, seed_key: self.own_seed}
