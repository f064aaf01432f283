"""When two spellings are the same label, and how labels appear in messages."""

import re
import unicodedata
from collections.abc import Sequence

DASHES = {"-", "--", "–", "—"}
MISSING = {
    *("", "?", "na", "n/a", "n.a", "nan", "null", "missing", "<na>", "\\n", *DASHES),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
}
USUAL_MISSING = frozenset({"", ".", "?", "NA", "N/A", "n/a", "#N/A", "NULL", "null"})  # as spelled
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")

Cell = str | float  # a workbook stores its numbers as numbers


def tidy(cell: Cell) -> str:
    """As it was spelled, on one line, without stray spaces or anything invisible."""
    if isinstance(cell, float):
        return repr(cell + 0.0).removesuffix(".0")
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", cell)).split())


def key(cell: Cell) -> str:
    """Equal for “North”, “ north” and “NORTH.”."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().removesuffix(".")


def natural_order(label: str) -> list[str]:
    """Puts “group 2” before “group 10”."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", key(label))]


def quoted(cell: Cell) -> str:
    text = tidy(cell)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listing(labels: Sequence[str], most: int = 6) -> str:
    return ", ".join(map(quoted, labels[:most])) + ", …" * (len(labels) > most)
