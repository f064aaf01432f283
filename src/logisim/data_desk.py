"""The inputs that choose data: the Data menu, an upload, and the buttons of the data sheet."""

from typing import Any

from logisim.data.datasets import DATASETS
from logisim.frame import Frame
from logisim.importer import Importer
from logisim.source import OWN, SIMULATED, OwnFile, tokens
from logisim.state import State
from logisim.wording.notices import Problem

POLL_MS = 40


class DataDesk:
    def __init__(self, state: State, events: dict[str, Any]) -> None:
        self.importer = Importer()
        self._state, self._events = state, events
        self._restoring: str | None = None  # the link of a tab that is sending its file again

    def take(self, what: str, value: Any) -> list[Problem]:
        state, importer = self._state, self.importer
        match what:
            case "choose":
                return self._choose(str(value))
            case "upload":
                importer.start(value)
                self._restoring = value.get("link")
                if self._restoring is None:
                    self._open_sheet_for_upload()
            case "edit":
                importer.edit(state.source.real)
                state.display.sheet = "data"
            case "use" if importer.ready and not importer.busy:
                state.source.show(importer.ready)
                state.display.sheet = "none"
                if importer.upload_id:
                    self._events["keep"] = importer.upload_id
            case "forget":
                state.source.forget_own()
                importer.edit(None)
            case _:
                importer.pick(what, str(value))
        state.catch_up()
        return []

    def collect(self) -> str | None:
        """Takes in a file that has been read. Returns the link to open, if it was a kept one."""
        if not self.importer.finished() or self._restoring is None:
            return None
        link, self._restoring = self._restoring, None
        self._events["restored"] = True
        if self.importer.sheet:
            self._state.source.own = OwnFile(self.importer.sheet, self.importer.choice)
        return link if f"dataset={OWN}" in link else None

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
        if self.importer.busy:
            frame.again = POLL_MS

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
