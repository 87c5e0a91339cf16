"""Reads a position from a file or standard input, in whatever encoding it was saved."""

from __future__ import annotations

import codecs
import sys

from patience.errors import LayoutError
from patience.games import Game, Position
from patience.rules.layout.text import MAX_LAYOUT_BYTES, TOO_LONG, parse_layout

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKED_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def read_position(game: Game, name: str) -> Position:
    """The position in the file called `name`, or on standard input if that is `-`."""
    try:
        return parse_layout(game, _decoded(_read(name)))
    except OSError as error:
        raise LayoutError(f"Cannot read {name!r}: {error.strerror}.") from error


def _read(name: str) -> bytes:
    if name != "-":
        with open(name, "rb") as file:
            content = file.read(MAX_LAYOUT_BYTES + 1)
    else:
        content = sys.stdin.buffer.read(MAX_LAYOUT_BYTES + 1) if sys.stdin else b""
    if len(content) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    return content


def _decoded(content: bytes) -> str:
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError:
        text = content.decode("cp1252", errors="replace")  # what Windows editors call ANSI
    if "\0" in text:
        raise LayoutError("The layout is not plain text: save it as a UTF-8 text file.")
    return text


def _encoding(content: bytes) -> str:
    for marks, encoding in _MARKED_ENCODINGS:
        if content.startswith(marks):
            return encoding
    # In UTF-16 without a mark, one byte of nearly every pair is zero.
    for high_bytes, encoding in ((content[1::2], "utf-16-le"), (content[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) // 2:
            return encoding
    return "utf-8"
