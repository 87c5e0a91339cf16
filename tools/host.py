"""A plain file host on loopback, which can be made to behave like a worse or a better one."""

from __future__ import annotations

import gzip
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO


class Host(ThreadingHTTPServer):
    """Serves a folder for the length of a `with` block."""

    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.headers: dict[str, str] = {}  # added to every answer
        self.types: dict[str, str] = {}  # by suffix
        self.compress = False
        self.tells_length = True
        self.refuses: Callable[[str], bool] = lambda path: False  # answered with 404
        self.cuts_short: Callable[[str], bool] = lambda path: False  # half is sent
        self.delays: Callable[[str], bool] = lambda path: False  # until `resume` is set
        self.resume = threading.Event()
        self.delayed: list[str] = []
        self.lock = threading.Lock()  # for changing those three together
        self.down = False  # connections are dropped unanswered
        self.sent: list[tuple[str, int]] = []  # each body's path and size

    def compress_ahead(self) -> None:
        """Turns gzip on, and does the work now so that no answer waits for it."""
        self.compress = True
        for path in self.folder.rglob("*"):
            if path.is_file():
                _gzipped(path.read_bytes())

    def __enter__(self) -> Host:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *details: object) -> None:
        self.resume.set()
        self.shutdown()
        self.server_close()


@cache
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, 6)


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def __init__(self, request: Any, address: Any, server: Host) -> None:
        super().__init__(request, address, server, directory=str(server.folder))

    def handle(self) -> None:
        with suppress(ConnectionError):  # the browser moved on
            if not self.server.down:
                super().handle()

    def guess_type(self, path: Any) -> str:
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def send_head(self) -> BinaryIO | None:
        if self.server.down:
            return None
        with self.server.lock:
            resume = self.server.resume if self.server.delays(self.path) else None
            if resume:
                self.server.delayed.append(self.path)
        if resume:
            resume.wait()
        if self.server.refuses(self.path):
            self.send_error(404)
            return None
        return super().send_head()

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length" and (self.server.compress or not self.server.tells_length):
            return  # the end of the connection marks the end of the body
        super().send_header(keyword, value)
        if keyword == "Last-Modified" and self.server.compress:
            super().send_header("Content-Encoding", "gzip")

    def end_headers(self) -> None:
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        body = _gzipped(source.read()) if self.server.compress else source.read()
        if self.server.cuts_short(self.path):
            body = body[: len(body) // 2]
        self.server.sent.append((self.path, len(body)))
        outputfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Keeps quiet."""
