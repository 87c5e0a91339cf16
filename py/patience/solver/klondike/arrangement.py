"""The ways to share the loose cards between the foundations and the columns.

An arrangement is the mask of loose cards that are down on the columns, each with a parent or a
space of its own. A player can always get from one to another that holds it, by taking cards back
from the highest rank down, and return the same way.
"""

from __future__ import annotations

from patience.solver.klondike.bits import KINGS, PAIRS, SUIT_OF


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
