"""A looser game than any level, with very few positions: a loss here is a loss everywhere.

Any stock card can be had at any time, and the loose cards can reach any arrangement. A card is
never worse off for staying in such a stock, so it leaves only when a column card needs it as a
parent. On Easy these are nearly the real rules, and an order found here is worth trying.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from patience.engines.klondike.bits import (
    ALL,
    arrangements,
    bits_in,
    foundation_cards,
    lowest_runs,
    with_twins,
)
from patience.engines.klondike.board import Board
from patience.engines.work import Budget, Work

_SLICE = 96  # moves tried between pauses
# What a move costs in priority: for each card fixed in the columns, taken from the stock, or fixed
# while its twin has taken a parent, and each doubling of the positions with the same columns.
_FIXED, _TAKEN, _RIVAL, _CROWD = 10, 2, 5, 8


class _Node(NamedTuple):
    fixed: int
    heads: int
    parent: int  # the index of the node before
    head: int  # that was freed to get here, or 0 at the start
    taken: int  # from the stock, to make room for it


class LooseSearch:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.is_exhausted = False
        self._board, self._budget = board, budget
        self._nodes: list[_Node] = []
        # The cost, then the newest parent first by its negated index, the head and the cards taken.
        self._queue = [(0, 1, 0, 0)]

    def run(self) -> Work[list[int] | None]:
        """The heads and their parents in order, or None if there is none or the budget runs out."""
        board, budget, nodes = self._board, self._budget, self._nodes
        stocks_seen: dict[int, list[int]] = {}
        tried = 0
        while self._queue:
            tried += 1
            if not tried % _SLICE:
                yield
            _, negated_index, head, taken = heappop(self._queue)
            fixed, heads = nodes[-negated_index][:2] if head else (board.fixed, board.face_up)
            fixed, heads = _settled(board, fixed ^ taken, heads & fixed, head)
            stock = fixed & board.stock.cards
            stocks = stocks_seen.setdefault(fixed ^ stock, [])
            if any(not stock & ~other for other in stocks):
                continue
            if budget.used >= budget.limit:
                return None
            budget.used += 1
            stocks.append(stock)
            nodes.append(_Node(fixed, heads, -negated_index, head, taken))
            if not fixed:
                return self._order()
            crowding = _CROWD * len(stocks).bit_length()
            for cost, head, taken in _moves(board, fixed, heads):
                heappush(self._queue, (cost + crowding, 1 - len(nodes), head, taken))
        self.is_exhausted = True
        return None

    def _order(self) -> list[int]:
        order = []
        _, _, index, head, taken = self._nodes[-1]
        while head:
            order += [head, *bits_in(taken)]
            _, _, index, head, taken = self._nodes[index]
        return order[::-1]


class LooseVerdicts:
    """Decides the loose game from any position, and remembers. More stock is never worse."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board, self._budget = board, budget
        # By the cards fixed in the columns: the stocks that lose, and those that win.
        self._stocks: dict[int, tuple[list[int], list[int]]] = {}

    def is_won(self, fixed: int, heads: int, freed: int = 0) -> Work[bool]:
        """Raises OutOfPositions."""
        fixed, heads = _settled(self._board, fixed, heads, freed)
        stock = fixed & self._board.stock.cards
        losing, winning = self._stocks.setdefault(fixed ^ stock, ([], []))
        if fixed == stock or any(not other & ~stock for other in winning):
            return True
        if any(not stock & ~other for other in losing):
            return False
        self._budget.spend()
        if not self._budget.used % _SLICE:
            yield
        for _, head, taken in sorted(_moves(self._board, fixed, heads)):
            if (yield from self.is_won(fixed ^ taken, heads, head)):
                winning.append(stock)
                return True
        losing.append(stock)
        return False


def _settled(board: Board, fixed: int, heads: int, card: int) -> tuple[int, int]:
    """The fixed cards and the heads, once `card` and then all safe cards are freed."""
    while True:
        if card:
            loosened, shown = board.frees[card]
            fixed ^= loosened
            heads = (heads | shown) & fixed
        safe = foundation_cards(lowest_runs(fixed))[1] & (heads | board.stock.cards)
        if not safe:
            return fixed, heads
        card = safe & -safe


def _moves(board: Board, fixed: int, heads: int) -> Iterator[tuple[int, int, int]]:
    """The cost, the head and the stock cards taken, of each way to free a head."""
    stock = fixed & board.stock.cards
    in_columns = fixed ^ stock
    spaces = board.column_count - heads.bit_count()
    for head in bits_in(heads):
        loose = ALL ^ fixed | head
        home = loose & lowest_runs(in_columns ^ head)
        down = loose ^ home
        cost = _FIXED * in_columns.bit_count() - board.beneath[head].bit_count()
        for way in arrangements(down, down | heads ^ head, home, spaces, stock):
            rivals = (with_twins(way) & in_columns & ~head).bit_count()
            yield cost + _TAKEN * (way & stock).bit_count() + _RIVAL * rivals, head, way & stock
