"""Sorts every module into a pack, by when the page first imports it.

Nothing is left out. A module that the rehearsal misses is in the spare pack, and is fetched like
any other when it is imported.
"""

import json
import marshal
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from logisim.hosts.site.worker import rehearsal
from logisim.hosts.site.worker.session import PACK_OF_MODULE

# Needed to start: enough of Python to unpack the rest, the libraries, and logisim.
FIRST = PYTHON, LIBRARIES, OURS = "python", "libraries", "logisim"
EXTRAS, SPARE = "extras", "spare"
_NOT_RUN = {".pyi", ".typed", ".h", ".c", ".a", ".pxd", ".pyx", ".mjs", ".ts"}
_NOT_RUN_FOLDERS = {"tests", "f2py", "_examples", "include", "bin", "__pycache__"}


def pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with the size of each file, and then the files. python.js unpacks it."""
    sizes = json.dumps([(path, len(content)) for path, content in files.items()])
    return b"".join([sizes.encode(), b"\n", *files.values()])


def write_packs(to_unpack: set[str]) -> None:
    """`to_unpack` names the modules that are imported before any other pack is unpacked."""
    rehearsal.usual_visit()
    usual = set(sys.modules)
    rehearsal.rare_visit()
    rare = set(sys.modules)

    packs: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    pack_of_module = {}
    for path, content in _all_files():
        is_module = path.suffix in (".py", ".so")
        stem = path.name.partition(".")[0]
        module = ".".join([*path.parent.parts, stem]).removesuffix(".__init__")
        # A package's data go where its top module goes.
        owner = module if is_module else path.parts[0]
        name = PYTHON if owner in to_unpack else _pack_for(owner, usual, rare)
        if is_module and name not in FIRST:
            pack_of_module[module] = name
        if path.suffix == ".py" and name != SPARE:
            path, content = path.with_suffix(".pyc"), _compiled(path, content, name != OURS)
        packs[name][f"/python/{path}"] = content
    packs[OURS][str(PACK_OF_MODULE)] = json.dumps(pack_of_module).encode()
    for name, files in packs.items():
        Path("/packs", name).write_bytes(pack(files))


def _pack_for(module: str, usual: set[str], rare: set[str]) -> str:
    top = module.partition(".")[0]
    if top == "logisim":
        return SPARE if module.startswith("logisim.hosts.") and module not in usual else OURS
    if module in usual:
        return LIBRARIES
    if top == "numpy" or not Path("/libraries", top).exists():  # the two that are mostly unused
        return EXTRAS if module in rare or top == "encodings" else SPARE
    return EXTRAS if top in usual else top if top in rare else SPARE


def _all_files() -> Iterator[tuple[PurePosixPath, bytes]]:
    with ZipFile("/lib/python{}{}.zip".format(*sys.version_info)) as standard:
        for name in sorted(standard.namelist()):
            if not name.endswith("/"):
                yield PurePosixPath(name), standard.read(name)
    for root in (Path("/libraries"), Path("/ours")):
        for folder, folders, names in root.walk():
            folders[:] = sorted(set(folders) - _NOT_RUN_FOLDERS)
            if folder == root:  # leaves out the installer's records, which differ by installer
                folders[:] = [name for name in folders if name.isidentifier()]
                continue
            for file in (folder / name for name in sorted(names)):
                if file.suffix not in _NOT_RUN:
                    yield PurePosixPath(file.relative_to(root)), file.read_bytes()


def _compiled(path: PurePosixPath, source: bytes, without_docstrings: bool) -> bytes:
    optimize = 2 if without_docstrings else 0
    code = compile(source, str(path), "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)  # the header of PEP 552, with no source
