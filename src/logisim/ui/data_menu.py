"""The commands that choose data: the Data menu, an upload, and the buttons of the data dialog."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from logisim.data.tables.choice import Level
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.reading import BY_LOOKS
from logisim.results.real_data import RealData, rare_levels
from logisim.state.problems import Problem
from logisim.state.settings import DIALOG, SCENARIO
from logisim.state.source import OWN, SIMULATED, OwnFile
from logisim.state.state import State
from logisim.state.tokens import token, tokens
from logisim.ui import commands as c
from logisim.ui import web
from logisim.ui.charts.axes import forget_axes
from logisim.ui.chooser import Chooser
from logisim.ui.frame import Frame, Message
from logisim.ui.uploads import File, Parts, read_memo, write_memo

PREVIEW_ROWS = 6
# Why a file did not arrive.
NOT_SENT = {
    "too_large": PAGE_LIMITS.too_large,
    "unreadable": "The browser could not read it. It may be a folder, or in use, or have moved.",
    "cut_off": "It was cut off on its way, by a restart or a reload. Choose it again.",
}
NO_ROOM = (
    "The server’s memory for files is in use by others. Try again in a few minutes, or choose a "
    "smaller file."
)

HasRoom = Callable[[int], bool]  # whether this page may take so many bytes for files, in all


class DataMenu:
    def __init__(self, state: State, events: Message, has_room: HasRoom) -> None:
        self.chooser = Chooser()
        self._state, self._events = state, events
        self._parts: Parts | None = None  # of a file that is on its way
        self._has_room = has_room
        self._memory: dict[File, int] = {}

    @property
    def memory(self) -> int:
        """About how many bytes the visitor's files take now."""
        held = {self.chooser.file_in_use, self.chooser.file, self.chooser.unread_file}
        arriving = self._parts.zipped_size if self._parts else 0
        return arriving + sum(self._memory.get(file, 0) for file in held)

    @property
    def holds_file(self) -> bool:
        return bool(self._state.source.own or self.chooser.holds_file)

    def obey(self, command: c.DataCommand) -> list[Problem]:
        state, chooser = self._state, self.chooser
        match command:
            case c.ChooseData(key):
                return self._choose(key)
            case c.FilePart(start, total, content, again):
                if start == 0:
                    self._parts = Parts()
                    if not again:
                        self._open_dialog_for_upload()
                if self._parts:
                    self._parts.add(total, content)
                    if not self._has_room(self.memory):
                        self._refuse_for_room()
            case c.FileSent():
                self._receive(command)
            case c.Pick(key, value) if key.startswith("pick_"):
                chooser.pick(key.removeprefix("pick_"), value)
            case c.Pick(key, value):
                return self._pick_in_sidebar(key, value)
            case c.PressData("too_large" | "unreadable" | "cut_off" as reason):
                self._parts = None
                self._open_dialog_for_upload()
                chooser.refuse(NOT_SENT[reason])
            case c.PressData("edit" | "settings" as button):
                chooser.edit(state.real)
                chooser.shows_settings = button == "settings"
                state.apply({"sheet": "data"})
            case c.PressData("use") if chooser.ready and self._parts is None:
                state.apply({"source": state.source.showing(chooser.ready), "sheet": "none"})
                if not chooser.dataset:
                    chooser.file_in_use = chooser.file
                chooser.edit(state.real)
            case c.PressData("cancel") if state[DIALOG] != "data":
                self._parts = None
                chooser.edit(state.real)
            case c.PressData("forget"):
                self.forget()
        return []

    def forget(self) -> None:
        """With whatever was made from the file, and any part of one that was on its way."""
        if self.holds_file:
            forget_axes()
        self._state.apply({"source": self._state.source.without_own()})
        self.chooser, self._parts = Chooser(), None

    def paint(self, frame: Frame) -> None:
        state = self._state
        frame.inputs["data"] = state.source.key if state.real else state[SCENARIO], ""
        frame.inputs["kept"] = self._kept(), ""
        if real := state.real:
            chosen = tokens(real.sheet, real.choice, by_name=real.dataset is not None)
            frame.inputs |= {key: (chosen[key], "") for key in ("predictor", "adjust")}
            others = real.analysis.sample.others
            frame.write(adjusted_for=others.title if others and others.title else "nothing")
        if state.source.own and state.source.key != OWN:
            frame.html["data_controls"] += web.render("data", "held")
        if state[DIALOG] == "data":
            frame.inputs |= {f"pick_{k}": (v, v) for k, v in self.chooser.picks().items()}

    def controls(self) -> str:
        """The sidebar for real data. It offers only the columns that can be predictors."""
        real = self._state.real
        assert real is not None
        sheet, choice = real.sheet, real.choice
        offered = {
            name: token(name, sheet.names, by_name=real.dataset is not None)
            for name in sheet.names
            if name in choice.predictors
            or not (name in choice.responses or sheet.column(name).problem)
        }
        # The rarest alone, to keep the sidebar short. A predictor has to keep two categories.
        sizes = {predictor.name: len(predictor.levels) for predictor in real.table.predictors}
        rare = [
            (sentence, _without(real, (*choice.without, level)) if sizes[level[0]] > 2 else None)
            for sentence, level in rare_levels(real).items()
        ][:1]
        left_out = choice.only(choice.predictors).without
        return web.render("data", "controls", real, offered, rare, left_out)

    def dialog(self) -> str:
        preview = self.chooser.sheet.preview(PREVIEW_ROWS) if self.chooser.sheet else []
        arrived = self._parts.arrived if self._parts else None
        return web.render(
            "chooser", "dialog", self.chooser, preview, arrived, self.holds_file, PAGE_LIMITS
        )

    def _kept(self) -> str:
        """All that the tab should keep for a reload, as the fields of a `FileSent`."""
        chooser, kept = self.chooser, {}
        if own := self._state.source.own:
            kept["own"] = chooser.file_in_use._asdict() | {"memo": write_memo(False, *own)}
        if chooser.sheet and self._state[DIALOG] == "data":
            memo = write_memo(True, chooser.sheet, chooser.choice)
            kept["draft"] = chooser.file._asdict() | {"memo": memo}
        return json.dumps(kept)

    def _receive(self, sent: c.FileSent) -> None:
        """Without parts, it is a draft of the data that are here already."""
        chooser, parts, self._parts = self.chooser, self._parts, None
        file, memo = File(sent.id, sent.pasted), read_memo(sent.memo) if sent.memo else None
        if parts:
            while_read, self._memory[file] = parts.memory_needed()
            if not self._has_room(self.memory + while_read):
                self._refuse_for_room()
                return
            content = partial(parts.content, sent.pasted)
            chooser.open(file, content, memo.reading if memo else BY_LOOKS)
        if memo is None or chooser.file != file or chooser.sheet is None:
            return
        chooser.resume(memo.reading, memo.picks)
        if not memo.is_draft:
            own = OwnFile(chooser.sheet, chooser.choice)
            self._state.apply({"source": self._state.source._replace(own=own)})
            chooser.file_in_use = file
            chooser.edit(self._state.real)

    def _refuse_for_room(self) -> None:
        self._parts = None
        self._open_dialog_for_upload()
        self.chooser.refuse(NO_ROOM)

    def _pick_in_sidebar(self, key: str, value: str) -> list[Problem]:
        """If the reader has a question about the new column, the chooser opens to ask it."""
        state, chooser = self._state, self.chooser
        problems = state.apply({key: value})
        if problems and state.source.key == OWN:
            chooser.edit(state.real)
            chooser.pick(key, value)
            if chooser.answers:
                return state.apply({"sheet": "data"})
        chooser.edit(state.real)  # or it would keep the last fit alive
        return problems

    def _choose(self, key: str) -> list[Problem]:
        state = self._state
        if key in state.source.datasets:
            return state.apply({"dataset": key})
        if key != OWN:
            return state.apply({"scenario": key, "dataset": SIMULATED})
        is_shown = state.source.key == OWN
        if is_shown or state.source.own is None or state.apply({"dataset": OWN}):
            self.chooser.edit(state.real if is_shown else None)
            state.apply({"sheet": "data"})
        return []

    def _open_dialog_for_upload(self) -> None:
        real = self._state.real
        if self._state[DIALOG] != "data" or self.chooser.dataset:
            self.chooser.edit(real if real and real.dataset is None else None)
        self._state.apply({"sheet": "data"})


def _without(real: RealData, levels: tuple[Level, ...]) -> str:
    choice = replace(real.choice, without=levels)
    return tokens(real.sheet, choice, by_name=real.dataset is not None)["without"]
