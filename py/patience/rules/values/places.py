"""Places: single cards in overlapping rows, in place of columns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count

from patience.rules.position import Position, replaced


@dataclass(frozen=True, init=False)
class Places:
    """Rows from the top, each card given by how many half widths it lies from the left.

    A card is covered by those of the next row that overlap it.
    """

    rows: tuple[tuple[int, ...], ...]

    def __init__(self, *rows: Iterable[int]) -> None:
        object.__setattr__(self, "rows", tuple(map(tuple, rows)))

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.rows))

    @cached_property
    def spots(self) -> tuple[tuple[int, int], ...]:
        return tuple((x, y) for y, row in enumerate(self.rows) for x in row)

    @cached_property
    def covers(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(
                n for n, spot in enumerate(self.spots) if spot in ((x - 1, y + 1), (x + 1, y + 1))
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
