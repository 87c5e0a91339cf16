"""Reads a position or moves from a file or standard input, in whatever encoding it was saved."""

from __future__ import annotations

import codecs
import sys

from patience.errors import LayoutError, PatienceError
from patience.games import Game, Position
from patience.rules.layout.text import MAX_LAYOUT_BYTES, TOO_LONG, parse_layout

_MOST_MOVE_BYTES = 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKED_ENCODINGS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def read_position(game: Game, name: str) -> Position:
    """The position in the file called `name`, or on standard input if that is `-`."""
    content = _read(name, MAX_LAYOUT_BYTES + 1)
    if len(content) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    text = _decoded(content)
    if "\0" in text:
        raise LayoutError("The layout is not plain text: save it as a UTF-8 text file.")
    return parse_layout(game, text)


def read_piped_moves() -> str:
    content = _read("-", _MOST_MOVE_BYTES + 1)
    if len(content) > _MOST_MOVE_BYTES:
        raise PatienceError("The moves are over 1 MB, far more than any game needs.")
    return _decoded(content).removeprefix("\ufeff")


def _read(name: str, size: int) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(size) if sys.stdin else b""
        with open(name, "rb") as file:
            return file.read(size)
    except OSError as error:
        raise LayoutError(f"Cannot read {name!r}: {error.strerror}.") from error


def _decoded(content: bytes) -> str:
    try:
        return content.decode(_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")  # what Windows editors call ANSI


def _encoding(content: bytes) -> str:
    for marks, encoding in _MARKED_ENCODINGS:
        if content.startswith(marks):
            return encoding
    # In UTF-16 without a mark, one byte of nearly every pair is zero.
    for high_bytes, encoding in ((content[1::2], "utf-16-le"), (content[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) // 2:
            return encoding
    return "utf-8"
