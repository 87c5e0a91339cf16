"""An owner's logo."""

from __future__ import annotations

import struct
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from patience.errors import PatienceError
from patience.site.files import read_at_most

_LARGEST = 1_000_000  # bytes, which every visitor downloads
_SMALLEST_APP_ICON = 144  # browsers will not install a site with less


class Logo(NamedTuple):
    content: bytes
    suffix: str
    type: str
    app_sizes: str | None = None  # as a manifest has them, if it will do as the app's icon

    @property
    def name(self) -> str:
        return f"assets/logo.{self.suffix}"


def read_logo(path: Path) -> Logo:
    """Known by its content, whatever the file is called."""
    content = read_at_most(path, _LARGEST)
    if content.startswith(b"\x89PNG\r\n\x1a\n") and b"IEND" in content[24:]:
        width, height = struct.unpack_from(">II", content, 16)
        sizes = f"{width}x{height}" if width == height >= _SMALLEST_APP_ICON else None
        return Logo(content, "png", "image/png", sizes)
    if content.startswith(b"\xff\xd8\xff"):
        return Logo(content, "jpg", "image/jpeg")
    if content.startswith(b"RIFF") and content[8:12] == b"WEBP":
        return Logo(content, "webp", "image/webp")
    try:
        tag = ElementTree.fromstring(content).tag
    except (ElementTree.ParseError, ValueError, LookupError):
        tag = ""
    if tag == "svg":
        raise PatienceError(f'browsers show {path} only with xmlns="http://www.w3.org/2000/svg".')
    if tag != "{http://www.w3.org/2000/svg}svg":
        raise PatienceError(f"{path} is not a whole SVG, PNG, JPEG or WebP picture.")
    return Logo(content, "svg", "image/svg+xml", "any")
