"""The `logisim` command."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from logisim.errors import DataError
from logisim.hosts.command_line import check_command, fit_command, mark_command, new_command
from logisim.hosts.memory import DEFAULT_MEGABYTES
from logisim.hosts.site import command as site_command

USUAL_PORT = 5006
MAX_SESSIONS = 600


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows cannot hold β otherwise.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (DataError, OSError) as error:
        print(f"logisim: {error}", file=sys.stderr)
        return 2
    return 0


# Each command imports what it needs, so that `logisim fit` never waits for the page.


def _open(args: argparse.Namespace) -> None:
    from logisim.hosts import server

    server.serve(
        server.free_port(USUAL_PORT), MAX_SESSIONS, lessons=args.lessons, open_browser=True
    )


def _serve(args: argparse.Namespace) -> None:
    from logisim.hosts import server

    server.serve(
        port=args.port,
        max_sessions=args.max_sessions,
        address=args.address,
        procs=args.procs,
        prefix=args.prefix,
        origins=args.allow_origin,
        lessons=args.lessons,
        file_memory=args.file_memory,
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logisim",
        description="Learn logistic regression. With no command, opens the simulator in a browser.",
    )
    parser.add_argument("--version", action="version", version=f"logisim {version('logisim')}")
    _add_lessons_option(parser, default=None)
    parser.set_defaults(run=_open)
    commands = parser.add_subparsers(title="commands")

    serve = commands.add_parser("serve", help="serve the simulator without opening a browser")
    serve.set_defaults(run=_serve)
    serve.add_argument(
        "--port", type=_whole_number(0, 65535), default=USUAL_PORT, help="default: %(default)s"
    )
    serve.add_argument(
        "--address", default="127.0.0.1", help="where to listen (default: this machine only)"
    )
    serve.add_argument(
        "--procs", type=_whole_number(1, 256), default=1, help="processes (default: 1)"
    )
    serve.add_argument(
        "--max-sessions",
        type=_whole_number(1, 100_000),
        default=MAX_SESSIONS,
        metavar="N",
        help="open pages that each process holds before it says “full” (default: %(default)s)",
    )
    _add_lessons_option(serve)
    serve.add_argument(
        "--file-memory",
        type=_whole_number(1, 1_000_000),
        default=DEFAULT_MEGABYTES,
        metavar="MB",
        help="what visitors’ files may take in each process (default: %(default)s)",
    )
    serve.add_argument("--prefix", default="", help="serve under this path, such as /stats")
    serve.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="HOST",
        help="a host[:port] that students type to reach the server; may be repeated",
    )

    fit_command.define(commands.add_parser("fit", help="fit a logistic regression to a table"))
    site = commands.add_parser("site", help="write the simulator as a static website")
    site_command.define(site)
    _add_lessons_option(site)
    new_command.define(commands.add_parser("new", help="write a small course to start from"))
    check_command.define(commands.add_parser("check", help="list the faults in a course's folder"))
    mark_command.define(commands.add_parser("mark", help="mark the hand-ins of a homework"))
    return parser


def _add_lessons_option(
    parser: argparse.ArgumentParser, default: str | None = argparse.SUPPRESS
) -> None:
    """A command has no default of its own, which would undo a folder given before its name."""
    about = "a course's folder: your own lessons, homework and data sets"
    parser.add_argument("--lessons", type=Path, metavar="DIR", default=default, help=about)


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}, not {text}")
        return int(text)

    return parse
