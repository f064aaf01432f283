"""A visitor's file on its way here, and what its tab needs in order to bring it back.

On a server, a file lives in memory only. It is never written to disk, logged or put in a link.
"""

import gzip
import json
from base64 import b64decode
from codecs import BOM_UTF8
from dataclasses import asdict
from io import BytesIO
from typing import NamedTuple

from logisim.data.tables.choice import Choice
from logisim.data.tables.limits import PAGE_LIMITS
from logisim.data.tables.reading import Code, Reading
from logisim.data.tables.sheet import WORKBOOKS, Sheet
from logisim.state.tokens import NOTHING_CHOSEN, differences

WHILE_READ, WHILE_HELD = 12, 8  # times a file's size


class File(NamedTuple):
    """As its tab knows it."""

    id: str
    pasted: bool


NO_FILE = File("", pasted=False)


class Parts:
    """A file comes gzipped and in parts, so that no one message holds anybody up."""

    def __init__(self) -> None:
        self.arrived = 0.0  # the share of it
        self._zipped = bytearray()

    def add(self, total: int, content: str) -> None:
        if len(self._zipped) <= 2 * PAGE_LIMITS.file_bytes:
            self._zipped += b64decode(content)
        self.arrived = len(self._zipped) / total

    @property
    def zipped_size(self) -> int:
        return len(self._zipped)

    def memory_needed(self) -> tuple[int, int]:
        """About how many bytes it takes while it is read, and then while it is held and fitted."""
        content = self.content(pasted=False)
        # A workbook is compressed, so its size understates it by up to the limit on unpacking.
        size = len(content) * (4 if content.startswith(WORKBOOKS) else 1)
        return WHILE_READ * size, WHILE_HELD * len(content)

    def content(self, pasted: bool) -> bytes:
        content = gzip.GzipFile(fileobj=BytesIO(self._zipped)).read(PAGE_LIMITS.file_bytes + 1)
        # Pasted cells are known to be UTF-8, and as a string could take four times the room.
        return BOM_UTF8 + content if pasted else content


class Memo(NamedTuple):
    """What the student said of a file. The tab keeps it with its copy, and never in a link."""

    is_draft: bool  # still in the chooser
    reading: Reading
    picks: dict[str, str]


def write_memo(is_draft: bool, sheet: Sheet, choice: Choice) -> str:
    picks = differences(sheet, NOTHING_CHOSEN, choice, by_name=False)
    return json.dumps([is_draft, asdict(sheet.reading), picks])


def read_memo(text: str) -> Memo:
    is_draft, fields, picks = json.loads(text)
    fields["missing"] = [Code(*code) for code in fields["missing"]]
    fields = {key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()}
    return Memo(is_draft, Reading(**fields), picks)
