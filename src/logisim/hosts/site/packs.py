"""Python, the libraries, logisim and the course, as the packs that the worker downloads."""

import gzip
import json
import lzma
import shutil
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import markupsafe

import logisim
from logisim.hosts.site import downloads
from logisim.hosts.site.downloads import HIGHS, PYODIDE, npm_package
from logisim.hosts.site.worker.packing import FIRST, pack

HERE = Path(__file__).parent


class Packs(NamedTuple):
    first: dict[str, bytes]  # needed to start. As gzip, which the browser unpacks as it arrives
    later: dict[str, bytes]  # fetched on demand. As xz, which is smaller and which Python unpacks


def make_packs(course_files: Mapping[str, bytes]) -> Packs:
    raw = _python_packs() | {
        "wasm": (npm_package(PYODIDE) / "pyodide.asm.wasm").read_bytes(),
        "course": pack({f"/course/{name}": content for name, content in course_files.items()}),
        "solver": pack({"/highs.wasm": (npm_package(HIGHS) / "build/highs.wasm").read_bytes()}),
    }
    first = {name: raw.pop(name) for name in ("wasm", *FIRST, "course")}
    with ThreadPoolExecutor() as pool:
        zipped = pool.map(gzip.compress, first.values())
        squeezed = pool.map(lzma.compress, raw.values())
        return Packs(dict(zip(first, zipped, strict=True)), dict(zip(raw, squeezed, strict=True)))


def _python_packs() -> dict[str, bytes]:
    """Only Pyodide's own Python can compile for it, and tell which modules the page imports."""
    node, pyodide = downloads.node_program("node"), npm_package(PYODIDE)
    with TemporaryDirectory() as scratch:
        ours, packs = Path(scratch, "ours"), Path(scratch, "packs")
        packs.mkdir()
        # MarkupSafe has no wheel for Pyodide, and works without its compiled part.
        for package in (logisim, markupsafe):
            source = Path(package.__path__[0])
            shutil.copytree(source, ours / source.name, ignore=_not_for_the_worker)
        folders = {"ours": ours, "packs": packs, "libraries": downloads.libraries()}
        mounts = json.dumps({f"/{name}": str(folder) for name, folder in folders.items()})
        command: list[str | Path] = [node, HERE / "worker/packing.mjs", pyodide, mounts]
        downloads.run(command, "Node.js could not prepare the site’s Python")
        return {path.name: path.read_bytes() for path in sorted(packs.iterdir())}


def _not_for_the_worker(folder: str, names: list[str]) -> list[str]:
    if Path(folder) == HERE.parent:
        return [name for name in names if name not in ("__init__.py", HERE.name)]
    if Path(folder) == HERE:
        return [name for name in names if name not in ("__init__.py", "worker")]
    return [name for name in names if name.startswith(("__pycache__", "_speedups", "."))]
