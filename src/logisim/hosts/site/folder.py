"""Writes a site into a folder, which may hold an older site and files of the owner's."""

import json
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from logisim.errors import DataError

RECORD = "logisim-files.json"  # the digest of each file that the last build wrote


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order given. Only a file that is just as a build left it is replaced or deleted."""
    ours = _written_before(folder)
    in_the_way = [
        str(folder / name)
        for name, content in files.items()
        if name not in ours and (folder / name).exists() and (folder / name).read_bytes() != content
    ]
    if in_the_way:
        raise DataError(
            f"Nothing was written, because this would replace {', '.join(in_the_way)}, which "
            "logisim did not write or which has been changed since. Move it, or use another folder."
        )
    record = {name: digest(content) for name, content in files.items()}
    for name, content in {**files, RECORD: json.dumps(record, indent=1).encode()}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for name in ours - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # it still holds other files
            (folder / name).parent.rmdir()


def _written_before(folder: Path) -> set[str]:
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError:
        return set()
    except TypeError, ValueError:
        raise DataError(f"{folder / RECORD} is damaged. Use an empty folder.") from None
    return {
        name
        for name, written in record.items()
        if (path := folder / name).resolve().is_relative_to(folder.resolve())
        and path.is_file()
        and digest(path.read_bytes()) == written
    }
