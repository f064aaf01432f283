"""The commands and parts of the page that serve teaching: lessons, lectures and homework."""

from collections.abc import Mapping

from logisim.model import SEEDS
from logisim.state.homework import student_seed
from logisim.state.problems import Problem
from logisim.state.settings import CAN_UNVEIL, HOMEWORK, NO_SEED, SEED, VEILED
from logisim.state.state import State
from logisim.ui import commands as c
from logisim.ui import web
from logisim.ui.course import Course
from logisim.ui.frame import Frame, Message, Visibility
from logisim.ui.homework.hand_in import MAX_NAME_LENGTH
from logisim.ui.homework.sitting import Sitting
from logisim.ui.lessons.panel import lesson_panel
from logisim.ui.lessons.player import Player
from logisim.ui.lessons.pointer import paint_pointer
from logisim.ui.parts import visibility
from logisim.ui.sharing import Sharing
from logisim.ui.views.curve.view import pin_or_unpin


class Classroom:
    def __init__(self, state: State, course: Course, events: Message) -> None:
        self.course = course
        self.player = Player(state, course.lessons, events)
        self.sitting = Sitting(self.player, events)
        self.sharing = Sharing(state)
        self._state = state

    def obey(self, command: c.Press | c.NameStudent | c.Share | c.LessonCommand) -> list[Problem]:
        state = self._state
        match command:
            case c.Press("new_sample") if self.parts()["new_sample"] == "shown":
                return state.apply({"seed": (state[SEED] + 1) % SEEDS})
            case c.Press("pin"):
                return state.apply(pin_or_unpin(state))
            case c.Press("toggle_fit"):
                return state.apply({"show_fit": not state.values()["show_fit"]})
            case c.Press("toggle_veil"):
                if state[VEILED] and not state[CAN_UNVEIL]:
                    return [Problem("veiled", "", "", "This link keeps the true values hidden.")]
                return state.apply(dict.fromkeys(["veiled", "can_unveil"], not state[VEILED]))
            case c.NameStudent(name) if state[HOMEWORK] == "ask" and name.strip():
                seed = student_seed(name[:MAX_NAME_LENGTH], self.player.own_seed)
                state.apply({"seed": seed, "own_seed": NO_SEED, "homework": "on", "sheet": "none"})
                self.player.restart()
            case c.Share():
                self.sharing.tick(command)
            case c.OpenLesson() | c.Move() | c.Answer():
                return self.player.obey(command)
        return []

    def settle_link(self, wanted: Mapping[str, str]) -> list[Problem]:
        self.sharing.start_afresh()
        return self.player.settle_link(wanted) + self.sitting.settle(afresh=True)

    def parts(self) -> dict[str, Visibility]:
        return visibility(self._state, self.player.offer)

    def paint(self, frame: Frame) -> None:
        if (step := self.player.step) and step.pointer:
            paint_pointer(frame, self._state, step.pointer)
        if self.sitting.homework:
            self.sitting.paint(frame)
            return
        panel = lesson_panel(self.player)
        frame.html["lesson"] = web.render("teaching", "lesson", **panel) if panel else ""
        if self.player.is_predicting:  # whatever could give the answer away is held back
            frame.html["sentence"] = '<span class="muted">Make your prediction first.</span>'
            frame.html["note"] = ""
            for chart in frame.charts.values():
                chart.readings = []
        frame.inputs |= {key: (",".join(names), "") for key, names in self.sharing.ticks().items()}
        if self._state[HOMEWORK] == "ask":
            frame.inputs["sheet"] = "homework", ""
