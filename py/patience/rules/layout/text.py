"""Positions as layout text: the format that pysol-cards prints and Freecell Solver reads."""

from __future__ import annotations

from patience.errors import LayoutError
from patience.rules.game import Game
from patience.rules.layout.arranging import arranged_position
from patience.rules.layout.reader import read_text
from patience.rules.layout.solvitaire import json_in, json_position
from patience.rules.layout.writer import write_layout
from patience.rules.position import Position
from patience.words import say

MAX_LAYOUT_BYTES = 64 * 1024
TOO_LONG = say("The layout is over 64 KB, far more than any position needs.")


def parse_layout(game: Game, text: str) -> Position:
    """The position that `text` describes. Raises LayoutError, naming the fault and its line."""
    if len(text) > MAX_LAYOUT_BYTES or len(text.encode(errors="replace")) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    if json_text := json_in(text):
        return json_position(game, json_text)
    return arranged_position(game, read_text(text))


def format_layout(game: Game, position: Position) -> str:
    """Text that `parse_layout` reads back as the same position."""
    game.check(position)
    return write_layout(*position, has_stock=game.has_stock)
