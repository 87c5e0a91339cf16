"""Places: single cards in overlapping rows, in place of columns."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress, count

from patience.rules.position import Position, replaced


class Places:
    """Rows from the top, each card given by how many half widths it lies from the left.

    A card is covered by those of the next row that overlap it.
    """

    def __init__(self, *rows: Iterable[int]) -> None:
        self.rows = tuple(map(tuple, rows))
        self.sizes = tuple(map(len, self.rows))
        self.spots = tuple((x, y) for y, row in enumerate(self.rows) for x in row)
        self.covers = tuple(
            tuple(
                index
                for index, (other_x, other_y) in enumerate(self.spots)
                if other_y == y + 1 and abs(other_x - x) == 1
            )
            for x, y in self.spots
        )

    def is_covered(self, position: Position, index: int) -> bool:
        return any(map(position.columns.__getitem__, self.covers[index]))

    def turned_up(self, position: Position) -> Position:
        """A face-down card turns up once nothing covers it."""
        for index in compress(count(), position.hidden):
            if not self.is_covered(position, index):
                position = position._replace(hidden=replaced(position.hidden, index, 0))
        return position
