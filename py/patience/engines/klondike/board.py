"""A position as masks, the steps that lead on from it, and the stock cards within reach.

Waste and stock together are one row of cards whose order never changes, so draws never need to be
searched. The cursor is the number of them that lie in the waste.
"""

from __future__ import annotations

from patience.engines.klondike.bits import ALL, KINGS, bit_of, foundation_cards, mask_of, uncovered
from patience.rules.game import Game
from patience.rules.position import Position

PASS_BITS = 52  # the part of an offer that one pass takes
_CURSOR_BITS = 6
_CACHE_SIZE = 30_000

# The fixed cards, the face-up cards of the columns and the cards at home. Which of two twins a
# card lies on is left out: it can hop from one to the other whenever that matters.
State = tuple[int, int, int]

# Each step is a card, built on a column if positive and sent home if negative.
Plan = list[int]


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


class Board:
    """A card is fixed until it first moves: in the stock, buried, or at the head of a run.

    Every other card is loose, and lies on a parent, in a space or at home. Moving a fixed card
    frees it, which is the only thing that cannot be reversed.
    """

    def __init__(self, game: Game, position: Position) -> None:
        limit = game.pass_limit
        recycles = None if limit is None else max(0, limit - position.pass_number)
        self.stock = Stock(position, game.draw_size, recycles)
        self.column_count = game.column_count
        self.fixed = self.stock.cards
        self.face_up = 0
        # For each fixed card: the cards that come loose when it moves, and those that it shows.
        self.frees = {card: (card, 0) for card in self.stock.row}
        self.beneath: dict[int, int] = {}  # every card under a fixed card of the columns
        buried = 0
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            shown = loosened = beneath = 0
            for index, card in enumerate(column):
                bit = bit_of(card)
                # A pasted column may hold several face-up runs, which come to light one by one.
                if index > hidden and game.builds_on(card, column[index - 1]):
                    shown |= bit
                    loosened |= bit
                elif index == 0 and bit & KINGS:
                    shown = loosened = bit
                else:
                    self.frees[bit] = (bit | loosened, shown)
                    self.beneath[bit] = beneath
                    shown, loosened = bit, 0
                beneath |= bit
            buried |= mask_of(column)
            self.fixed |= beneath ^ loosened
            self.face_up |= shown
        self.home = ALL ^ buried ^ self.stock.cards
        self.start: State = (self.fixed, self.face_up, self.home)

    def after(self, state: State, step: int) -> State:
        """The state after a legal step."""
        fixed, face_up, home = state
        card = abs(step)
        if card & fixed:
            loosened, shown = self.frees[card]
            fixed ^= loosened
            face_up |= shown
        if step > 0:
            return fixed, face_up | card, home & ~card
        return fixed, face_up & ~card, home | card

    def choices(self, state: State) -> tuple[int, int]:
        """The cards that can be built and those that can go home, were the whole stock to hand."""
        fixed, face_up, home = state
        wanted, _, home_tops = foundation_cards(home)
        in_stock = fixed & self.stock.cards
        tops = uncovered(face_up, face_up & ~fixed)
        fitting = tops >> 4
        if (face_up & (fixed | KINGS)).bit_count() < self.column_count:
            fitting |= KINGS
        return (
            fitting & (face_up & fixed | in_stock | home_tops),
            wanted & (face_up & tops | in_stock),
        )
