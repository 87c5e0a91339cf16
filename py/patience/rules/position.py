"""Where every card lies at one moment of any game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeVar

from patience.rules.cards import KING, SUITS, Card, Cards
from patience.rules.layout.writer import write_layout
from patience.rules.notation import CELLS, COLUMNS, FOUNDATIONS, PILE_INDEX, PLACES, STOCK, WASTE

_T = TypeVar("_T")

_TABLEAU = {pile: PILE_INDEX[pile] for pile in (*COLUMNS, *PLACES)}
# One-suit Spider stacks eight whole runs on one foundation.
_HOME_CARDS = tuple(tuple(Card(rank, suit) for rank in range(1, KING + 1)) * 8 for suit in SUITS)


class Position(NamedTuple):
    """Immutable and hashable. Parts that a game does not have stay empty.

    A game of places keeps each as a column of one card or none.
    """

    columns: tuple[Cards, ...]  # buried card first
    hidden: tuple[int, ...]  # how many cards of each column lie face down
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # cards home in each suit, C D H S
    cells: tuple[Card | None, ...] = ()
    stock: Cards = ()  # next card drawn first
    waste: Cards = ()  # playable card last
    pass_number: int = 1

    def __str__(self) -> str:
        return write_layout(*self, has_stock=bool(self.stock or self.waste))

    def cards_at(self, pile: str) -> Cards:
        """The cards of a pile, top card last."""
        if pile in _TABLEAU:
            return self.columns[_TABLEAU[pile]]
        if pile == WASTE:
            return self.waste
        if pile == STOCK:
            return self.stock[::-1]
        index = PILE_INDEX[pile]
        if pile in FOUNDATIONS:
            return _HOME_CARDS[index][: self.foundations[index]]
        card = self.cells[index]
        return (card,) if card else ()

    def hidden_at(self, pile: str) -> int:
        """How many cards of a pile lie face down. `Game.hidden_at` knows of an open stock too."""
        if pile == STOCK:
            return len(self.stock)
        return self.hidden[_TABLEAU[pile]] if pile in _TABLEAU else 0

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    def cards_in_play(self) -> Iterator[Card]:
        return chain(*self.columns, filter(None, self.cells), self.stock, self.waste)

    def shifted(self, source: str, target: str | None, size: int = 1) -> Position:
        """With a pile's top cards on another, or home if that is None. Nothing is checked."""
        columns, hidden, foundations, cells, stock, waste, pass_number = self
        cards = self.cards_at(source)
        moved = cards[-size:]
        if source in _TABLEAU:
            index = _TABLEAU[source]
            columns = replaced(columns, index, cards[:-size])
            if hidden[index] == len(cards) - size > 0:
                hidden = replaced(hidden, index, hidden[index] - 1)
        elif source == WASTE:
            waste = waste[:-1]
        elif source == STOCK:
            stock = stock[1:]
        elif source in CELLS:
            cells = replaced(cells, PILE_INDEX[source], None)
        else:
            foundations = replaced(foundations, PILE_INDEX[source], len(cards) - 1)
        if target is None:
            suit = moved[0].suit
            foundations = replaced(foundations, suit, foundations[suit] + size)
        elif target in _TABLEAU:
            index = _TABLEAU[target]
            columns = replaced(columns, index, columns[index] + moved)
        elif target == WASTE:
            waste += moved
        else:
            cells = replaced(cells, PILE_INDEX[target], moved[0])
        return type(self)(columns, hidden, foundations, cells, stock, waste, pass_number)


class PlacedPosition(Position):
    """A position of a game of places, which knows the sizes of its rows."""

    __slots__ = ()
    rows: tuple[int, ...] = ()

    def __str__(self) -> str:
        return write_layout(*self, has_stock=bool(self.stock or self.waste), rows=self.rows)

    def __reduce__(self) -> tuple[object, ...]:
        return in_rows, (self.rows, Position(*self))


def in_rows(rows: tuple[int, ...], position: Position) -> Position:
    return _kind_with(rows)(*position)


@cache
def _kind_with(rows: tuple[int, ...]) -> type[Position]:
    return type("Position", (PlacedPosition,), {"__slots__": (), "rows": rows})


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def dealt_across(cards: list[Card], column_count: int) -> tuple[Cards, ...]:
    """Columns made by dealing `cards` left to right, row after row."""
    return tuple(tuple(cards[column::column_count]) for column in range(column_count))
