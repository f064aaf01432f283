"""Every file of a site. All but three are named after their content, so versions cannot mix."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from logisim.hosts.site.downloads import HIGHS, PYODIDE, npm_package
from logisim.hosts.site.folder import digest
from logisim.hosts.site.notices import licence_notices
from logisim.hosts.site.packs import make_packs
from logisim.hosts.site.previews import previews
from logisim.hosts.site.worker.packing import SPARE
from logisim.hosts.web_page import render, web_page
from logisim.ui.course import public_files, read_course

HERE = Path(__file__).parent


def site_files(lessons: Path | None) -> dict[str, bytes]:
    """By path. Each comes after those that it names, so a site in use is whole at every moment."""
    read_course(lessons)  # names any fault, before the slow work
    course_files = public_files(lessons) if lessons else {}
    packs = make_packs(course_files)
    files: dict[str, bytes] = {}

    def add(name: str, content: bytes) -> str:
        path = f"static/{digest(content)}-{name}"
        files[path] = content
        return path

    scripts = _worker_scripts()
    worker_folder = f"static/{digest(b''.join(scripts.values()))}"
    files |= {f"{worker_folder}/{name}": content for name, content in scripts.items()}
    # Not ".gz": some servers would tell the browser to unpack that, and others would not.
    config = {
        "worker": f"{worker_folder}/worker.js",
        "first": {name: add(f"{name}.bin", content) for name, content in packs.first.items()},
        "later": {name: add(f"{name}.bin", content) for name, content in packs.later.items()},
        "bytes": sum(map(len, packs.first.values())),
    }
    offline = {path for path, content in files.items() if content is not packs.later[SPARE]}

    # The page and its previews get to see no more of the course than the worker does.
    with TemporaryDirectory() as public:
        for name, content in course_files.items():
            Path(public, name).parent.mkdir(parents=True, exist_ok=True)
            Path(public, name).write_bytes(content)
        course = read_course(Path(public) if course_files else None, public=True)
        config["previews"] = {
            query: add("preview.json", content) for query, content in previews(course).items()
        }
        starting = render("site/page/starting.html", config=config)
        page = web_page(course, HERE / "page/site.js", starting, host="site")
    page_files = {f"{page.folder}/{name}": content for name, content in page.files.items()}
    files |= page_files

    version = digest(page.html.encode())
    kept = {path: _integrity(files[path]) for path in sorted(offline | page_files.keys())}
    site = f"const SITE = {json.dumps({'version': version, 'files': kept}, indent=1)};\n"
    return files | {
        "licences.txt": licence_notices().encode("utf-8-sig"),  # servers seldom name the encoding
        "index.html": f"{page.html}\n<!-- {version}; see licences.txt -->\n".encode(),
        "offline.js": site.encode() + (HERE / "worker/offline.js").read_bytes(),
    }


def _worker_scripts() -> dict[str, bytes]:
    """All as ".js", because many servers do not know that ".mjs" is JavaScript."""
    pyodide = npm_package(PYODIDE)
    paths = [
        HERE / "worker/worker.js",
        HERE / "worker/python.js",
        pyodide / "pyodide.mjs",
        pyodide / "pyodide.asm.mjs",
        npm_package(HIGHS) / "build/highs.mjs",
    ]
    return {f"{path.stem}.js": path.read_bytes() for path in paths}


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"
