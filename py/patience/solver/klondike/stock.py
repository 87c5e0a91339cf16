"""Which stock cards a player can get at, so that draws never need to be searched.

Waste and stock together are one row of cards whose order never changes. The cursor is the number
of them that lie in the waste.
"""

from __future__ import annotations

from patience.games import Game, Position
from patience.solver.klondike.bits import bit_of

_CACHE_SIZE = 50_000


class Stock:
    """An offer is a mask with 52 bits for each pass still to come, the last pass lowest.

    A card on offer in one pass is on offer in all later ones too, as passes to spare do no harm.
    Unlimited passes are all alike, and take the lowest 52 bits only.
    """

    def __init__(self, game: Game, position: Position) -> None:
        self.row = [bit_of(card) for card in position.waste + position.stock]
        self.cards = sum(self.row)
        self.cursor = len(position.waste)
        self.draw_size = game.draw_size
        self.is_limited = game.pass_limit is not None
        self.recycles = max(0, game.pass_limit - position.pass_number) if game.pass_limit else 0
        self.is_open = self.draw_size == 1 and not self.is_limited  # any card, at any time
        self.first_offer = self._offer(self.row, self.cursor, self.recycles)
        self._before = {card: sum(self.row[:index]) for index, card in enumerate(self.row)}
        self._offers: dict[int, int] = {}

    def offer_after(self, card: int, left: int, offer: int) -> int:
        """The offer once `card` has been taken from `offer`, leaving the cards of `left`."""
        recycles = self.recycles_after(card, offer)
        cursor = (left & self._before[card]).bit_count()
        key = left << 8 | cursor << 2 | recycles
        found = self._offers.get(key)
        if found is None:
            if len(self._offers) == _CACHE_SIZE:
                self._offers.clear()
            row = [card for card in self.row if card & left]
            found = self._offers[key] = self._offer(row, cursor, recycles)
        return found

    @staticmethod
    def recycles_after(card: int, offer: int) -> int:
        """How many recycles are left if `card` is taken at the first chance."""
        return 2 if offer >> 104 & card else 1 if offer >> 52 & card else 0

    def _offer(self, row: list[int], cursor: int, recycles: int) -> int:
        if not row:
            return 0
        size = self.draw_size
        this_pass = sum(row[(cursor or size) - 1 :: size]) | row[-1]
        if self.is_limited and not recycles:
            return this_pass
        offer = this_pass | sum(row[size - 1 :: size])
        if recycles == 2:
            offer |= offer << 52
        return offer | this_pass << 52 * recycles

    def turns(self, size: int, cursor: int, place: int) -> tuple[int, bool] | None:
        """The draws that move the cursor to `place` in a row of `size`, and if they need a recycle."""
        step = self.draw_size
        if place >= cursor and (place == size or (place - cursor) % step == 0):
            return -((cursor - place) // step), False
        if place % step == 0:
            return place // step - (cursor - size) // step, True
        return None
