"""`logisim fit`: its options, and the steps from a file to a printed answer."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from logisim.data.tables.limits import COMMAND_LIMITS
from logisim.data.tables.question import Question
from logisim.data.tables.reading import NO_HEADER, Reading, read_code
from logisim.errors import DataError
from logisim.hosts.command_line.remedies import NONE, with_options

# With fewer, sharing a matrix product among threads costs more than it saves.
TERMS_FOR_THREADS = 100


def define(fit: argparse.ArgumentParser) -> None:
    fit.set_defaults(run=_fit)
    fit.add_argument(
        "file", metavar="FILE", help="a text table or a workbook, or - for standard input"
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
        help="may be repeated (default: every other column but identifiers)",
    )
    for option, metavar, meaning in (
        ("--event", "VALUE", "an outcome that counts as yes"),
        ("--against", "VALUE", "an outcome that counts as no, if there are more than two"),
        ("--category", "COL", "a column whose numbers are categories"),
        ("--interaction", "A:B", "the product of two of the predictors"),
        ("--missing", "[COL=]VALUE", "a code for missing, or none if only an empty cell is"),
    ):
        fit.add_argument(
            option,
            action="append",
            default=[],
            type=label,
            metavar=metavar,
            help=f"{meaning}; may be repeated",
        )
    counts = fit.add_mutually_exclusive_group()
    for option, meaning in (
        ("--trials", "the outcome counts yeses out of these"),
        ("--failures", "the outcome counts yeses, and this column noes"),
        ("--count", "each row stands for this many individuals; none if no column says so"),
    ):
        counts.add_argument(option, type=label, metavar="COL", help=meaning)
    fit.add_argument(
        "--header", type=header, metavar="LINE", help="the line of column names, or none"
    )
    fit.add_argument("--worksheet", type=label, metavar="NAME", help="of a workbook")
    fit.add_argument(
        "--case", choices=["match", "ignore"], help="whether letter case tells categories apart"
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


def header(text: str) -> int:
    if text.lower() == NONE:
        return NO_HEADER
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a line number or none, not {text}")
    return int(text)


def reference(text: str) -> tuple[str, str]:
    column, _, level = label(text).partition("=")
    if not column or not level:
        raise argparse.ArgumentTypeError(f"must be COL=LEVEL, not {text}")
    return column, level


def _reading(args: argparse.Namespace) -> Reading:
    return Reading(
        worksheet=args.worksheet,
        header=args.header,
        categories=tuple(args.category),
        # “none” is the keyword only in small letters, so that “None” can be named as a code.
        missing=tuple(read_code(text) for text in args.missing if text != NONE),
        guess_missing=NONE not in args.missing,
        match_case=None if args.case is None else args.case == "match",
    )


def _fit(args: argparse.Namespace) -> None:
    if (args.event or args.against) and (args.trials or args.failures):
        raise DataError("An outcome that counts yeses takes neither --event nor --against.")
    try:
        _fit_and_print(args)
    except Question as question:
        raise DataError(with_options(question)) from None


def _fit_and_print(args: argparse.Namespace) -> None:
    with _progress(steps=4) as step:
        step("Reading the file")
        from threadpoolctl import threadpool_limits

        from logisim.data.tables.choice import NO_COUNT, Choice
        from logisim.data.tables.prepare import prepare
        from logisim.data.tables.sheet import read_sheet
        from logisim.hosts.command_line import report
        from logisim.hosts.command_line.interactions import with_interactions
        from logisim.results.summary import fit_table

        sheet = read_sheet(_content(args.file), COMMAND_LIMITS, _reading(args))
        step(f"Checking {sheet.rows:,} rows")
        choice = Choice(
            args.outcome,
            tuple(args.predictor),
            event=args.event[0] if args.event else None,
            more_events=tuple(args.event[1:]),
            against=tuple(args.against),
            trials=args.trials,
            failures=args.failures,
            count=NO_COUNT if args.count == NONE else args.count,
            references=tuple(args.reference),
        )
        table = prepare(sheet, choice, COMMAND_LIMITS)
        notes = (*sheet.notes, *table.notes)
        del sheet  # a large file's text would otherwise stay in memory beside the fit
        model = with_interactions(table, args.interaction, COMMAND_LIMITS)
        step(f"Fitting {len(table.y):,} rows")
        with threadpool_limits(1 if len(model.names) < TERMS_FOR_THREADS else None):
            fit, summary = fit_table(table, model, args.method)
            step("Working out intervals and scores")
            write = report.as_json if args.json else report.as_summary
            answer = write(table, fit, summary, args.threshold)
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
