"""The moves between columns that the search tries."""

from __future__ import annotations

from patience.rules.notation import COLUMNS, Move
from patience.solver.spider.columns import EMPTY, Column, ColumnTable, run_code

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
