"""`logisim new`: a small course that works, to start from."""

import argparse
import shlex
import shutil
from pathlib import Path

from logisim.errors import DataError

EXAMPLE = Path(__file__).with_name("example_course")


def define(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_new)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def _new(args: argparse.Namespace) -> None:
    folder, files = args.folder, sorted(EXAMPLE.iterdir())
    if folder.exists() and any(folder.glob("[!.]*")):
        raise DataError(
            f"{folder} is not empty. Name a new folder, so that nothing is overwritten."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path in files:
        shutil.copyfile(path, folder / path.name)
    name = shlex.quote(str(folder))
    print(f"Wrote {', '.join(path.name for path in files)} in {folder}.")
    print(f"See it with:   logisim --lessons {name}\nCheck it with: logisim check {name}")
