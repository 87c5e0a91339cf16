"""Cards as bits, laid out so that one shift finds every card's parents.

Twins are the two cards of one rank and colour. A card's parents are the twins that it can be built
on, and it is their child. Each rank takes four bits, twins lie side by side, and the colours swap
places from rank to rank, so a card's parents lie four bits above it and its twin.

An arrangement is the mask of loose cards that are down on the columns, each with a parent or a
space of its own. A player can always get from one to another that holds it, by taking cards back
from the highest rank down, and return the same way.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from patience.rules.cards import DECK, SUITS, Card

ALL = (1 << 52) - 1
KINGS = 15 << 48
PAIRS = ALL // 3  # the lower bit of every two twins


def bit_of(card: Card) -> int:
    return 1 << (4 * card.rank - 4 + 2 * ((card.rank + card.is_red) % 2) + card.suit // 2)


def mask_of(cards: Iterable[Card]) -> int:
    return sum(map(bit_of, cards))


def bits_in(mask: int) -> list[int]:
    """The cards of a mask, lowest rank first."""
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def with_twins(mask: int) -> int:
    return ((mask | mask >> 1) & PAIRS) * 3


CARD = {bit_of(card): card for card in DECK}
SUIT_MASKS = tuple(mask_of(card for card in DECK if card.suit == suit) for suit in SUITS)
SUIT_OF = {bit: SUIT_MASKS[card.suit] for bit, card in CARD.items()}
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = SUIT_MASKS


def lowest_runs(missing: int) -> int:
    """In each suit, the cards below the lowest missing one."""
    clubs, diamonds = missing & _CLUBS, missing & _DIAMONDS
    hearts, spades = missing & _HEARTS, missing & _SPADES
    return (
        (clubs - 1) & _CLUBS
        | (diamonds - 1) & _DIAMONDS
        | (hearts - 1) & _HEARTS
        | (spades - 1) & _SPADES
    ) & ~missing


def uncovered(face_up: int, loose: int) -> int:
    """The twins of which one is a column's top card, given the cards that lie on a parent."""
    children = loose << 4 & ALL
    # Each pair of bits counts the face-up twins less their children.
    spare = face_up - (face_up >> 1 & PAIRS) - children + (children >> 1 & PAIRS)
    return ((spare | spare >> 1) & PAIRS) * 3


@cache
def foundation_cards(home: int) -> tuple[int, int, int]:
    """The cards that go home next, those of them that are safe there, and the unsafe top cards."""
    heights = [(home & suit).bit_count() for suit in SUIT_MASKS]
    wanted = safe = unsafe_tops = 0
    for suit, height in enumerate(heights):
        highest_safe = min(heights[suit ^ 1] + 2, heights[suit ^ 2] + 2, heights[3 - suit] + 3)
        missing = SUIT_MASKS[suit] & ~home
        wanted |= missing & -missing
        if height < highest_safe:
            safe |= missing & -missing
        elif height > highest_safe:
            unsafe_tops |= bit_of(Card(height, suit))
    return wanted, safe, unsafe_tops


def arrangements(down: int, parents: int, home: int, spaces: int, stock: int = 0) -> list[int]:
    """Arrangements that hold `down`, among them all the least ones.

    While some twins are short of `parents`, one more is fetched from `stock`, or from `home` with
    every card above it. Only the choice between the two twins branches.
    """
    none_for_one = (down | down >> 1) << 4 & ~(parents | parents >> 1)
    one_for_two = (down & down >> 1) << 4 & ~(parents & parents >> 1)
    lacking = (none_for_one | one_for_two) & PAIRS
    if not lacking:
        return [down] if (down & KINGS).bit_count() <= spaces else []
    lacking &= -lacking
    found = []
    for parent in (lacking, lacking << 1):
        if parent & (home | stock) & ~down:
            fetched = parent | home & SUIT_OF[parent] & -parent
            found += arrangements(down | fetched, parents | fetched, home, spaces, stock)
    return found


def linked(reached: list[int], others: list[int], heads: int, home: int, spaces: int) -> list[int]:
    """Those of `others` that can be got to from one of `reached`, through ones that hold both."""
    unlinked = [other for other in others if other not in reached]
    pending = list(reached)
    while pending and unlinked:
        one = pending.pop()
        for other in tuple(unlinked):
            both = one | other
            if arrangements(both, both | heads, home, spaces):
                unlinked.remove(other)
                pending.append(other)
    return [other for other in others if other not in unlinked]
