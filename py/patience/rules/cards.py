"""Cards as values."""

from __future__ import annotations

from typing import NamedTuple

from patience.errors import NotationError, quoted
from patience.rules.card_names import CARD_NAMES, SUIT_NAMES, UNSEEN_CARD
from patience.words import Words, say

CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = range(4)
ACE, KING = 1, 13
SUIT_LETTERS = "CDHS"
RANK_LETTERS = "A23456789TJQK"


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king) and a suit from 0 to 3, in the order C D H S."""

    rank: int
    suit: int

    @property
    def is_red(self) -> bool:
        return DIAMONDS <= self.suit <= HEARTS

    @property
    def words(self) -> Words:
        return CARD_NAMES[self.rank - 1](SUIT_NAMES[self.suit]) if self.rank else UNSEEN_CARD

    @property
    def name(self) -> str:
        """In English: "7 of diamonds"."""
        return self.words.english

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit] if self.rank else "??"


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for rank in range(ACE, KING + 1) for suit in SUITS)
UNKNOWN = Card(0, 0)  # stands for a card that the player has not seen

_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_SPELLINGS = {spelling: card for card in DECK for spelling in (str(card), str(card)[::-1])}


def whole_suits(*suits: int) -> Cards:
    """Ace to king in each of the suits."""
    return tuple(Card(rank, suit) for suit in suits for rank in range(ACE, KING + 1))


def parse_card(text: str) -> Card:
    """The card that `text` spells: `7D`, `td`, `10♦` or `D7`."""
    word = text.strip().translate(_SYMBOLS).upper().replace("10", "T")
    if word not in _SPELLINGS:
        raise NotationError(
            say("{text} is not a card: write rank and suit, like 7H, TS or 10S.", text=quoted(text))
        )
    return _SPELLINGS[word]
