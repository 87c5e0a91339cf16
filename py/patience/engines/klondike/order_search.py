"""Searches for an order in which the fixed cards can be freed, which decides the game.

Steps that can be reversed are no moves here. A position is the cards still fixed, the stock's
offer, and the least arrangements of the loose cards that the player can get to.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush

from patience.engines.klondike.bits import (
    ALL,
    KINGS,
    PAIRS,
    SUIT_OF,
    arrangements,
    bits_in,
    foundation_cards,
    linked,
    lowest_runs,
    uncovered,
)
from patience.engines.klondike.board import PASS_BITS, Board, Stock
from patience.engines.klondike.loose_search import LooseVerdicts
from patience.engines.klondike.weights import card_worths, weights_for
from patience.engines.work import Budget, OutOfPositions, Work

_SLICE = 256  # moves tried between pauses

# A move is one integer, as a heap of those is quickest: the index of the node that it is made from,
# then a card's number, from 1. Move 0 makes the first node. A queue entry has a priority on top.
_NUMBER_BITS, _MOVE_BITS = 6, 40
_NUMBER_MASK, _MOVE_MASK = (1 << _NUMBER_BITS) - 1, (1 << _MOVE_BITS) - 1
_CARD_NUMBERED = (0, *bits_in(ALL))
_COUNT_BITS = 6  # enough for a number of cards

OrderRun = Work[list[int] | None]

# A plain tuple, always unpacked by these names: making named tuples slows the search.
_Node = tuple[
    int,  # fixed
    int,  # heads
    int,  # home: the cards that could be at home
    int,  # offer
    tuple[int, ...],  # ways: the arrangements to hand, or none if all are
    int,  # worth: of the cards freed so far
    int,  # move: that led here
]


class OrderSearch:
    """Best first. A move waits in the queue, and makes its position only when its turn comes."""

    def __init__(self, board: Board, stock: Stock, budget: Budget) -> None:
        self.is_exhausted = False
        self.loose: LooseVerdicts | None = None  # once set, what it loses is dropped
        self._board, self._stock, self._budget = board, stock, budget
        self._weights = weights_for(stock)
        self._worths = card_worths(board, self._weights)
        self._nodes: list[_Node] = []
        self._queue = [0]  # negated, so that the highest priority comes first
        self._offered: dict[int | tuple[int, ...], int] = {}
        self._crowds: dict[int, int] = {}
        self._furthest = (_MOVE_MASK, 0)

    def best_start(self) -> list[int]:
        """The unfinished order that has left the fewest cards fixed, first in the columns."""
        return self._order(self._furthest[1]) if self._nodes else []

    def reached(self) -> Iterator[tuple[int, bool]]:
        """For each position: its fixed cards, and whether some arrangement was out of reach."""
        return ((fixed, bool(ways)) for fixed, _, _, _, ways, _, _ in self._nodes)

    def run(self) -> OrderRun:
        """The order, or None if there is none or the budget runs out."""
        budget, nodes, queue, offered = self._budget, self._nodes, self._queue, self._offered
        tried = 0
        while queue:
            tried += 1
            if not tried % _SLICE:
                yield
            node = self._made_by(-heappop(queue) & _MOVE_MASK)
            if node is None:
                continue
            fixed, heads, _, offer, ways, _, _ = node
            key = (fixed, *ways) if ways else fixed
            earlier = offered.get(key)
            if earlier is not None and not offer & ~earlier:
                continue
            try:
                if self.loose and not (yield from self.loose.is_won(fixed, heads)):
                    offered[key] = -1
                    continue
            except OutOfPositions:
                return None
            if budget.used >= budget.limit:
                return None
            budget.used += 1
            offered[key] = offer if earlier is None else offer | earlier
            nodes.append(node)
            if not fixed:
                return self._order(len(nodes) - 1)
            self._queue_moves(node)
        self.is_exhausted = True
        return None

    def _made_by(self, move: int) -> _Node | None:
        """The position after a move and the safe ones that follow: None if illegal or covered."""
        board, stock = self._board, self._stock
        if move:
            before, heads, home, offer, ways, worth, _ = self._nodes[move >> _NUMBER_BITS]
            card = _CARD_NUMBERED[move & _NUMBER_MASK]
            spaces = board.column_count - heads.bit_count()
            reached = []  # the arrangements just after building the card or sending it home
            for down in ways or (ALL ^ before ^ home,):
                reached += arrangements(down | card, down | heads, home, spaces)
                suit = SUIT_OF[card]
                if not suit & (card - 1) & (before | down):
                    reached += arrangements(down, down | heads & ~card, home & ~suit, spaces)
            if not reached:
                return None
            if card & stock.cards and not stock.is_open:
                offer = stock.offer_after(card, before & stock.cards ^ card, offer)
        else:
            before, heads, offer = board.fixed, board.fixed & board.face_up, stock.first_offer
            home, worth, card = board.home, 0, 0
            reached = [board.face_up & ~before]

        fixed, chosen = before, card
        while True:
            if card:
                loosened, shown = board.frees[card]
                fixed ^= loosened
                heads = (heads | shown) & fixed
                worth += self._worths[card]
            wanted, safe, _ = foundation_cards(home)
            if wanted & ~fixed:
                home = lowest_runs(fixed)
                safe = foundation_cards(home)[1]
            safe &= heads | stock.cards if stock.is_open else heads
            if not safe:
                break
            card = safe & -safe

        # The cursor matters only to the next stock card, so offers made before are covered.
        earlier = self._offered.get(fixed)
        if earlier is not None and not offer & ~earlier:
            return None
        down, spaces = ALL ^ fixed ^ home, board.column_count - heads.bit_count()
        least = arrangements(down, down | heads, home, spaces)
        ways = ()
        if len(least) > 1:
            # Which of them the player can get to depends on how the move was made.
            came_loose = before ^ fixed ^ chosen
            held = [one for one in least if any(not one & ~(way | came_loose) for way in reached)]
            to_hand = linked(held, least, heads, home, spaces)
            if len(to_hand) < len(least):
                ways = tuple(to_hand)
        return fixed, heads, home, offer, ways, worth, move

    def _queue_moves(self, node: _Node) -> None:
        """Queues each card that may have somewhere to go from the newest node."""
        fixed, heads, home, offer, _, worth, _ = node
        stock, weights, crowds = self._stock, self._weights, self._crowds
        index = len(self._nodes) - 1
        in_stock = fixed & stock.cards
        in_columns = fixed ^ in_stock
        stock_count, column_count = in_stock.bit_count(), in_columns.bit_count()
        progress = column_count << _COUNT_BITS | stock_count
        if progress < self._furthest[0]:
            self._furthest = (progress, index)
        down = ALL ^ fixed ^ home
        wanted = foundation_cards(home)[0]
        placeable = wanted | uncovered(ALL ^ fixed | heads, down) >> 4
        if (heads | down & KINGS).bit_count() < self._board.column_count:
            placeable |= KINGS
        twins = ((down | down >> 1) & PAIRS) * 3
        rivals = twins & in_columns

        # Crowded regions lose priority, so that one early mistake cannot use up the budget.
        stock_key, progress_key = ~in_stock, progress << PASS_BITS  # unlike any mask of cards
        same_columns = crowds[in_columns] = crowds.get(in_columns, 0) + 1
        same_stock = crowds[stock_key] = crowds.get(stock_key, 0) + 1
        same_progress = crowds[progress_key] = crowds.get(progress_key, 0) + 1
        value = (
            worth
            + weights.home * home.bit_count()
            + weights.movable * (heads & placeable).bit_count()
            + weights.rival * rivals.bit_count()
            + weights.starved * (rivals & ~placeable).bit_count()
            + weights.stock_rival * (twins & in_stock).bit_count()
            + weights.same_columns * same_columns.bit_length()
            + weights.same_stock * same_stock.bit_length()
            + weights.same_progress * same_progress.bit_length()
        )
        this_pass = offer
        if stock.recycles is not None:
            recycles = (offer.bit_length() - 1) // PASS_BITS if offer else stock.recycles
            this_pass >>= PASS_BITS * recycles
            value += (
                weights.recycle * recycles
                + weights.on_offer * this_pass.bit_count()
                + (weights.card_left * recycles or weights.card_left_at_last) * stock_count
            )

        twin_in_columns = (in_columns & PAIRS) << 1 | in_columns >> 1 & PAIRS
        origin = index << _NUMBER_BITS
        cards = placeable & (heads | offer & in_stock)
        while cards:
            card = cards & -cards
            cards ^= card
            priority = value + self._worths[card]
            if card & wanted:
                priority += weights.try_home
            elif card & twin_in_columns:
                priority += weights.try_rival
            if card & in_stock:
                priority += weights.try_stock + (0 if card & this_pass else weights.try_recycle)
            heappush(self._queue, -(priority << _MOVE_BITS | origin | card.bit_length()))

    def _order(self, index: int) -> list[int]:
        """The cards freed on the way to a node, leaving out safe column cards."""
        order = []
        while True:
            fixed, *_, move = self._nodes[index]
            index, card = move >> _NUMBER_BITS, _CARD_NUMBERED[move & _NUMBER_MASK]
            before, *_ = self._nodes[index] if move else self._board.start
            order += bits_in((before ^ fixed ^ card) & self._stock.cards)[::-1]
            if not move:
                return order[::-1]
            order.append(card)
