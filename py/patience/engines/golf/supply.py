"""Counts whether enough cards are left for the table's cards to go on.

Each card on the waste is covered once at most. So for any set of ranks, the table's cards of those
ranks must not outnumber the cards next to them in rank: on the table, in the stock or on top of the
waste. All the counts that matter are kept in one integer, a byte for each set, and added at once.
"""

from __future__ import annotations

from functools import cache

from patience.rules.cards import ACE, KING
from patience.rules.values.home import Home

_RANKS = range(ACE, KING + 1)
_LONGEST_SET = 7


class Supply:
    """Lists are by rank. Rank 0 stands for an empty waste."""

    def __init__(self, home: Home) -> None:
        # Only ranks two apart compete for the same cards.
        sets = [
            {(first + 2 * step - 1) % KING + 1 for step in range(size)}
            for first in _RANKS
            for size in range(1, _LONGEST_SET + 1)
            if home.wraps or first + 2 * (size - 1) <= KING
        ]
        self.ones = _bytes([True] * len(sets))
        self.enough = 128 * self.ones  # a set's top bit stays set while its count is not negative
        self.gives = [_bytes([bool(ranks & joins) for ranks in sets]) for joins in home.neighbours]
        self.needs = [_bytes([rank in ranks for ranks in sets]) for rank in range(KING + 1)]


supply_of = cache(Supply)


def _bytes(counts: list[bool]) -> int:
    return int.from_bytes(bytes(counts))
