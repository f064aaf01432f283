"""Python, the libraries, logisim and the course, as the packs that the worker downloads."""

import gzip
import json
import lzma
import re
from collections.abc import Iterator, Mapping
from compression import zstd
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import markupsafe

import logisim
from logisim.hosts.site import downloads
from logisim.hosts.site.downloads import HIGHS, PYODIDE, npm_package
from logisim.hosts.site.folder import digest
from logisim.hosts.site.worker.packing import FIRST, PYTHON, pack
from logisim.ui.course import public_bytes

HERE = Path(__file__).parent
WASM, COURSE = "wasm", "course"
_NOT_FOR_THE_WORKER = re.compile(
    r"__pycache__|_speedups|/fonts/|\.js$|/hosts/(?!site/[^/]+$|site/worker/)\w+/"
)


class Packs(NamedTuple):
    first: dict[str, bytes]  # needed to start
    later: dict[str, bytes]  # fetched on demand


def make_packs(course_files: Mapping[str, bytes]) -> Packs:
    """All but the course's are cached, so a site is rebuilt quickly after a lesson has changed."""
    sources = dict(_sources())
    folder = downloads.cached(
        f"packs-{digest(pack(sources))}", lambda scratch: _write_packs(sources, scratch)
    )
    later = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    first = {name: later.pop(name) for name in (WASM, *FIRST)}
    course = pack({f"/course/{name}": content for name, content in course_files.items()})
    return Packs(first | {COURSE: _compressed(COURSE, course)}, later)


def _sources() -> Iterator[tuple[str, bytes]]:
    # MarkupSafe has no wheel for Pyodide, and works without its compiled part.
    for package in (logisim, markupsafe):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            name = path.relative_to(root.parent).as_posix()
            if path.is_file() and not _NOT_FOR_THE_WORKER.search(name):
                yield name, public_bytes(path)


def _write_packs(sources: Mapping[str, bytes], scratch: Path) -> Path:
    """Only Pyodide's own Python can compile for it, and tell which modules the page imports."""
    node, pyodide = downloads.node_program("node"), npm_package(PYODIDE)
    ours, packs = scratch / "ours", scratch / "packs"
    for name, content in sources.items():
        (ours / name).parent.mkdir(parents=True, exist_ok=True)
        (ours / name).write_bytes(content)
    packs.mkdir()
    mounts = {"/ours": str(ours), "/packs": str(packs), "/libraries": str(downloads.libraries())}
    command = [node, HERE / "worker/packing.mjs", pyodide, json.dumps(mounts)]
    downloads.run(command, "Node.js could not prepare the site’s Python")

    raw = {path.name: path.read_bytes() for path in packs.iterdir()}
    raw[WASM] = (pyodide / "pyodide.asm.wasm").read_bytes()
    raw["solver"] = pack({"/highs.wasm": (npm_package(HIGHS) / "build/highs.wasm").read_bytes()})
    with ThreadPoolExecutor() as pool:
        for name, content in zip(raw, pool.map(_compressed, raw, raw.values()), strict=True):
            (packs / name).write_bytes(content)
    return packs


def _compressed(name: str, content: bytes) -> bytes:
    """Every browser unpacks gzip. Python unpacks the smaller Zstandard, and xz, which is smaller
    still but too slow for the start."""
    if name in (WASM, PYTHON):
        return gzip.compress(content, compresslevel=9, mtime=0)
    if name in (*FIRST, COURSE):
        return zstd.compress(content, level=19)
    return lzma.compress(content)
