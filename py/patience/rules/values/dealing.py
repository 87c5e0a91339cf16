"""How a shuffled deck is laid on the table."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum


class Order(Enum):
    ACROSS = "across"  # row after row from the left, passing over the columns that are full
    FACE_DOWN_FIRST = "face-down-first"  # and every column gets its last card in the last row
    FACE_DOWN_FIRST_FROM_RIGHT = "face-down-first-from-right"


@dataclass(frozen=True)
class Dealing:
    """The columns or places come first, then cells, the reserve, a first card home, the stock."""

    cards: tuple[int, ...]  # for each column or place
    face_down: tuple[int, ...]
    order: Order = Order.ACROSS
    cells: tuple[int, ...] = ()  # those that are dealt a card, counted from 1
    sends_home: bool = False  # a card that can go home as it is dealt does, and is not replaced

    def turns(self) -> list[int]:
        """The column that each card is dealt to."""
        columns = list(range(len(self.cards)))
        if self.order is Order.ACROSS:
            return [n for row in range(max(self.cards)) for n in columns if self.cards[n] > row]
        if self.order is Order.FACE_DOWN_FIRST_FROM_RIGHT:
            columns.reverse()
        down, rows = self.face_down, range(max(self.cards))
        return [n for row in rows for n in columns if down[n] > row] + [
            n for row in reversed(rows) for n in columns if self.cards[n] - down[n] > row
        ]


@dataclass(frozen=True)
class Reserve:
    """Cards that may be played, where nothing may be put."""

    cards: int = 0
    spread: bool = False  # all face up and free, in place of a pile that shows only its top card
