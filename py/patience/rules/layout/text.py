"""Positions as layout text: the format that pysol-cards prints and Freecell Solver reads."""

from __future__ import annotations

from patience.errors import LayoutError
from patience.rules.cards import Card
from patience.rules.game import Game
from patience.rules.layout.arranging import arranged_position
from patience.rules.layout.parts import Entry, Pile, Text
from patience.rules.layout.places import placed_position
from patience.rules.layout.reader import read_text
from patience.rules.layout.solvitaire import json_in, json_position
from patience.rules.position import Position, write_layout
from patience.words import say

MAX_LAYOUT_BYTES = 64 * 1024
TOO_LONG = say("The layout is over 64 KB, far more than any position needs.")


def parse_layout(game: Game, text: str) -> Position:
    """The position that `text` describes. Raises LayoutError, naming the fault and its line."""
    if len(text) > MAX_LAYOUT_BYTES or len(text.encode(errors="replace")) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    if game.places:
        return placed_position(game, game.places, read_text(text))
    if json_text := json_in(text):
        return json_position(game, json_text)
    return arranged_position(game, _with_waste(game, read_text(text)))


def format_layout(game: Game, position: Position) -> str:
    """Text that `parse_layout` reads back as the same position."""
    game.check(position)
    rows = game.places.sizes if game.places else ()
    if not game.foundations:  # they count the cards removed, which go without saying
        position = position._replace(foundations=(0, 0, 0, 0))
    return write_layout(position, has_stock=game.has_stock, has_base=game.has_base, rows=rows)


def _with_waste(game: Game, text: Text) -> Text:
    """Other programs call the pile that takes the next rank a foundation."""
    layout = text.layout
    if not game.home.onto_waste or layout.waste.entries or not layout.foundations:
        return text
    wheres = dict(layout.wheres)
    where = wheres["waste"] = wheres.pop("foundations")
    entries = tuple(Entry(Card(rank, suit), where) for suit, rank in layout.foundations if rank)
    waste = Pile(where, entries)
    return text._replace(layout=layout._replace(wheres=wheres, waste=waste, foundations=()))
