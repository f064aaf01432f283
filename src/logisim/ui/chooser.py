"""The data dialog: read a visitor's file, and choose columns from it before anything changes.

A file lives in this object's memory only. It is never written to disk, logged or put in a link.
"""

import gzip
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

from logisim.data.datasets import Dataset
from logisim.data.tables.choice import Choice, suggest
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.sheet import Sheet, read_sheet
from logisim.errors import DataError
from logisim.results.real_data import RealData, open_real_data
from logisim.state.tokens import NOTHING_CHOSEN, changed_choice, tokens


class Chooser:
    def __init__(self) -> None:
        self.sheet: Sheet | None = None
        self.dataset: Dataset | None = None
        self.choice: Choice | None = None
        self.ready: RealData | None = None  # the draft, if it can be fitted
        self.problem = ""
        self.arrived: float | None = None  # the share of a file, while it is on its way
        self._zipped = bytearray()

    def add_part(self, start: int, total: int, content: str) -> None:
        """A file comes gzipped and in parts, so that no one message holds anybody up."""
        if start == 0:
            self._zipped.clear()
        if len(self._zipped) <= 2 * PAGE_LIMITS.file_bytes:
            self._zipped += b64decode(content)
        self.arrived = len(self._zipped) / total

    def read(self, pasted: bool) -> bool:
        """Whether the parts made a table. A refusal keeps the old draft."""
        zipped, self._zipped, self.arrived = BytesIO(self._zipped), bytearray(), None
        content = gzip.GzipFile(fileobj=zipped).read(PAGE_LIMITS.file_bytes + 1)
        try:
            sheet = read_sheet(content.decode(errors="replace") if pasted else content, PAGE_LIMITS)
        except DataError as refusal:
            self.refuse(str(refusal))
            return False
        self.sheet, self.dataset = sheet, None
        self._try(suggest(sheet))
        return True

    def refuse(self, reason: str) -> None:
        self.problem = f"That file was not opened. {reason}"

    def edit(self, real: RealData | None) -> None:
        """Start again from what is on show."""
        self.ready, self.problem = real, ""
        self.sheet, self.dataset, self.choice = (
            (real.sheet, real.dataset, real.choice) if real else (None, None, None)
        )

    def pick(self, key: str, token: str) -> None:
        if self.sheet:
            try:
                self._try(
                    changed_choice(
                        self.sheet, self.choice or NOTHING_CHOSEN, {key: token}, by_name=False
                    )
                )
            except DataError as refusal:
                self.problem = str(refusal)

    def picks(self) -> dict[str, str]:
        if self.sheet is None:
            return {}
        choice = self.choice or Choice("", ())
        if self.ready and not choice.counts_yeses and not choice.events:
            choice = replace(choice, event=self.ready.table.event)
        return tokens(self.sheet, choice, by_name=False)

    def _try(self, choice: Choice | None) -> None:
        assert self.sheet is not None
        self.choice, self.ready, self.problem = choice, None, ""
        if choice is None or not choice.outcome or not choice.predictors[0]:
            self.problem = "Choose the outcome and a predictor."
            return
        try:
            self.ready = open_real_data(self.sheet, choice, self.dataset)
        except DataError as refusal:
            self.problem = str(refusal)
