"""Deal numbers, which mean the same cards here as in PySolFC."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random

from patience.errors import NotationError, quoted
from patience.rules.cards import ACE, CLUBS, DECK, DIAMONDS, HEARTS, KING, SPADES, Card
from patience.words import say

LAST_DEAL = 2**31 - 1
_LAST_MICROSOFT_DEAL = 32000


def parse_deal(text: str) -> int:
    """The deal number that `text` spells."""
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20):
        raise NotationError(
            say(
                "{text} is not a deal number: use 1 to {last}.",
                text=quoted(text),
                last=str(LAST_DEAL),
            )
        )
    return check_deal(int(digits))


def check_deal(number: int) -> int:
    if not 1 <= number <= LAST_DEAL:
        raise NotationError(
            say(
                "There is no deal {deal}: deals run from 1 to {last}.",
                deal=str(number),
                last=str(LAST_DEAL),
            )
        )
    return number


def shuffled_deck(number: int) -> list[Card]:
    """The 52 cards of a deal, in the order in which they are dealt."""
    if check_deal(number) <= _LAST_MICROSOFT_DEAL:
        return _deal_from(DECK, _microsoft_picker(number))
    return shuffled_suits(number, (CLUBS, SPADES, HEARTS, DIAMONDS))


def shuffled_suits(number: int, suits: Iterable[int]) -> list[Card]:
    """One ace-to-king run for each of `suits`, shuffled by a Mersenne Twister."""
    # Only `random()` is promised to give the same numbers in every Python version.
    fraction = Random(check_deal(number)).random
    cards = [Card(rank, suit) for suit in suits for rank in range(ACE, KING + 1)]
    return _deal_from(cards, lambda size: int(fraction() * size))


def _microsoft_picker(seed: int) -> Callable[[int], int]:
    def pick(size: int) -> int:
        nonlocal seed
        seed = (seed * 214013 + 2531011) % 2**31
        return (seed >> 16) % size

    return pick


def _deal_from(cards: Iterable[Card], pick: Callable[[int], int]) -> list[Card]:
    left = list(cards)
    dealt = []
    while left:
        index = pick(len(left))
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt
