"""`logisim fit`: its options, and the steps from a file to a printed answer."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from logisim.data.tables.limits import COMMAND_LIMITS
from logisim.errors import DataError

TERMS_FOR_THREADS = 100  # with fewer, the sums are so small that threads only wait for each other


def define(fit: argparse.ArgumentParser) -> None:
    fit.set_defaults(run=_fit)
    fit.add_argument(
        "file", metavar="FILE", help="a CSV, TSV or xlsx file, or - for standard input"
    )
    fit.add_argument(
        "--outcome",
        required=True,
        type=label,
        metavar="COL",
        help="the yes/no column, or the successes",
    )
    fit.add_argument(
        "--predictor",
        action="append",
        default=[],
        type=label,
        metavar="COL",
        help="may be repeated (default: every other column)",
    )
    kind = fit.add_mutually_exclusive_group()
    kind.add_argument("--event", type=label, metavar="VALUE", help="the outcome that counts as yes")
    kind.add_argument(
        "--trials", type=label, metavar="COL", help="the outcome counts successes out of these"
    )
    fit.add_argument(
        "--reference",
        type=reference,
        action="append",
        default=[],
        metavar="COL=LEVEL",
        help="the category that the others are compared with; may be repeated",
    )
    fit.add_argument(
        "--method",
        choices=["ml", "firth"],
        default="ml",
        help="maximum likelihood (the default), or Firth's estimate, which is always finite",
    )
    fit.add_argument(
        "--threshold",
        type=chance,
        default=0.5,
        metavar="T",
        help="predict yes at or above this chance (default: 0.5)",
    )
    fit.add_argument("--json", action="store_true", help="print one JSON object")


def label(text: str) -> str:
    """In an ASCII locale, Python hands over an accent as undecoded bytes."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def chance(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError(f"must be from 0 to 1, not {text}")
    return value


def reference(text: str) -> tuple[str, str]:
    column, _, level = label(text).partition("=")
    if not column or not level:
        raise argparse.ArgumentTypeError(f"must be COL=LEVEL, not {text}")
    return column, level


def _fit(args: argparse.Namespace) -> None:
    with _progress(steps=4) as step:
        step("Reading the file")
        from threadpoolctl import threadpool_limits

        from logisim.data.tables.choice import Choice
        from logisim.data.tables.prepare import prepare
        from logisim.data.tables.sheet import read_sheet
        from logisim.hosts.command_line import report
        from logisim.stats.regression import fit_logistic

        sheet = read_sheet(_content(args.file), COMMAND_LIMITS)
        step(f"Checking {sheet.rows:,} rows")
        choice = Choice(
            args.outcome, tuple(args.predictor), args.event, args.trials, tuple(args.reference)
        )
        table = prepare(sheet, choice, COMMAND_LIMITS)
        notes = (*sheet.notes, *table.notes)
        del sheet  # a large file's text would otherwise stay in memory beside the fit
        step(f"Fitting {len(table.y):,} rows")
        with threadpool_limits(1 if len(table.terms) < TERMS_FOR_THREADS else None):
            fit = fit_logistic(table.x, table.y, args.method, names=table.terms)
            step("Working out intervals and scores")
            write = report.as_json if args.json else report.as_summary
            answer = write(table, fit, args.threshold)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    print(answer)


def _content(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(COMMAND_LIMITS.file_bytes + 1)
    try:
        COMMAND_LIMITS.check_size(Path(file).stat().st_size)
        return Path(file).read_bytes()
    except OSError as error:
        raise DataError(f"The file “{file}” cannot be read: {error.strerror}.") from None


@contextmanager
def _progress(steps: int) -> Iterator[Callable[[str], None]]:
    """One line on a terminal, rewritten at each step and wiped at the end."""
    numbers = count(1)

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<50}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda doing: show(f"[{next(numbers)}/{steps}] {doing}…")
    finally:
        show("")
