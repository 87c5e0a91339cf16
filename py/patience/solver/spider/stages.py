"""Best-first search, one stage at a time. A stage is the play between two draws."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush
from operator import mul

from patience.games import Position
from patience.notation import COLUMNS, DRAW, Move
from patience.solver.model import Budget
from patience.solver.spider.columns import EMPTY, KEY_BITS, Column, ColumnTable, card_code
from patience.solver.spider.moves import Change, all_moves, changed, filling_moves, likely_moves

_STEP = 23  # the cost of each move made, which keeps lines short
_FAMILIAR = 86  # the cost of each position of the same family already expanded in this phase
_FAMILIAR_AT_END = 55
_DRAWN_BEFORE = 10_000  # sends each sweep down other roads than the sweeps before it
_UNFILLED = 300

# A phase ends after this many expansions without a new best, as a multiple of the sweep's width.
_DIG_PATIENCE = 12
_ARRANGE_PATIENCE = 1
_END_PATIENCE = 100

_WORK_PER_SLICE = 500  # expansions and new positions

# A position's key is the sum of its columns' keys, each times the factor of its place.
_EXACT = tuple(1 << KEY_BITS * place for place in range(len(COLUMNS)))
_IN_ORDER = tuple(pow(3, place + 20, 65_521) for place in range(len(COLUMNS)))
_ANY_ORDER = (1,) * len(COLUMNS)


class OutOfPositionsError(Exception):
    """The budget is spent."""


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

    def line(self) -> list[Move]:
        moves = []
        node = self
        while node.parent:
            change = node.change
            moves.append(
                Move(COLUMNS[change[0]], COLUMNS[change[1]], change[2]) if change else DRAW
            )
            node = node.parent
        return moves[::-1]


# Priority, order of arrival, cost, key, family, and a node with the change to make to it, if any.
_Waiting = tuple[int, int, int, int, int, Node, Change | None]
_Phase = Generator[None, None, list[Node]]


class Stages:
    """Sweeps through the stages that are left from one position, as often as it is asked."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._budget = budget
        self._table = ColumnTable()
        self._start = _node(list(map(self._table.column_of, position.columns, position.hidden)))
        stock, size = [card_code(card) for card in position.stock], len(COLUMNS)
        self._draws = [stock[first : first + size] for first in range(0, len(stock), size)]
        self._drawn_from: list[dict[int, int]] = [{} for _ in self._draws]
        self._best_rank: tuple[int, int] | None = None
        self._work = 0
        self.best = self._start  # the cheapest position of the furthest stage reached
        self.is_won = False
        self.is_thorough = False  # whether to try every move and tell all positions apart
        self.was_cut_short = False  # whether the last sweep left any position unexpanded

    def sweep(self, width: int) -> Generator[None, None, None]:
        """Raises OutOfPositionsError if the budget runs out on the way."""
        self.was_cut_short = False
        nodes = [self._start]
        for stage, dealt in enumerate(self._draws):
            nodes = yield from self._phase(stage, nodes, width * _DIG_PATIENCE)
            nodes = yield from self._phase(stage, nodes, width * _ARRANGE_PATIENCE, dealt)
            nodes = [node for node in nodes if EMPTY not in node.columns]
            drawn_from = self._drawn_from[stage]
            for family in {node.family for node in nodes}:
                drawn_from[family] = drawn_from.get(family, 0) + 1
            nodes = [_node(self._table.after_draw(node.columns, dealt), node) for node in nodes]
        # With no draw to vary, a second sweep would only repeat the first, so the first goes on.
        patience = width * _END_PATIENCE if self._draws else self._budget.limit
        yield from self._phase(len(self._draws), nodes, patience)

    def _phase(
        self, stage: int, starts: list[Node], patience: int, dealt: list[int] | None = None
    ) -> _Phase:
        """Searches from `starts` without drawing, and returns the positions that it expanded.

        It digs for cheap positions, or with `dealt` arranges them to be cheap after that draw.
        """
        table, budget = self._table, self._budget
        is_end = stage == len(self._draws)
        moves = all_moves if self.is_thorough else filling_moves if dealt else likely_moves
        factors = _EXACT if self.is_thorough else _ANY_ORDER if is_end else _IN_ORDER
        familiar = 0 if dealt else _FAMILIAR_AT_END if is_end else _FAMILIAR
        seen: set[int] = set()
        waiting: list[_Waiting] = []
        for node in starts:
            key = sum(map(mul, [column.key for column in node.columns], factors))
            if key not in seen:
                seen.add(key)
                self._count_position()
                cost = self._cost(node.columns, dealt)
                priority = cost + _STEP * node.steps
                if dealt:
                    priority += _DRAWN_BEFORE * self._drawn_from[stage].get(node.family, 0)
                heappush(waiting, (priority, budget.used, cost, key, node.family, node, None))
            if self._is_slice_over(1):
                yield

        expanded: list[Node] = []
        penalties: dict[int, int] = {}
        lowest, idle = None, 0
        has_result = not dealt
        while waiting and idle < patience:
            priority, _, cost, key, family, node, change = heappop(waiting)
            if change:
                node = Node(changed(node.columns, change), family, node, change)
            columns = node.columns
            if is_end:
                if not key and columns.count(EMPTY) == len(columns):
                    self.best, self.is_won = node, True
                    return []
            elif _is_too_bare_to_draw(columns):
                continue
            else:
                expanded.append(node)
                has_result = has_result or EMPTY not in columns
            idle += has_result
            if node.parent and not dealt:
                self._offer(node, stage, cost)
            if lowest is None or cost < lowest:
                lowest, idle = cost, 0
            penalties[family] = penalties.get(family, 0) + familiar
            # Arranging hands down the whole of a start's handicap; digging starts afresh.
            handicap = (priority - cost if dealt else _STEP * node.steps) + _STEP
            used_before = budget.used
            for change in moves(table, columns):
                source, target, _, rest, stacked = change
                giver, taker = columns[source], columns[target]
                new_key = (
                    key
                    + (rest.key - giver.key) * factors[source]
                    + (stacked.key - taker.key) * factors[target]
                )
                if new_key in seen:
                    continue
                seen.add(new_key)
                self._count_position()
                if dealt:
                    new_cost = self._cost(changed(columns, change), dealt)
                else:
                    new_cost = cost + rest.cost - giver.cost + stacked.cost - taker.cost
                new_family = family + rest.family - giver.family + stacked.family - taker.family
                priority = new_cost + handicap + penalties.get(new_family, 0)
                heappush(
                    waiting, (priority, budget.used, new_cost, new_key, new_family, node, change)
                )
            if self._is_slice_over(2 + budget.used - used_before):
                yield
        self.was_cut_short |= bool(waiting)
        return expanded

    def _cost(self, columns: list[Column], dealt: list[int] | None) -> int:
        if dealt:
            unfilled = _UNFILLED * columns.count(EMPTY)
            return unfilled + self._cost(self._table.after_draw(columns, dealt), None)
        return sum([column.cost for column in columns])

    def _offer(self, node: Node, stage: int, cost: int) -> None:
        if self._best_rank is None or (-stage, cost) < self._best_rank:
            self.best, self._best_rank = node, (-stage, cost)

    def _count_position(self) -> None:
        if self._budget.used == self._budget.limit:
            raise OutOfPositionsError
        self._budget.used += 1

    def _is_slice_over(self, work: int) -> bool:
        self._work += work
        if self._work < _WORK_PER_SLICE:
            return False
        self._work = 0
        return True


def _node(columns: list[Column], parent: Node | None = None) -> Node:
    return Node(columns, sum([column.family for column in columns]), parent, None)


def _is_too_bare_to_draw(columns: list[Column]) -> bool:
    """With fewer cards than columns, the stock can never be reached."""
    return EMPTY in columns and sum([column.height for column in columns]) < len(columns)
