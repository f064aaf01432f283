"""How much data is accepted. The page shares its server; the command has a computer to itself."""

from dataclasses import dataclass

from logisim.errors import DataError

MB = 2**20


@dataclass(frozen=True)
class Limits:
    file_bytes: int
    unpacked_bytes: int  # of a workbook, which is a zip archive
    text_bytes: int  # in a workbook's cells, which may all show one long text that is stored once
    rows: int
    individuals: int  # that counts add up to
    columns: int
    cells: int  # rows × columns, empty cells included
    levels: int  # of one categorical column
    terms: int
    model_cells: int  # rows × terms
    model_work: int  # rows × terms², which is what a fit's time grows with

    @property
    def too_large(self) -> str:
        return f"The file is larger than the limit of {self.file_bytes / MB:,g} MB."

    def check_size(self, size: int) -> None:
        if size > self.file_bytes:
            raise DataError(self.too_large)

    def check_shape(self, rows: int, columns: int) -> None:
        if columns > self.columns:
            raise DataError(f"The table has {columns:,} columns; the limit is {self.columns:,}.")
        if rows > self.rows:
            raise DataError(f"The table has more than the limit of {self.rows:,} rows.")
        if rows * columns > self.cells:
            raise DataError(f"The table has more than the limit of {self.cells:,} cells.")

    def check_model(self, rows: int, terms: int) -> None:
        advice = "Choose fewer predictors, or ones with fewer categories."
        if terms > self.terms:
            raise DataError(
                f"The predictors make {terms:,} terms; the limit is {self.terms:,}. {advice}"
            )
        if rows * terms**2 > self.model_work:
            raise DataError(f"{rows:,} rows by {terms:,} terms would take too long here. {advice}")
        if rows * terms > self.model_cells:
            raise DataError(
                f"{rows:,} rows by {terms:,} terms is more than the limit of "
                f"{self.model_cells:,} values. {advice}"
            )


PAGE_LIMITS = Limits(
    file_bytes=10 * MB,
    unpacked_bytes=100 * MB,
    text_bytes=25 * MB,
    rows=200_000,
    individuals=999_999_999,
    columns=200,
    cells=10_000_000,
    levels=50,
    terms=200,
    model_cells=4_000_000,
    model_work=250_000_000,
)
COMMAND_LIMITS = Limits(
    file_bytes=2000 * MB,
    unpacked_bytes=2000 * MB,
    text_bytes=500 * MB,
    rows=50_000_000,
    individuals=10**12,
    columns=5_000,
    cells=500_000_000,
    levels=500,
    terms=2_000,
    model_cells=500_000_000,
    model_work=10**12,
)
