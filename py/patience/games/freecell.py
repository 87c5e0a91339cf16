"""FreeCell."""

from __future__ import annotations

from patience.games.alternating import AlternatingColours
from patience.rules.game import dealt_across
from patience.rules.position import Position
from patience.rules.shuffle import shuffled_deck


class FreeCell(AlternatingColours):
    id = family = "freecell"
    title = "FreeCell"
    summary = "Four spare cells and nothing hidden. Plan ahead."
    how_to = "Build down in alternating colours. A cell holds one card. Send suits home from aces."
    column_count = 8
    cell_count = 4

    def deal(self, number: int) -> Position:
        return Position(dealt_across(shuffled_deck(number), 8), hidden=(0,) * 8, cells=(None,) * 4)

    def longest_move(self, position: Position, to_space: bool) -> int:
        other_spaces = position.columns.count(()) - to_space
        return (position.cells.count(None) + 1) << other_spaces
