"""Cards as values."""

from __future__ import annotations

from typing import NamedTuple

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
ACE, KING = 1, 13
SUIT_LETTERS = "CDHS"
RANK_LETTERS = "A23456789TJQK"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king) and a suit from 0 to 3, in the order C D H S."""

    rank: int
    suit: int

    @property
    def is_red(self) -> bool:
        return DIAMONDS <= self.suit <= HEARTS

    @property
    def name(self) -> str:
        """In words: "7 of diamonds"."""
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)


def rank_with_article(rank: int) -> str:
    """In words: "an 8", "a queen"."""
    return f"{'an' if rank in (ACE, 8) else 'a'} {RANK_NAMES[rank - 1]}"
