"""`logisim site`: its options, and what it prints."""

import argparse
import shlex
from pathlib import Path

from logisim.errors import DataError


def define(site: argparse.ArgumentParser) -> None:
    site.set_defaults(run=_site)
    site.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the site")


def _site(args: argparse.Namespace) -> None:
    from logisim.hosts.site.build import site_files
    from logisim.hosts.site.folder import write_site

    folder: Path = args.folder
    if args.lessons and args.lessons.resolve().is_relative_to(folder.resolve()):
        raise DataError(
            f"{args.lessons} would be published with {folder}, answers and all. "
            "Write the site to a folder that does not hold your lessons."
        )
    write_site(folder, site_files(args.lessons))
    print(f"Wrote the site to {folder}. Copy that folder to any web server, or try it here with")
    print(f"    python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")
