"""Columns as the search sees them: made once, shared between positions, each with its cost.

A run is a stretch of face-up cards in suit and in sequence, which moves as one. A column is its
top run and the column below that. A face-down card is a run of its own.
"""

from __future__ import annotations

from patience.rules.cards import ACE, KING, Card, Cards

KEY_BITS = 44

# A position costs the sum of its columns, and the search prefers the cheapest.
_CARD = 56
_RUN_SQUARED = -7
_ON_OTHER_SUIT = 215  # dearer than a break, since it uses up a place that another run needs
_ON_BREAK = 135
_ON_FACE_DOWN = 215
_ON_TABLE = -32
_KING_ON_CARD = 63
_KING_ON_TABLE = 16
_EMPTY = -465

# A column earns more of this bonus the less effort it would take to clear.
_CLEARABLE = -345
_HALVING_EFFORT = 40
_RUN_EFFORT = 7
_KING_EFFORT = 29

_KEY_MASK = (1 << KEY_BITS) - 1
_RUN_CODES = 2053  # a prime above every code, which spreads the slots over a dictionary


def run_code(suit: int, high: int, low: int) -> int:
    return suit << 8 | high << 4 | low


def card_code(card: Card) -> int:
    return run_code(card.suit, card.rank, card.rank)


class Column:
    """Never changed once a `ColumnTable` has filled it in. A new one is the empty column."""

    __slots__ = (
        "below",
        "cost",
        "effort",
        "family",
        "height",
        "high",
        "key",
        "low",
        "on_face_down",
        "run",
        "run_costs",
        "slot",
        "suit",
    )

    below: Column
    key: int  # unique in its table, and well mixed so that keys can be summed
    family: int  # shared by columns that differ only in what lies in sequence on the same card

    def __init__(self) -> None:
        self.suit = self.high = self.low = self.run = self.height = 0
        self.key = self.family = self.slot = self.run_costs = self.effort = 0
        self.on_face_down = False
        self.cost = _EMPTY


EMPTY = Column()


class ColumnTable(dict[int, Column]):
    """`table[column.slot + run]` is the column after that run is put on it."""

    def __init__(self) -> None:
        self._by_serial = [EMPTY]
        self._covering: dict[int, Column] = {}

    def __missing__(self, index: int) -> Column:
        serial, run = divmod(index, _RUN_CODES)
        under = self._by_serial[serial]
        suit, high, low = run >> 8, run >> 4 & 15, run & 15
        if under.low != high + 1 or under.suit != suit:
            column = self._new(under, suit, high, low, on_face_down=False)
        elif under.high == KING and low == ACE:
            column = under.below
        else:
            column = self.ending_at(under, low)
        self[index] = column
        return column

    def column_of(self, cards: Cards, hidden: int) -> Column:
        column = EMPTY
        for height, card in enumerate(cards):
            if 0 < height <= hidden:
                column = self._on_face_down(column, card.suit, card.rank, card.rank)
            else:
                column = self[column.slot + card_code(card)]
        return column

    def after_draw(self, columns: list[Column], stock: list[int]) -> list[Column]:
        return [self[column.slot + stock[place]] for place, column in enumerate(columns)]

    def ending_at(self, column: Column, low: int) -> Column:
        """`column` with its top run lengthened or cut to end at rank `low`."""
        if column.on_face_down:
            return self._on_face_down(column.below, column.suit, column.high, low)
        return self[column.below.slot + run_code(column.suit, column.high, low)]

    def _on_face_down(self, below: Column, suit: int, high: int, low: int) -> Column:
        index = below.slot + run_code(suit, high, low)
        if index not in self._covering:
            self._covering[index] = self._new(below, suit, high, low, on_face_down=True)
        return self._covering[index]

    def _new(self, below: Column, suit: int, high: int, low: int, on_face_down: bool) -> Column:
        column = Column.__new__(Column)
        serial = len(self._by_serial)
        self._by_serial.append(column)
        column.below, column.on_face_down = below, on_face_down
        column.suit, column.high, column.low = suit, high, low
        column.run = run_code(suit, high, low)
        column.height = below.height + high - low + 1
        column.slot = serial * _RUN_CODES
        # Both steps can be undone, so no two serial numbers share a key.
        scattered = serial * 0x9E3779B97F5 & _KEY_MASK
        column.key = scattered ^ scattered >> 21
        column.family = below.key + high
        effort = _KING_EFFORT if high == KING else 0
        if below is EMPTY:
            cost = _KING_ON_TABLE if high == KING else _ON_TABLE
        elif on_face_down:
            cost = _ON_FACE_DOWN + _KING_ON_CARD * (high == KING)
        elif below.low == high + 1:
            cost, effort, column.family = _ON_OTHER_SUIT, _RUN_EFFORT, below.family
        else:
            cost, effort = _ON_BREAK + _KING_ON_CARD * (high == KING), effort + _RUN_EFFORT
        joins = high - low
        column.run_costs = below.run_costs + cost + _CARD * (joins + 1) + _RUN_SQUARED * joins**2
        column.effort = effort = below.effort + effort
        column.cost = column.run_costs + _CLEARABLE * _HALVING_EFFORT // (_HALVING_EFFORT + effort)
        return column
