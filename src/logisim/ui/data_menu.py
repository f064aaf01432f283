"""The inputs that choose data: the Data menu, an upload, and the buttons of the data sheet."""

from typing import Any

from logisim.data.datasets import DATASETS
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import Sheet
from logisim.state.problems import Problem
from logisim.state.source import OWN, SIMULATED, OwnFile, tokens
from logisim.state.state import State
from logisim.ui.charts.axes import forget_axes
from logisim.ui.chooser import Chooser
from logisim.ui.frame import Frame

# Why a browser did not send a file.
NOT_SENT = {
    "too_large": PAGE_LIMITS.too_large,
    "unreadable": "The browser could not read it. It may be a folder, or in use, or have moved.",
}


class DataMenu:
    def __init__(self, state: State, events: dict[str, Any]) -> None:
        self.importer = Chooser()
        self._state, self._events = state, events
        self._draft: tuple[Sheet | None, str] = None, ""  # with the name that its tab gave it

    def take(self, what: str, value: Any) -> list[Problem]:
        state, importer = self._state, self.importer
        match what:
            case "choose":
                return self._choose(str(value))
            case "part":
                importer.add_part(int(value["start"]), int(value["total"]), value["content"])
                if not value["again"]:
                    self._open_sheet_for_upload()
            case "upload":
                self._read(str(value["id"]), bool(value["pasted"]), bool(value["again"]))
            case _ if what in NOT_SENT:
                self._open_sheet_for_upload()
                importer.refuse(NOT_SENT[what])
            case "edit":
                importer.edit(state.source.real)
                state.display.sheet = "data"
            case "use" if importer.ready and importer.arrived is None:
                state.source.show(importer.ready)
                state.display.sheet = "none"
                if importer.sheet is self._draft[0]:
                    self._events["keep"] = self._draft[1]
            case "forget":
                self.forget()
            case _:
                importer.pick(what, str(value))
        state.catch_up()
        return []

    def forget(self) -> None:
        self._state.source.forget_own()
        self.importer.edit(None)
        if self._draft[0] is not None:
            forget_axes()
        self._draft = None, ""

    def paint(self, frame: Frame) -> None:
        source = self._state.source
        frame.inputs["data:choose"] = source.key if source.real else self._state.sim.scenario, ""
        if real := source.real:
            chosen = tokens(real.sheet, real.choice, by_name=real.dataset is not None)
            frame.inputs |= {key: (chosen[key], "") for key in ("predictor", "adjust")}
            others = real.analysis.sample.others
            frame.write(adjusted_for=others.title if others else "nothing")
        if self._state.display.sheet == "data":
            frame.inputs |= {f"data:{k}": (v, "") for k, v in self.importer.picks().items()}

    def _read(self, name: str, pasted: bool, again: bool) -> None:
        """`again` is for the copy that a tab sends after a reload."""
        importer, source = self.importer, self._state.source
        if not importer.read(pasted):
            return
        assert importer.sheet is not None
        self._draft = importer.sheet, name
        if again:
            source.own = OwnFile(importer.sheet, importer.choice)
        elif source.own is None:  # the tab has room for one file, and a file in use comes first
            self._events["keep"] = name

    def _choose(self, key: str) -> list[Problem]:
        state = self._state
        if key in DATASETS:
            return state.apply({"dataset": key})
        if key != OWN:
            return state.apply({"scenario": key, "dataset": SIMULATED})
        if state.source.own is None or state.apply({"dataset": OWN}):
            self.importer.edit(None)
            state.display.sheet = "data"
        return []

    def _open_sheet_for_upload(self) -> None:
        real = self._state.source.real
        if self._state.display.sheet != "data" or self.importer.dataset:
            self.importer.edit(real if real and real.dataset is None else None)
        self._state.display.sheet = "data"
