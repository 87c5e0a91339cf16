"""The starting position, as masks."""

from __future__ import annotations

from patience.games import Game, Position
from patience.solver.klondike.bits import ALL, KINGS, bit_of, mask_of
from patience.solver.klondike.stock import Stock


class Table:
    """A card is fixed until it first moves: in the stock, buried, or at the head of a run.

    Every other card is loose, and lies on a parent, in a space or at home. Moving a fixed card
    frees it, which is the only thing that cannot be reversed.
    """

    def __init__(self, game: Game, position: Position) -> None:
        self.stock = Stock(game, position)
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
