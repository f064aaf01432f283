"""The simulator as a web page of its own: its HTML, and the files that this asks for."""

from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import jinja2

from logisim.ui import layout, web
from logisim.ui.course import Course

HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([HERE, HERE.parent]), autoescape=True
)


class WebPage(NamedTuple):
    html: str
    folder: str  # of the files, beside the page. Its name changes when they do.
    files: Mapping[str, bytes]


def web_page(course: Course, entry: Path, extra: str = "", host: str = "server") -> WebPage:
    """`entry` is the host's script, which calls `startPage`; `extra` is HTML of the host's own.

    The root element carries `host` as its `data-host`, for styles that differ by host.
    """
    scripts = {path.name: path.read_text(encoding="utf-8") for path in [*HERE.glob("*.js"), entry]}
    scripts |= web.scripts()
    texts = scripts | {"page.css": web.styles() + web.font_faces()}
    files = {name: text.encode() for name, text in sorted(texts.items())}
    # Found without importing Bokeh, which is slow and which only the browser needs.
    bokeh = distribution("bokeh").locate_file("bokeh/server/static/js/bokeh.min.js")
    files["bokeh.min.js"] = bokeh.read_bytes()
    folder = f"static/{crc32(b''.join(files.values())):x}"
    values = {"folder": folder, "entry": entry.name, "modules": sorted(scripts), "extra": extra}
    shell, title = layout.shell(course), page_title(course)
    return WebPage(
        render("page.html", shell=shell, title=title, host=host, **values), folder, files
    )


def page_title(course: Course) -> str:
    return f"{course.title} · logisim"


def render(template: str, **values: Any) -> str:
    """A file in this folder, or a path from `hosts/`."""
    return _TEMPLATES.get_template(template).render(**values)
