"""Pyodide, the solver and the libraries: pinned, fetched by the user's own tools, and cached."""

import os
import shutil
import subprocess
import sys
import tarfile
from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha512
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from logisim.errors import DataError
from logisim.hosts.site.folder import digest


class NpmPackage(NamedTuple):
    name: str
    version: str
    sha512: str  # as `npm view NAME dist.integrity` gives it


PYODIDE = NpmPackage(
    "pyodide",
    "314.0.8",
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
HIGHS = NpmPackage(
    "highs",
    "1.15.4",
    "vsC03XHDqWAVrEFUt22h8e4CDDMb+LAFa0bycjPUq2kadRigK5pNLVIlwspKvMxxVtrr4NAucZHP/CAgigxiDQ==",
)
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0"  # of that Pyodide
WHEELS = Path(__file__).with_name("wheels.txt")


def npm_package(package: NpmPackage) -> Path:
    """The folder that holds its files."""
    wanted = f"{package.name}@{package.version}"

    def fetch(scratch: Path) -> Path:
        command = [node_program("npm"), "pack", wanted, "--pack-destination", scratch]
        run(command, f"npm could not fetch {wanted}")
        (archive,) = scratch.glob("*.tgz")
        if b64encode(sha512(archive.read_bytes()).digest()).decode() != package.sha512:
            raise DataError(
                f"The {wanted} that npm fetched has the wrong checksum, so was not used."
            )
        with tarfile.open(archive) as files:
            files.extractall(scratch, filter="data")
        return scratch / "package"

    return cached(f"{package.name}-{package.version}", fetch)


def libraries() -> Path:
    """The folder that holds the wheels, unpacked. The installer checks their hashes."""

    def fetch(scratch: Path) -> Path:
        options = ["--no-deps", "--only-binary", ":all:", "--python-version", PYTHON]
        files = ["--require-hashes", "--requirement", WHEELS, "--target", scratch / "libraries"]
        run([*_installer(), *options, *files], "The libraries for Pyodide could not be fetched")
        return scratch / "libraries"

    return cached(f"libraries-{digest(WHEELS.read_bytes())}", fetch)


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise DataError(
        f"Building a site needs {name}, which is not on the PATH. "
        "It comes with Node.js: https://nodejs.org. Students need nothing but a browser."
    )


def run(command: Sequence[object], failure: str) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise DataError(f"{failure}:\n{done.stderr.strip()[-3000:]}")
    return done.stdout


def _installer() -> list[str]:
    if uv := shutil.which("uv"):
        target = ["--python", sys.executable, "--python-platform", f"wasm32-{PLATFORM}"]
        return [uv, "pip", "install", "--link-mode", "copy", *target]
    install = ["install", "--no-compile", "--platform", f"{PLATFORM}_wasm32"]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", *install]
    if pip := shutil.which("pip") or shutil.which("pip3"):
        return [pip, *install]
    raise DataError("Building a site needs uv or pip, and neither is on the PATH.")


def cached(name: str, make: Callable[[Path], Path]) -> Path:
    """A folder in the user's cache. If it is not there yet, `make` is given a scratch folder."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "logisim"
    folder = cache / name
    if not folder.exists():
        print(f"Preparing {folder}", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        # Renamed once it is whole, so that an interrupted build leaves no half.
        with TemporaryDirectory(dir=cache) as scratch:
            made = make(Path(scratch))
            if not folder.exists():  # another build may have been quicker
                made.rename(folder)
    return folder
