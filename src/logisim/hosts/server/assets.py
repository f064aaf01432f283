"""The page and its files, compressed once and not for each visitor."""

import gzip
import mimetypes
from typing import NamedTuple, Self

from tornado.web import HTTPError, RequestHandler

from logisim.hosts.conversation import Shared

FOR_GOOD = f"public, max-age={365 * 24 * 3600}, immutable"


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    zipped: bytes

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_file_type(name)[0]
        return cls(f"{kind}; charset=utf-8", content, gzip.compress(content, compresslevel=6))


class AssetHandler(RequestHandler):
    def send(self, asset: Asset, caching: str) -> None:
        self.set_header("Content-Type", asset.content_type)
        self.set_header("Cache-Control", caching)
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(asset.zipped)
        else:
            self.write(asset.plain)

    def compute_etag(self) -> None:
        """Nothing here changes, and Tornado's would hash the whole file for each visitor."""


class FileHandler(AssetHandler):
    def initialize(self, files: dict[str, Asset], shared: Shared) -> None:
        self._files, self._shared = files, shared

    async def get(self, name: str) -> None:
        await self._shared.newcomers_turn()
        if name not in self._files:
            raise HTTPError(404)
        self.send(self._files[name], FOR_GOOD)  # its address has a version in it
