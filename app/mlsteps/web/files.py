"""Serves `static/` from memory, compressed once. A hall asks for each file hundreds of times at once."""

import gzip
from functools import cache
from hashlib import blake2b
from mimetypes import guess_type

from starlette.types import ASGIApp, Receive, Scope, Send

from mlsteps.assets import STATIC, stylesheet

_SHEET = "/static/css/all.css"
# Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
_TYPES = {"js": "text/javascript; charset=utf-8", "css": "text/css; charset=utf-8", "woff2": "font/woff2"}


@cache
def _file(path: str, zipped: bool) -> tuple[bytes, bytes, list[tuple[bytes, bytes]]]:
    """Its body, its tag and its headers."""
    body = stylesheet().encode() if path == _SHEET else (STATIC / path.removeprefix("/static/")).read_bytes()
    kind = _TYPES.get(path.rpartition(".")[2]) or guess_type(path)[0] or "application/octet-stream"
    tag = b'W/"%s"' % blake2b(body, digest_size=8).hexdigest().encode()
    headers = [(b"content-type", kind.encode()), (b"etag", tag), (b"vary", b"accept-encoding")]
    if not kind.startswith("text/"):  # a browser asks for the icon again at each change of address
        headers.append((b"cache-control", b"max-age=3600"))
    if zipped and kind.startswith("text/"):
        body = gzip.compress(body, 6)
        headers.append((b"content-encoding", b"gzip"))
    return body, tag, [*headers, (b"content-length", b"%d" % len(body))]


class Files:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        found = (path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file())
        self.paths = {_SHEET, *(f"/static/{path}" for path in found)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") not in self.paths or scope.get("method") not in ("GET", "HEAD"):
            return await self.app(scope, receive, send)
        asked = dict(scope["headers"])
        body, tag, headers = _file(scope["path"], b"gzip" in asked.get(b"accept-encoding", b""))
        fresh = asked.get(b"if-none-match") == tag
        await send(
            {
                "type": "http.response.start",
                "status": 304 if fresh else 200,
                "headers": headers[1:3] if fresh else headers,
            }
        )
        await send({"type": "http.response.body", "body": b"" if fresh else body})
        return None
