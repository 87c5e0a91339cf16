"""Columns, made once and shared between positions, with their costs and the moves between them.

A run is a stretch of face-up cards in suit and in sequence, which moves as one. A column is its
top run and the column below that. A face-down card is a run of its own.
"""

from __future__ import annotations

from patience.rules.cards import ACE, KING, Card, Cards
from patience.rules.notation import COLUMNS, Move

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


# Source and target as indexes, the cards moved, and what the two columns become.
Change = tuple[int, int, int, Column, Column]


def as_move(change: Change) -> Move:
    return Move(COLUMNS[change[0]], COLUMNS[change[1]], change[2])


def changed(columns: list[Column], change: Change) -> list[Column]:
    source, target, _, rest, stacked = change
    columns = columns.copy()
    columns[source], columns[target] = rest, stacked
    return columns


def likely_moves(table: ColumnTable, columns: list[Column]) -> list[Change]:
    """Whole runs, to a card or the first space, and parts of runs that make a longer run."""
    ending_in: list[tuple[int, ...]] = [()] * 15
    for index, column in enumerate(columns):
        ending_in[column.low] += (index,)
    space = ending_in[EMPTY.low][:1]
    changes = []
    for source, column in enumerate(columns):
        if column is EMPTY:
            continue
        high, low, rest = column.high, column.low, column.below
        targets = ending_in[high + 1]
        for target in targets if rest is EMPTY else targets + space:
            stacked = table[columns[target].slot + column.run]
            changes.append((source, target, high - low + 1, rest, stacked))
        if low < high:
            for target, other in enumerate(columns):
                if low < other.low <= high < other.high and other.suit == column.suit:
                    changes.append(_split(table, columns, source, target, other.low - 1))
    return changes


def filling_moves(table: ColumnTable, columns: list[Column]) -> list[Change]:
    """The likely moves, and runs split into a space if there are too few to allow a draw."""
    changes = likely_moves(table, columns)
    if EMPTY in columns and sum(map(run_count, columns)) < len(columns):
        space = columns.index(EMPTY)
        for source, column in enumerate(columns):
            ranks = range(column.low, column.high)
            changes += [_split(table, columns, source, space, rank) for rank in ranks]
    return changes


def all_moves(table: ColumnTable, columns: list[Column]) -> list[Change]:
    """Every legal move."""
    return [
        _split(table, columns, source, target, rank)
        for source, column in enumerate(columns)
        if column is not EMPTY
        for target, other in enumerate(columns)
        if target != source
        for rank in (range(column.low, column.high + 1) if other is EMPTY else (other.low - 1,))
        if column.low <= rank <= column.high
    ]


def _split(
    table: ColumnTable, columns: list[Column], source: int, target: int, rank: int
) -> Change:
    """Moves the part of the source's top run that starts at `rank`."""
    column = columns[source]
    rest = column.below if rank == column.high else table.ending_at(column, rank + 1)
    stacked = table[columns[target].slot + run_code(column.suit, rank, column.low)]
    return source, target, rank - column.low + 1, rest, stacked


def run_count(column: Column) -> int:
    count = 0
    while column is not EMPTY:
        count, column = count + 1, column.below
    return count
