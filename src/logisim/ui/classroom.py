"""The inputs and parts of the page that serve teaching: lessons, lectures and homework."""

from dataclasses import astuple
from typing import Any

from logisim.state.homework import TRUE_KEYS, student_seed
from logisim.state.problems import Problem
from logisim.state.state import State
from logisim.ui import web
from logisim.ui.frame import Frame
from logisim.ui.lessons import parts
from logisim.ui.lessons.library import Library
from logisim.ui.lessons.player import Player
from logisim.ui.sharing import Sharing


class Classroom:
    def __init__(self, state: State, library: Library) -> None:
        self.player = Player(state, library)
        self.sharing = Sharing()
        self._state = state

    def take(self, what: str, value: Any) -> list[Problem]:
        state = self._state
        match what:
            case "pin":
                return state.apply(self._pinned())
            case "toggle" if value in ("show_fit", "veiled"):
                return state.apply({value: not state.values()[value]})
            case "student" if state.teaching.homework == "ask" and str(value).strip():
                seed = student_seed(str(value)[:200], self.player.own_seed)
                state.apply({"seed": seed, "own_seed": -1, "homework": "on", "sheet": "none"})
                self.player.restart()
        return []

    def paint(self, frame: Frame) -> None:
        state, panel = self._state, self.player.panel()
        frame.html["lesson"] = web.render("teaching", "lesson", **panel) if panel else ""
        hidden = [f'[data-control="{key}"]' for key in sorted(self._hidden())]
        frame.html["hidden"] = parts.rule(hidden, "display:none")
        if panel:
            self._set_scene(frame, predicting=panel["phase"] == "predict")
        frame.write(pin="Unpin curve" if state.ghost.pinned else "Pin curve")
        frame.inputs |= {f"share:{k}": (",".join(v), "") for k, v in self.sharing.ticked.items()}
        if state.teaching.veiled:
            for key in TRUE_KEYS:
                del frame.inputs[key]
        if state.teaching.homework == "ask":
            frame.inputs["sheet"] = "homework", ""
            frame.html["sheet_body"] = web.render("teaching", "homework")
        elif state.display.sheet == "share":
            frame.html["sheet_body"] = web.render("teaching", "share", **self.sharing.sheet(state))
        elif state.display.sheet in ("lessons", "keys"):
            frame.html["sheet_body"] = web.render(
                "teaching", state.display.sheet, self.player.library
            )

    def _set_scene(self, frame: Frame, predicting: bool) -> None:
        """Until the prediction is made, whatever could give the answer away is held back."""
        step = self.player.step
        assert step is not None
        everything = frozenset(step.given + step.show)
        now = frozenset(step.given) if predicting else everything
        frame.html["hidden"] += parts.style(now, everything, self._state.display.view)
        if predicting:
            frame.html["hidden"] += parts.rule([".reading"], "display:none")
            frame.html["sentence"] = '<span class="muted">Make your prediction first.</span>'
            frame.html["note"] = ""

    def _hidden(self) -> set[str]:
        state = self._state
        hidden = set(state.teaching.hide)
        if state.teaching.veiled:
            hidden |= {*TRUE_KEYS, "data"}
        if state.teaching.homework != "off":
            hidden |= {"new_sample", "data"}
        return hidden - {state.display.view}

    def _pinned(self) -> dict[str, object]:
        """The fitted curve if it is on show, and otherwise the true one."""
        state = self._state
        fitted, truth = state.analysis.fitted, state.analysis.sample.truth
        curve = fitted.curve if fitted and state.layers.show_fit else truth
        if state.ghost.pinned or curve is None:
            return {"pinned": ""}
        return {"pinned": ",".join(f"{value:.10g}" for value in astuple(curve))}
