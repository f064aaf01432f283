"""`logisim mark`: from hand-ins to a CSV for the gradebook."""

import argparse
import sys
from pathlib import Path

from logisim.errors import DataError


def define(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_mark)
    parser.add_argument(
        "homework", type=Path, metavar="HOMEWORK.md", help="its file, or a ready homework's key"
    )
    parser.add_argument(
        "hand_ins",
        type=Path,
        nargs="+",
        metavar="HAND_IN",
        help="a file, folder, zip or form's CSV",
    )
    parser.add_argument(
        "--roster", type=Path, metavar="FILE", help="the class list, to match names against"
    )
    parser.add_argument(
        "--feedback",
        type=Path,
        metavar="DIR",
        help="write each student's feedback and summary.html into this folder",
    )


def _mark(args: argparse.Namespace) -> None:
    from logisim.ui.course import read_homework
    from logisim.ui.lessons.library import key_of
    from logisim.ui.marking.collecting import collect
    from logisim.ui.marking.feedback import feedback_files
    from logisim.ui.marking.gradebook import as_csv, mark_class
    from logisim.ui.marking.key import Key
    from logisim.ui.marking.roster import read_roster
    from logisim.ui.marking.summary import summary_page

    homework, datasets = read_homework(args.homework)
    roster = read_roster(args.roster) if args.roster else None
    if not (hand_ins := list(collect(args.hand_ins))):
        raise DataError(f"There are no files in {', '.join(map(str, args.hand_ins))}.")
    rows = mark_class(Key(homework, datasets), key_of(args.homework), hand_ins, roster)
    if args.feedback:
        summary = {"summary.html": summary_page(homework, rows, datasets)}
        args.feedback.mkdir(parents=True, exist_ok=True)
        for name, text in (feedback_files(homework, rows) | summary).items():
            (args.feedback / name).write_text(text, encoding="utf-8")
    sys.stdout.write(as_csv(homework, rows))
    counts = {
        "Marked": sum(bool(row.solutions) for row in rows),
        "Could not be marked": sum(bool(row.hand_in and not row.solutions) for row in rows),
        "Missing": sum(row.hand_in is None for row in rows),
    }
    print(*(f"{what}: {count}." for what, count in counts.items() if count), file=sys.stderr)
