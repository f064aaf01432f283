"""The commands that choose data: the Data menu, an upload, and the buttons of the data dialog."""

from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import Sheet
from logisim.state.problems import Problem
from logisim.state.settings import DIALOG, SCENARIO
from logisim.state.source import OWN, SIMULATED, OwnFile
from logisim.state.state import State
from logisim.state.tokens import NOTHING_CHOSEN, tokens
from logisim.ui import commands as c
from logisim.ui import web
from logisim.ui.charts.axes import forget_axes
from logisim.ui.chooser import Chooser
from logisim.ui.frame import Frame, Message

PREVIEW_ROWS = 6
# Why a browser did not send a file.
NOT_SENT = {
    "too_large": PAGE_LIMITS.too_large,
    "unreadable": "The browser could not read it. It may be a folder, or in use, or have moved.",
}


class DataMenu:
    def __init__(self, state: State, events: Message) -> None:
        self.chooser = Chooser()
        self._state, self._events = state, events
        self._draft: tuple[Sheet | None, str] = None, ""  # with the id that its tab gave it

    @property
    def holds_file(self) -> bool:
        return bool(self._state.source.own or (self.chooser.sheet and not self.chooser.dataset))

    def obey(self, command: c.DataCommand) -> list[Problem]:
        state, chooser = self._state, self.chooser
        match command:
            case c.ChooseData(key):
                return self._choose(key)
            case c.FilePart(start, total, content, again):
                chooser.add_part(start, total, content)
                if not again:
                    self._open_dialog_for_upload()
            case c.FileSent():
                self._read(command)
            case c.Pick(key, token):
                chooser.pick(key.removeprefix("pick_"), token)
            case c.PressData("too_large" | "unreadable" as reason):
                self._open_dialog_for_upload()
                chooser.refuse(NOT_SENT[reason])
            case c.PressData("edit"):
                chooser.edit(state.real)
                state.apply({"sheet": "data"})
            case c.PressData("use") if chooser.ready and chooser.arrived is None:
                state.apply({"source": state.source.showing(chooser.ready), "sheet": "none"})
                if chooser.sheet is self._draft[0]:
                    self._events["keep"] = self._draft[1]
            case c.PressData("forget"):
                self.forget()
        return []

    def forget(self) -> None:
        """With whatever was made from the file, and any part of one that was on its way."""
        self._state.apply({"source": self._state.source.without_own()})
        self.chooser = Chooser()
        if self._draft[0] is not None:
            forget_axes()
        self._draft = None, ""

    def paint(self, frame: Frame) -> None:
        state = self._state
        frame.inputs["data"] = state.source.key if state.real else state[SCENARIO], ""
        if real := state.real:
            chosen = tokens(real.sheet, real.choice, by_name=real.dataset is not None)
            frame.inputs |= {key: (chosen[key], "") for key in ("predictor", "adjust")}
            others = real.analysis.sample.others
            frame.write(adjusted_for=others.title if others else "nothing")
        if state[DIALOG] == "data":
            frame.inputs |= {f"pick_{k}": (v, "") for k, v in self.chooser.picks().items()}

    def controls(self) -> str:
        """The sidebar for real data. It offers only the columns that can do each job."""
        real = self._state.real
        assert real is not None
        choice = real.choice
        free = [name for name in real.sheet.names if name not in (choice.outcome, choice.trials)]
        usable = {name: column for name in free if not (column := real.sheet.column(name)).problem}
        axes = {name for name, each in usable.items() if each.is_number or len(each.levels) == 2}
        adjusters = (usable.keys() | set(choice.predictors)) - {choice.predictors[0]}
        axes.add(choice.predictors[0])
        return web.render("data", "controls", real, axes, adjusters, real.can_bend)

    def dialog(self) -> str:
        preview = self.chooser.sheet.preview(PREVIEW_ROWS) if self.chooser.sheet else []
        return web.render("data", "dialog", self.chooser, preview, PAGE_LIMITS)

    def _read(self, sent: c.FileSent) -> None:
        chooser, source = self.chooser, self._state.source
        if not chooser.read(sent.pasted):
            return
        assert chooser.sheet is not None
        self._draft = chooser.sheet, sent.id
        if sent.again:
            own = OwnFile(chooser.sheet, chooser.choice or NOTHING_CHOSEN)
            self._state.apply({"source": source._replace(own=own)})
        elif source.own is None:  # the tab has room for one file, and a file in use comes first
            self._events["keep"] = sent.id

    def _choose(self, key: str) -> list[Problem]:
        state = self._state
        if key in state.source.datasets:
            return state.apply({"dataset": key})
        if key != OWN:
            return state.apply({"scenario": key, "dataset": SIMULATED})
        if state.source.own is None or state.apply({"dataset": OWN}):
            self.chooser.edit(None)
            state.apply({"sheet": "data"})
        return []

    def _open_dialog_for_upload(self) -> None:
        real = self._state.real
        if self._state[DIALOG] != "data" or self.chooser.dataset:
            self.chooser.edit(real if real and real.dataset is None else None)
        self._state.apply({"sheet": "data"})
