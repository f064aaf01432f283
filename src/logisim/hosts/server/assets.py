"""Scripts, styles and fonts, compressed once and not for each visitor."""

import gzip
import mimetypes
from functools import cache
from pathlib import Path

from bokeh.settings import settings
from tornado.web import HTTPError, RequestHandler

from logisim.hosts.panel import internals as panel_internals

# No folder's name starts with a dot, so no path leads out of the published ones.
PATTERN = r"/static/(js|extensions/\w+)/((?:\w(?:[\w.@^-]|%5E)*/)*\w[\w.-]*\.(?:js|css|woff2))"
A_YEAR = 365 * 24 * 3600


class Asset(RequestHandler):
    def get(self, root: str, name: str) -> None:
        folder = _folder(root)
        if folder is None or not (path := folder / name).is_file():
            raise HTTPError(404)
        self.set_header("Content-Type", mimetypes.guess_type(name)[0] or "font/woff2")
        # Each address that the page asks for has a version in it.
        self.set_header("Cache-Control", f"public, max-age={A_YEAR}, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_zipped(path))
        else:
            self.write(path.read_bytes())

    def compute_etag(self) -> None:
        """Nothing here changes, and Tornado's would hash the whole file for each visitor."""


def compress_the_large_ones() -> None:
    """Before the first visitor, who would otherwise wait for it."""
    for root, names in (("js", "bokeh*.min.js"), ("extensions/panel", "panel.min.js")):
        folder = _folder(root)
        for path in folder.glob(names) if folder else ():
            if "mathjax" not in path.name:
                _zipped(path)


def _folder(root: str) -> Path | None:
    if root == "js":
        return settings.bokehjs_path() / "js"
    return panel_internals.published_folder(root.removeprefix("extensions/"))


@cache
def _zipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)
