"""Which stock cards a player can get at, so that draws never need to be searched.

Waste and stock together are one row of cards whose order never changes. The cursor is the number
of them that lie in the waste.
"""

from __future__ import annotations

from patience.rules.position import Position
from patience.solver.klondike.bits import bit_of

PASS_BITS = 52  # the part of an offer that one pass takes
_CURSOR_BITS = 6
_CACHE_SIZE = 30_000


class Stock:
    """The row under one set of rules: `recycles` is how many are left, or None for no limit.

    An offer is the cards that can be taken next, in 52 bits for each pass still to come with the
    last pass lowest. A card on offer in one pass is on offer in the later ones too, as passes to
    spare do no harm. Unlimited passes are all alike, and take the lowest 52 bits only.
    """

    def __init__(self, position: Position, draw_size: int, recycles: int | None) -> None:
        self.row = [bit_of(card) for card in position.waste + position.stock]
        self.cards = sum(self.row)
        self.cursor = len(position.waste)
        self.draw_size = draw_size
        self.recycles = recycles
        self.is_open = draw_size == 1 and recycles is None  # any card can be had at any time
        self._every_pass = sum(1 << PASS_BITS * later for later in range((recycles or 0) + 1))
        self.first_offer = self._offer(self.row, self.cursor, recycles or 0)
        self.before = {card: sum(self.row[:index]) for index, card in enumerate(self.row)}
        self._offers: dict[int, int] = {}

    def offer_after(self, card: int, left: int, offer: int) -> int:
        """The offer once `card` is taken from `offer` at the first chance, leaving `left`."""
        recycles = ((offer & card * self._every_pass).bit_length() - 1) // PASS_BITS
        cursor = (left & self.before[card]).bit_count()
        key = (recycles << _CURSOR_BITS | cursor) << PASS_BITS | left
        found = self._offers.get(key)
        if found is None:
            if len(self._offers) == _CACHE_SIZE:
                self._offers.clear()
            row = [card for card in self.row if card & left]
            found = self._offers[key] = self._offer(row, cursor, recycles)
        return found

    def _offer(self, row: list[int], cursor: int, recycles: int) -> int:
        if not row:
            return 0
        size = self.draw_size
        this_pass = sum(row[(cursor or size) - 1 :: size]) | row[-1]
        next_pass = this_pass | sum(row[size - 1 :: size])
        if self.recycles is None:
            return next_pass
        offer = this_pass
        for _ in range(recycles):
            offer = offer << PASS_BITS | next_pass
        return offer
