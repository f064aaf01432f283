"""The data sheet: read a visitor's file, and choose columns from it before anything changes.

A file lives in this object's memory only. It is never written to disk, logged or put in a link.
"""

from base64 import b64decode
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from logisim.data.choice import Choice, suggest
from logisim.data.datasets import Dataset
from logisim.data.limits import PAGE_LIMITS
from logisim.data.sheet import Sheet, read_sheet
from logisim.errors import DataError
from logisim.real import Real, open_real
from logisim.source import changed_choice, tokens

PREVIEW_ROWS = 6
# Reading cannot be done in chunks, so it takes turns here and leaves the event loop free.
_READERS = ThreadPoolExecutor(max_workers=1, thread_name_prefix="logisim-reader")


class Importer:
    def __init__(self) -> None:
        self.sheet: Sheet | None = None
        self.dataset: Dataset | None = None
        self.choice: Choice | None = None
        self.ready: Real | None = None  # the draft, if it can be fitted
        self.problem = ""
        self.upload_id = ""  # tells the tab which of its files to keep
        self._reading: tuple[str, Future[Sheet]] | None = None

    @property
    def busy(self) -> bool:
        return self._reading is not None

    def start(self, upload: dict[str, Any]) -> None:
        if self._reading:
            self._reading[1].cancel()
        self._reading = str(upload["id"]), _READERS.submit(_read, upload)

    def finished(self) -> bool:
        """True once, when a file has just been read or refused. A refusal keeps the old draft."""
        if self._reading is None or not self._reading[1].done():
            return False
        (upload_id, reading), self._reading = self._reading, None
        try:
            sheet = reading.result()
        except DataError as refusal:
            self.problem = f"That file was not opened. {refusal}"
        else:
            self.sheet, self.dataset, self.upload_id = sheet, None, upload_id
            self._try(suggest(sheet))
        return True

    def edit(self, real: Real | None) -> None:
        """Start again from what is on show."""
        self.ready, self.problem, self.upload_id = real, "", ""
        self.sheet, self.dataset, self.choice = (
            (real.sheet, real.dataset, real.choice) if real else (None, None, None)
        )

    def pick(self, key: str, token: str) -> None:
        if self.sheet:
            try:
                self._try(changed_choice(self.sheet, self.choice, {key: token}, by_name=False))
            except DataError as refusal:
                self.problem = str(refusal)

    def picks(self) -> dict[str, str]:
        if self.sheet is None:
            return {}
        choice = self.choice or Choice("", ())
        if self.ready and not choice.trials:
            choice = replace(choice, event=self.ready.table.event)
        return tokens(self.sheet, choice, by_name=False)

    def _try(self, choice: Choice | None) -> None:
        assert self.sheet is not None
        self.choice, self.ready, self.problem = choice, None, ""
        if choice is None or not choice.outcome or not choice.predictors[0]:
            self.problem = "Choose the outcome and a predictor."
            return
        try:
            self.ready = open_real(self.sheet, choice, self.dataset)
        except DataError as refusal:
            self.problem = str(refusal)


def _read(upload: dict[str, Any]) -> Sheet:
    content = b64decode(upload["content"])
    return read_sheet(
        content.decode(errors="replace") if upload.get("pasted") else content, PAGE_LIMITS
    )
