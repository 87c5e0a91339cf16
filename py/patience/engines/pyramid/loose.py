"""The loose game, in which any card of the stock or the waste may be played at any time.

It has few positions, and whatever it cannot win, the real game cannot win.
"""

from __future__ import annotations

from collections.abc import Iterable

from patience.engines.clearing import Board
from patience.engines.work import Budget
from patience.rules.cards import KING

# A count of cards by rank is one integer, with a field for each rank.
FIELD = 15
ONE = [1 << 4 * rank for rank in range(KING + 1)]

Take = tuple[int, int, int]  # a card, its partner or its partner's rank, and the cards left


class Face:
    """What one set of cards on the table offers. No king is uncovered in it."""

    __slots__ = ("free_count", "pairs", "singles")

    def __init__(self, free_count: int, pairs: list[Take], singles: list[Take]) -> None:
        self.free_count = free_count
        self.pairs = pairs  # both cards are on the table
        self.singles = singles  # the partner must come from the stock or the waste


class LooseGame:
    def __init__(self, board: Board, budget: Budget, leaving: int = 0) -> None:
        self.board = board
        self._leaving = leaving  # cards that may stay on a table that counts as clear
        self._budget = budget
        self._free = {board.everything: board.free_at_first}
        self._faces: dict[int, Face] = {}
        self._clears: dict[tuple[int, int], bool] = {}

    def without(self, cards: int, taken: Iterable[int]) -> int:
        """The set left once `taken` and every king that is then uncovered have gone."""
        board, free = self.board, self._free[cards]
        leaving = list(taken)
        while leaving := leaving or [card for card in free if board.ranks[card] == KING]:
            card = leaving.pop()
            cards ^= 1 << card
            free = board.free_after(free, card, cards)
        self._free[cards] = free
        return cards

    def face(self, cards: int) -> Face:
        if cards not in self._faces:
            free, ranks = self._free[cards], self.board.ranks
            pairs = [
                (card, other, self.without(cards, (card, other)))
                for card in free
                for other in free
                if card < other and ranks[card] + ranks[other] == KING
            ]
            singles = [(card, KING - ranks[card], self.without(cards, (card,))) for card in free]
            self._faces[cards] = Face(len(free), pairs, singles)
        return self._faces[cards]

    def clears(self, cards: int, counts: int) -> bool:
        """Can the table be cleared with the help of these many cards of each rank?"""
        known = self._clears.get((cards, counts)) if cards.bit_count() > self._leaving else True
        if known is None:
            self._budget.spend()
            known = self._clears[cards, counts] = self._finds_way(cards, counts)
        return known

    def _finds_way(self, cards: int, counts: int) -> bool:
        face = self.face(cards)
        for _, _, left in face.pairs:
            if self.clears(left, counts):
                return True
        for _, rank, left in face.singles:
            if counts & FIELD * ONE[rank] and self.clears(left, counts - ONE[rank]):
                return True
        return False
