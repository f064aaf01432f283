"""What a user can say about a file, where the reader would otherwise go by its looks."""

from dataclasses import dataclass
from typing import NamedTuple

NO_HEADER = 0


class Code(NamedTuple):
    """A value that means missing."""

    text: str
    column: str | None = None  # None for every column


def read_code(text: str) -> Code:
    """From “VALUE”, or from “COLUMN=VALUE” for one column."""
    column, _, value = text.partition("=")
    return Code(value, column) if column and value else Code(text)


@dataclass(frozen=True)
class Reading:
    worksheet: str | None = None
    header: int | None = None  # the line that holds the column names, or `NO_HEADER`
    categories: tuple[str, ...] = ()  # columns whose numbers are only labels
    missing: tuple[Code, ...] = ()
    guess_missing: bool = True  # if not, only `missing` and empty cells are missing
    as_written: tuple[str, ...] = ()  # the same, for these columns alone
    match_case: bool | None = None  # whether “a” and “A” are different categories

    def with_header(self, line: int) -> Reading:
        """The columns get other names, so nothing that was said of them holds."""
        return Reading(self.worksheet, line, match_case=self.match_case)


BY_LOOKS = Reading()
