"""Where every card lies at one moment of any game."""

from __future__ import annotations

from typing import NamedTuple

from patience.rules.cards import KING, Card, Cards
from patience.rules.notation import PILE_INDEX, STOCK, WASTE


class Position(NamedTuple):
    """Immutable and hashable. Parts that a game does not have stay empty."""

    columns: tuple[Cards, ...]  # buried card first
    hidden: tuple[int, ...]  # how many cards of each column lie face down
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # cards home in each suit, C D H S
    cells: tuple[Card | None, ...] = ()
    stock: Cards = ()  # next card drawn first
    waste: Cards = ()  # playable card last
    pass_number: int = 1

    def cards_at(self, pile: str) -> Cards:
        """The cards of a pile, top card last."""
        if pile == WASTE:
            return self.waste
        if pile == STOCK:
            return self.stock[::-1]
        index = PILE_INDEX[pile]
        if pile[0] == "t":
            return self.columns[index]
        if pile[0] == "c":
            card = self.cells[index]
            return (card,) if card else ()
        return _HOME_CARDS[index][: self.foundations[index]]

    def hidden_at(self, pile: str) -> int:
        """How many cards of a pile lie face down."""
        if pile == STOCK:
            return len(self.stock)
        return self.hidden[PILE_INDEX[pile]] if pile[0] == "t" else 0

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)


# One-suit Spider stacks eight whole runs on one foundation.
_HOME_CARDS = tuple(tuple(Card(rank, suit) for rank in range(1, KING + 1)) * 8 for suit in range(4))
