"""A file's cells before they are interpreted, held in about as little memory as the file took."""

import marshal
import math
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from logisim.data.tables.labels import USUAL_MISSING, Cell
from logisim.data.tables.numerals import Mark
from logisim.stats.logistic import Floats

BLOCK_ROWS = 2000


class Row(NamedTuple):
    line: int
    cells: Sequence[Cell]

    @property
    def filled(self) -> dict[int, Cell]:
        return {place: cell for place, cell in enumerate(self.cells) if is_filled(cell)}


def is_filled(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(cell.strip())


class Cells(ABC):
    """One column of them."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def between(self, start: int, stop: int) -> list[Cell]: ...

    @abstractmethod
    def first(self, rows: int) -> Cells: ...

    @abstractmethod
    def with_marks(self, most: int) -> list[str]:
        """The first cells that hold a point or a comma."""

    @abstractmethod
    def plain_numbers(self, mark: Mark) -> Floats | None:
        """None unless each cell is a bare number or one of `USUAL_MISSING`."""

    def tolist(self) -> list[Cell]:
        return self.between(0, len(self))


def pack(cells: list[Cell]) -> bytes:
    """As a Python string, a cell of three characters would take fifty bytes."""
    return zlib.compress(marshal.dumps(cells), level=1)


class PackedCells(Cells):
    def __init__(self, blocks: list[bytes], rows: int) -> None:
        """Each block is `BLOCK_ROWS` cells from `pack`; the last may be shorter."""
        self._blocks, self._rows = blocks, rows

    def __len__(self) -> int:
        return self._rows

    def between(self, start: int, stop: int) -> list[Cell]:
        stop = min(stop, self._rows)
        skipped, offset = divmod(start, BLOCK_ROWS)
        cells: list[Cell] = []
        for block in self._blocks[skipped : math.ceil(stop / BLOCK_ROWS)]:
            cells += marshal.loads(zlib.decompress(block))
        return cells[offset : offset + stop - start]

    def first(self, rows: int) -> Cells:
        return PackedCells(self._blocks, rows)

    def with_marks(self, most: int) -> list[str]:
        texts = (cell for cell in self.tolist() if isinstance(cell, str) and cell != ".")
        return list(islice((text for text in texts if "." in text or "," in text), most))

    def plain_numbers(self, mark: Mark) -> Floats | None:
        def number(cell: Cell) -> float:
            if isinstance(cell, float):
                return cell
            if cell in USUAL_MISSING:
                return math.nan
            if "_" in cell or other_mark in cell:  # Python reads 1_2 as 12
                raise ValueError(cell)
            return float(cell.replace(",", "."))

        other_mark = "," if mark == "." else "."
        try:
            return np.fromiter(map(number, self.tolist()), np.float64)
        except ValueError:
            return None
