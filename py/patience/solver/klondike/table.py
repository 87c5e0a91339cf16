"""A position as masks, and the steps that lead on from it."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.position import Position
from patience.solver.klondike.bits import ALL, KINGS, bit_of, foundation_cards, mask_of, uncovered
from patience.solver.klondike.stock import Stock

# The fixed cards, the face-up cards of the columns and the cards at home. Which of two twins a
# card lies on is left out: it can hop from one to the other whenever that matters.
State = tuple[int, int, int]

# Each step is a card, built on a column if positive and sent home if negative.
Plan = list[int]


class Table:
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
