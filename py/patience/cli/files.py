"""Reads a game, a position or moves from a file or standard input."""

from __future__ import annotations

import os
import sys

from patience.errors import LayoutError, PatienceError
from patience.games import GAMES, SiteGame, get_game
from patience.games.files import read_levels
from patience.rules.game import Game
from patience.rules.layout.text import MAX_LAYOUT_BYTES, TOO_LONG, read_layout
from patience.rules.position import Position
from patience.text_files import decoded

_MOST_MOVE_BYTES = 1024 * 1024


def read_game(name: str) -> SiteGame:
    """The game with that id, or else the one in that file."""
    is_path = name.lower().endswith(".toml") or os.sep in name or os.path.isfile(name)
    return read_levels(name)[0] if is_path and name.lower() not in GAMES else get_game(name.lower())


def read_position(game: Game, name: str) -> Position:
    """The position in the file called `name`, or on standard input if that is `-`."""
    content = _read(name, MAX_LAYOUT_BYTES + 1)
    if len(content) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    text = decoded(content)
    if "\0" in text:
        raise LayoutError("The layout is not plain text: save it as a UTF-8 text file.")
    position, guess = read_layout(game, text)
    if guess:
        print("patience:", guess.english, file=sys.stderr)
    return position


def read_piped_moves() -> str:
    content = _read("-", _MOST_MOVE_BYTES + 1)
    if len(content) > _MOST_MOVE_BYTES:
        raise PatienceError("The moves are over 1 MB, far more than any game needs.")
    return decoded(content)


def _read(name: str, size: int) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(size) if sys.stdin else b""
        with open(name, "rb") as file:
            return file.read(size)
    except OSError as error:
        raise LayoutError(f"Cannot read {name!r}: {error.strerror}.") from error
