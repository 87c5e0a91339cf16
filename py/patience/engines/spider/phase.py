"""Best-first search among the positions that can be reached without a draw."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from operator import mul
from typing import NamedTuple

from patience.engines.spider.columns import (
    EMPTY,
    KEY_BITS,
    Change,
    Column,
    ColumnTable,
    as_move,
    changed,
)
from patience.engines.work import Budget, OutOfPositions, Work
from patience.rules.notation import DRAW, Move

_COLUMNS = 10
# A position's key is the sum of its columns' keys, each times the factor of its place.
EXACT = tuple(1 << KEY_BITS * place for place in range(_COLUMNS))
IN_ORDER = tuple(pow(3, place + 20, 65_521) for place in range(_COLUMNS))
ANY_ORDER = (1,) * _COLUMNS

_STEP = 48  # the cost of each move made, which keeps lines short
_UNFILLED = 400  # the cost of a space that holds up the draw
_WORK_PER_SLICE = 700  # new positions, and two for each one expanded


class Node:
    """A position, and the move that led to it: a change between columns, or else a draw."""

    __slots__ = ("change", "columns", "family", "parent", "steps")

    def __init__(
        self, columns: list[Column], family: int, parent: Node | None, change: Change | None
    ) -> None:
        self.columns = columns
        self.family = family
        self.parent = parent
        self.change = change
        self.steps: int = parent.steps + 1 if parent else 0

    @classmethod
    def dealt(cls, columns: list[Column], parent: Node | None = None) -> Node:
        """The position that the search starts from, or the one after a draw from `parent`."""
        return cls(columns, sum([column.family for column in columns]), parent, None)

    def line(self) -> list[Move]:
        moves = []
        node = self
        while node.parent:
            moves.append(as_move(node.change) if node.change else DRAW)
            node = node.parent
        return moves[::-1]


class Style(NamedTuple):
    """How a phase searches."""

    moves: Callable[[ColumnTable, list[Column]], list[Change]]
    factors: tuple[int, ...]
    familiarity: int  # the cost of each position of the same family already expanded


# Priority, order of arrival, cost, key, family, and a node with the change to make to it, if any.
_Waiting = tuple[int, int, int, int, int, Node, Change | None]


class Phase:
    """Looks for cheap positions or, given the `next_draw`, for ones that are cheap after it."""

    def __init__(
        self, table: ColumnTable, budget: Budget, style: Style, next_draw: list[int] | None = None
    ) -> None:
        self._table = table
        self._budget = budget
        self._style = style
        self._next_draw = next_draw
        self._seen: set[int] = set()
        self._waiting: list[_Waiting] = []
        self._penalties: dict[int, int] = {}
        self._work = 0
        self.expanded: list[Node] = []  # kept only if there is a stock to go on with
        self.best: tuple[int, Node] | None = None  # the cheapest after a move, with its cost
        self.win: Node | None = None

    @property
    def is_exhausted(self) -> bool:
        return not self._waiting

    def run(self, starts: list[tuple[Node, int]], patience: int, has_stock: bool) -> Work[None]:
        """Searches from nodes with handicaps until `patience` expansions bring no new best.

        Raises OutOfPositionsError if the budget runs out first.
        """
        for node, handicap in starts:
            self._admit(node, handicap)
            if self._is_slice_over():
                yield
        idle = 0
        is_useful = not self._next_draw
        while self._waiting and idle < patience:
            priority, _, cost, key, family, node, change = heappop(self._waiting)
            if change:
                node = Node(changed(node.columns, change), family, node, change)
            spaces = node.columns.count(EMPTY)
            if has_stock and spaces and _is_too_bare_to_draw(node.columns):
                continue
            if spaces == _COLUMNS:
                self.win = node
                break
            if has_stock:
                self.expanded.append(node)
            # Preparing for a draw does not give up before it has found a way to make one.
            is_useful = is_useful or not spaces
            idle += is_useful
            if node.parent and (self.best is None or cost < self.best[0]):
                self.best, idle = (cost, node), 0
            # Before a draw, a start's handicap stays with all that come from it.
            self._expand(
                node, cost, key, priority - cost if self._next_draw else _STEP * node.steps
            )
            if self._is_slice_over():
                yield
        yield

    def _admit(self, node: Node, handicap: int) -> None:
        key = sum(map(mul, [column.key for column in node.columns], self._style.factors))
        if key not in self._seen:
            cost = self._cost(node.columns)
            priority = cost + handicap + _STEP * node.steps
            heappush(
                self._waiting, (priority, self._count(key), cost, key, node.family, node, None)
            )

    def _expand(self, node: Node, cost: int, key: int, handicap: int) -> None:
        moves, factors, familiarity = self._style
        columns, family, penalties = node.columns, node.family, self._penalties
        penalties[family] = penalties.get(family, 0) + familiarity
        self._work += 2
        for change in moves(self._table, columns):
            source, target, _, rest, stacked = change
            giver, taker = columns[source], columns[target]
            new_key = (
                key
                + (rest.key - giver.key) * factors[source]
                + (stacked.key - taker.key) * factors[target]
            )
            if new_key in self._seen:
                continue
            if self._next_draw:
                new_cost = self._cost(changed(columns, change))
            else:
                new_cost = cost + rest.cost - giver.cost + stacked.cost - taker.cost
            new_family = family + rest.family - giver.family + stacked.family - taker.family
            priority = new_cost + handicap + _STEP + penalties.get(new_family, 0)
            order = self._count(new_key)
            heappush(self._waiting, (priority, order, new_cost, new_key, new_family, node, change))

    def _cost(self, columns: list[Column]) -> int:
        unfilled = 0
        if self._next_draw:
            unfilled = _UNFILLED * columns.count(EMPTY)
            columns = self._table.after_draw(columns, self._next_draw)
        return unfilled + sum([column.cost for column in columns])

    def _count(self, key: int) -> int:
        """Takes a new position out of the budget and returns its number."""
        budget = self._budget
        if budget.used == budget.limit:
            raise OutOfPositions
        budget.used += 1
        self._seen.add(key)
        self._work += 1
        return budget.used

    def _is_slice_over(self) -> bool:
        if self._work < _WORK_PER_SLICE:
            return False
        self._work = 0
        return True


def _is_too_bare_to_draw(columns: list[Column]) -> bool:
    """With fewer cards than columns, the stock can never be reached."""
    return sum([column.height for column in columns]) < len(columns)
