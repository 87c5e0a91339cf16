"""Serves a release from memory, on loopback only."""

import errno
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from patience.errors import PatienceError
from patience.site.files import Files

# Browsers keep saved games by port, so no other is taken unasked.
USUAL_PORT = 8052

# Not `mimetypes`, whose answers depend on the machine.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".xml": "application/xml",
}


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    site: Files


def listen(port: int | None) -> SiteServer:
    """Takes the port, or with None the usual one. Set `site` before serving."""
    if port is None:
        try:
            return listen(USUAL_PORT)
        except PatienceError as error:
            raise PatienceError(
                f"{error} If Patience is running, it is at http://127.0.0.1:{USUAL_PORT}/. "
                "--port takes another port, but browsers keep saved games by port."
            ) from error
    if not 0 <= port <= 65535:
        raise PatienceError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        return SiteServer(("127.0.0.1", port), _Handler)
    except OSError as error:
        reason = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise PatienceError(f"Cannot serve on port {port}: {reason}.") from error


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed in mid-download
            super().handle()

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def _send_headers(self) -> bytes:
        """Returns the body."""
        path, mark, query = self.path.partition("?")
        asked, site = unquote(path).removeprefix("/"), self.server.site
        names = (asked, f"{asked}.html", f"{asked}index.html" if path.endswith("/") else asked)
        name = next((name for name in names if name in site), None)
        if name is None:
            if f"{asked}/index.html" in site:  # its links are relative to the folder
                self.send_response(HTTPStatus.FOUND)
                self.send_header("Location", f"/{quote(asked)}/{mark}{query}")
                self.send_header("Content-Length", "0")
                self.end_headers()
            else:
                self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body = site[name]
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        freshness = "max-age=31536000, immutable" if name.startswith("static/") else "no-cache"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", freshness)
        self.send_header("Access-Control-Allow-Origin", "*")  # for embed.js
        self.end_headers()
        return body

    def log_message(self, format: str, *args: object) -> None:
        """Keeps quiet."""
