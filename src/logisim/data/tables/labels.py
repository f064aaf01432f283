"""When two spellings are the same label, and how labels appear in messages."""

import re
import unicodedata
from collections.abc import Sequence

DASHES = {"-", "--", "–", "—"}
MISSING = {
    *("", "?", "na", "n/a", "n.a", "nan", "null", "missing", "<na>", "\\n", *DASHES),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
    *(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz_"),  # Stata and SAS
}
USUAL_MISSING = frozenset({"", ".", "?", "NA", "N/A", "n/a", "#N/A", "NULL", "null"})  # as spelled
YES_AND_NO = {
    *(("1", "0"), ("1", "-1"), ("yes", "no"), ("y", "n"), ("true", "false"), ("t", "f")),
    *(("pass", "fail"), ("passed", "failed"), ("success", "failure")),
    *(("positive", "negative"), ("present", "absent"), ("+", "-")),
    *(("ja", "nein"), ("wahr", "falsch"), ("oui", "non"), ("vrai", "faux")),
    *(("sí", "no"), ("si", "no"), ("verdadero", "falso")),
}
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


def words(name: str) -> list[str]:
    """“PatientID”, “patient_id” and “Patient id” all give “patient” and “id”."""
    return re.findall(r"[^\W_]+|[#%]", key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def evident_yes(first: str, second: str) -> str | None:
    if (key(first), key(second)) in YES_AND_NO:
        return first
    return second if (key(second), key(first)) in YES_AND_NO else None


def natural_order(label: str) -> list[str]:
    """Puts “group 2” before “group 10”."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", key(label))]


def quoted(cell: Cell) -> str:
    text = tidy(cell)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listing(labels: Sequence[str], most: int = 6) -> str:
    return ", ".join(map(quoted, labels[:most])) + (", …" if len(labels) > most else "")


def on_lines(lines: Sequence[int]) -> str:
    first = ", ".join(map(str, lines[:3])) + (", …" if len(lines) > 3 else "")
    return f"lines {first}" if len(lines) > 1 else f"line {first}"
