"""The `logisim` command."""

import argparse
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from itertools import count
from pathlib import Path

from logisim.data.limits import COMMAND_LIMITS
from logisim.errors import DataError

USUAL_PORT = 5006


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a pipe on Windows cannot hold β otherwise
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (DataError, OSError) as error:
        print(f"logisim: {error}", file=sys.stderr)
        return 2
    return 0


# Each command imports what it needs, so that `logisim fit` never waits for Panel.


def _open(args: argparse.Namespace) -> None:
    from logisim import server

    server.serve(port=server.free_port(USUAL_PORT), lessons=args.lessons, open_browser=True)


def _serve(args: argparse.Namespace) -> None:
    from logisim import server

    server.serve(
        port=args.port,
        address=args.address,
        procs=args.procs,
        prefix=args.prefix,
        origins=args.allow_origin,
        lessons=args.lessons,
    )


def _fit(args: argparse.Namespace) -> None:
    with _progress(steps=4) as step:
        step("Reading the file")
        from logisim import report
        from logisim.data.choice import Choice
        from logisim.data.prepare import prepare
        from logisim.data.sheet import read_sheet
        from logisim.regression import fit_logistic

        sheet = read_sheet(_content(args.file), COMMAND_LIMITS)
        step(f"Checking {sheet.rows:,} rows")
        choice = Choice(
            args.outcome, tuple(args.predictor), args.event, args.trials, tuple(args.reference)
        )
        table = prepare(sheet, choice, COMMAND_LIMITS)
        notes = (*sheet.notes, *table.notes)
        del sheet  # a large file's text would otherwise stay in memory beside the fit
        step(f"Fitting {len(table.y):,} rows")
        fit = fit_logistic(table.x, table.y, args.method, names=table.terms)
        step("Working out intervals and scores")
        answer = (report.as_json if args.json else report.as_summary)(table, fit, args.threshold)
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    print(answer)


def _content(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(COMMAND_LIMITS.file_bytes + 1)
    COMMAND_LIMITS.check_size(Path(file).stat().st_size)
    return Path(file).read_bytes()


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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logisim",
        description="Learn logistic regression. With no command, opens the simulator in a browser.",
    )
    parser.add_argument("--version", action="version", version=f"logisim {version('logisim')}")
    own_lessons = "a folder of your own lessons, to offer beside the bundled ones"
    parser.add_argument("--lessons", type=Path, metavar="DIR", help=own_lessons)
    parser.set_defaults(run=_open)
    commands = parser.add_subparsers(title="commands")

    serve = commands.add_parser("serve", help="serve the simulator without opening a browser")
    serve.set_defaults(run=_serve)
    serve.add_argument("--port", type=port, default=USUAL_PORT, help="default: %(default)s")
    serve.add_argument(
        "--address", default="127.0.0.1", help="where to listen (default: this machine only)"
    )
    serve.add_argument("--procs", type=processes, default=1, help="processes (default: 1)")
    serve.add_argument(
        "--lessons", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=own_lessons
    )
    serve.add_argument("--prefix", default="", help="serve under this path, such as /stats")
    serve.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="HOST",
        help="a host[:port] that students type to reach the server; may be repeated",
    )

    fit = commands.add_parser("fit", help="fit a logistic regression to a table")
    fit.set_defaults(run=_fit)
    fit.add_argument(
        "file", metavar="FILE", help="a CSV, TSV or xlsx file, or - for standard input"
    )
    fit.add_argument(
        "--outcome", required=True, metavar="COL", help="the yes/no column, or the successes"
    )
    fit.add_argument(
        "--predictor",
        action="append",
        default=[],
        metavar="COL",
        help="may be repeated (default: every other column)",
    )
    kind = fit.add_mutually_exclusive_group()
    kind.add_argument("--event", metavar="VALUE", help="the outcome that counts as yes")
    kind.add_argument("--trials", metavar="COL", help="the outcome counts successes out of these")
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
    return parser


def chance(text: str) -> float:
    if not 0 <= (value := float(text)) <= 1:
        raise argparse.ArgumentTypeError(f"must be from 0 to 1, not {text}")
    return value


def reference(text: str) -> tuple[str, str]:
    column, _, level = text.partition("=")
    if not column or not level:
        raise argparse.ArgumentTypeError(f"must be COL=LEVEL, not {text}")
    return column, level


def port(text: str) -> int:
    if not 0 <= (value := int(text)) <= 65535:
        raise argparse.ArgumentTypeError(f"must be from 0 to 65535, not {text}")
    return value


def processes(text: str) -> int:
    if not 1 <= (value := int(text)) <= 256:
        raise argparse.ArgumentTypeError(f"must be from 1 to 256, not {text}")
    return value
