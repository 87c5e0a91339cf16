"""Deal names, which mean the same cards here as in PySolFC."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from random import Random

from patience.errors import NotationError, quoted
from patience.rules.cards import CLUBS, DECK, DIAMONDS, HEARTS, SPADES, Card, Cards, whole_suits
from patience.words import say

# A deal has one form: an int up to LAST_DEAL, or else text like "12345678901234567890" or
# "ms146692". Stored, or in JavaScript, a longer int would lose digits.
Deal = int | str

MICROSOFT = "ms"
LAST_DEAL = 2**31 - 1
LAST_MICROSOFT_DEAL = 2**33 - 1
LAST_SHARED_DEAL = 32000  # up to here, the plain numbers are Microsoft's too
_MOST_DIGITS = 20
_FEWEST_RANDOM_DIGITS = 17  # in the deals that PySolFC picks


def parse_deal(text: str) -> Deal:
    """The deal that `text` names."""
    return numbered(*split_deal(text))


def check_deal(deal: Deal) -> Deal:
    """The one form of a deal that is given as any int, or as text."""
    return numbered(*split_deal(deal))


def numbered(prefix: str, number: int) -> Deal:
    return number if number <= (LAST_SHARED_DEAL if prefix else LAST_DEAL) else f"{prefix}{number}"


def split_deal(deal: Deal) -> tuple[str, int]:
    """The prefix as it was given, MICROSOFT or none, and the number."""
    prefix, number = _read(deal) if isinstance(deal, str) else ("", deal)
    if prefix and not 1 <= number <= LAST_MICROSOFT_DEAL:
        raise NotationError(
            say(
                "There is no deal {deal}: Microsoft's run from ms1 to ms{last}.",
                deal=f"{prefix}{number}",
                last=str(LAST_MICROSOFT_DEAL),
            )
        )
    if abs(number) >= 10**_MOST_DIGITS:
        raise NotationError(say("A deal number has at most 20 digits."))
    if number < 1:
        raise NotationError(
            say("There is no deal {deal}: deals start at 1.", deal=str(number)),
        )
    return prefix, number


def _read(text: str) -> tuple[str, int]:
    parts = re.fullmatch(r"#?\s*(ms|)\s*([0-9]+(?:[-_.,\s][0-9]+)*)", text[:80].strip().lower())
    groups = re.findall("[0-9]+", parts[2]) if parts else []
    digits = "".join(groups)
    # 1.5 and 1-100 are more likely a fraction and a range than 15 and 1100.
    is_doubtful = len(digits) < _FEWEST_RANDOM_DIGITS and (
        any(len(group) < 3 for group in groups[1:]) or (len(groups) == 2 and "-" in text)
    )
    if not parts or is_doubtful or len(digits) > _MOST_DIGITS or text[80:].strip():
        raise NotationError(
            say(
                "{text} is not a deal number: use up to 20 digits, or a name like ms146692.",
                text=quoted(text),
            )
        )
    return parts[1], int(digits)


def shuffled_deck(deal: Deal, deck: Cards = DECK) -> list[Card]:
    """The cards of a deal, in the order in which they are dealt."""
    prefix, number = split_deal(deal)
    if deck is DECK or sorted(deck) == list(DECK):
        if prefix or number <= LAST_SHARED_DEAL:
            return _deal_from(DECK, _microsoft_picker(number))
        deck = whole_suits(CLUBS, SPADES, HEARTS, DIAMONDS)
    elif prefix:
        raise NotationError(
            say(
                "This game has no deal {deal}: Microsoft's numbers are for games of one deck.",
                deal=f"{prefix}{number}",
            )
        )
    # Only `random()` is promised to give the same numbers in every Python version.
    fraction = Random(number).random
    return _deal_from(deck, lambda size: int(fraction() * size))


def _microsoft_picker(number: int) -> Callable[[int], int]:
    # The generator has 2**31 seeds. FreeCell Pro went further by altering what it gives.
    mask, added = ((0x7FFF, 0), (0x7FFF, 0x8000), (0xFFFF, 1), (0xFFFF, 1))[number >> 31]
    seed = number

    def pick(size: int) -> int:
        nonlocal seed
        seed = (seed * 214013 + 2531011) % 2**32
        return ((seed >> 16 & mask) + added) % size

    return pick


def _deal_from(cards: Iterable[Card], pick: Callable[[int], int]) -> list[Card]:
    left = list(cards)
    dealt = []
    while left:
        index = pick(len(left))
        left[index], left[-1] = left[-1], left[index]
        dealt.append(left.pop())
    return dealt
