"""The chance at an exit, as the network sees it. tools/adviser/klondike.c must see it alike.

Each card that is not at home is a part. It is described by its own code and its neighbours': what
kind of card each is, whether it fits somewhere, and its gap, which is how many lower cards of its
suit are fixed in the columns.
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter

from patience.engines.klondike import networks
from patience.engines.klondike.bits import (
    ALL,
    KINGS,
    SUIT_MASKS,
    arrangements,
    bits_in,
    foundation_cards,
    lowest_runs,
    uncovered,
    with_twins,
)
from patience.engines.klondike.board import PASS_BITS, Stock
from patience.engines.klondike.exits import Ground, View
from patience.engines.network import Network, rectified

# The kinds are: home, down, unseen, on offer, on offer in the next pass, within reach, out of
# reach, and a head over 0 to 6 cards. A code is twice the kind, 1 if it fits, and 32 for each gap.
_UNSEEN, _HEAD, _DEEPEST = 2, 7, 6
_SPACES, _NO_CARD, _STATES, _GAPS = 28, 31, 32, 5
_ROLES = (0, 1, 2, 2, 3, 3, 4, 4, 5, 6)  # of the neighbours, in the order of `_neighbours`
_RANK_ROW = 7 * (_STATES + _GAPS)
_RECYCLE_ROW = _RANK_ROW + 13
_PLACE_ROW = _RECYCLE_ROW + 3
_STOCK_GAP_ROW = _PLACE_ROW + 25
_UNSEEN_ROW, _STOCK_ROW, _SPACE_ROW, _PASS_ROW = 7, 29, 54, 57  # among the table's rows
_MOST_UNSEEN, _MOST_STOCK, _MOST_SPACES, _MOST_RECYCLES = 21, 24, 2, 2

_PARTS_KEPT = 20_000
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


def _neighbours(index: int) -> itemgetter[tuple[int, ...]]:
    """Itself, its twin, parents, grandparents, children, and the next down and up in its suit."""
    pair, none = index & ~1, 60
    child, lower = (pair - 4, index - 4 ^ 2) if index >= 4 else (none, none)
    higher = index + 4 ^ 2 if index < 48 else none
    above = (pair + 4, pair + 5, pair + 8, pair + 9)
    return itemgetter(index, index ^ 1, *above, child, child + 1, lower, higher)


_NEIGHBOURS = [_neighbours(index) for index in range(52)]
_RANKS = [index // 4 for index in range(52)]


class _Parts(dict[tuple[tuple[int, ...], int, int, int, int], int]):
    """The row of each card met lately, as most cards stay the same from one exit to the next."""

    def __init__(self, text: str) -> None:
        self.network = Network(text, _STOCK_GAP_ROW + _GAPS)
        starts = (role * (_STATES + _GAPS) for role in _ROLES)
        roles = (self.network.rows[start : start + _STATES + _GAPS] for start in starts)
        # For each neighbour, the sum of the two rows of each code.
        self._by_code = [
            [state + gap for gap in rows[_STATES:] for state in rows[:_STATES]] for rows in roles
        ]

    def __missing__(self, key: tuple[tuple[int, ...], int, int, int, int]) -> int:
        if len(self) == _PARTS_KEPT:
            self.clear()
        (codes, rank, recycles, place, stock_gap), rows = key, self.network.rows
        own = rows[_RANK_ROW + rank] + rows[_RECYCLE_ROW + recycles]
        own += rows[_PLACE_ROW + min(place, _MOST_STOCK)] + rows[_STOCK_GAP_ROW + stock_gap]
        part = self[key] = rectified(sum(map(list.__getitem__, self._by_code, codes), own))
        return part


def chance_at(ground: Ground, state: View) -> int:
    fixed, heads = state.fixed, state.heads
    stock, home = fixed & ground.stock.cards, ground.home(fixed)
    down = ALL ^ fixed ^ home
    spaces = ground.column_count - heads.bit_count() - 1
    down = next(iter(arrangements(down, down | heads, home, spaces)), down)
    spaces = max(0, min(spaces - (down & KINGS).bit_count(), _MOST_SPACES))
    recycles_left = max(0, state.offer.bit_length() - 1) // PASS_BITS
    recycles = min(recycles_left, _MOST_RECYCLES)
    row = [] if ground.stock.is_open else [card for card in ground.stock.row if card & fixed]
    codes = _codes(ground, state, row, down, spaces, recycles_left)
    places = [0] * 52
    for place, card in enumerate(row, 1):
        places[card.bit_length() - 1] = place

    parts = _parts_for(ground.stock.is_open, ground.stock.recycles is not None)
    cards = zip(_NEIGHBOURS, _RANKS, places, _gaps(stock).to_bytes(52, "little"), strict=True)
    in_play = compress(cards, _spread(fixed | down).to_bytes(52, "little"))
    total = sum([parts[near(codes), rank, recycles, at, gap] for near, rank, at, gap in in_play])
    rows = parts.network.table_rows
    table = (
        rows[min(state.turning, _DEEPEST)]
        + rows[_UNSEEN_ROW + min(ground.unseen(state).bit_count(), _MOST_UNSEEN)]
        + rows[_STOCK_ROW + min(stock.bit_count(), _MOST_STOCK)]
        + rows[_SPACE_ROW + spaces]
        + rows[_PASS_ROW + recycles]
    )
    return parts.network.chance(parts.network.mixed(total) + table)


@lru_cache(maxsize=1)
def _parts_for(is_open: bool, is_limited: bool) -> _Parts:
    return _Parts(
        networks.OPEN if is_open else networks.LIMITED if is_limited else networks.ENDLESS
    )


def _codes(
    ground: Ground, state: View, row: list[int], down: int, spaces: int, recycles: int
) -> bytes:
    """A code for each card, then the kings' parents, which tell of spaces, then no card."""
    fixed, heads, offer = state[:3]
    stock = fixed & ground.stock.cards
    fits = uncovered(down | heads, down) >> 4 | (KINGS if spaces else 0)
    to_hand = ALL ^ fixed ^ down | offer & stock
    while more := with_twins(fits & to_hand) >> 4 & ~fits:
        fits |= more
    kinds = _spread(down) + _UNSEEN * _spread(fixed) + _spread(stock)
    if not ground.stock.is_open:
        playable = fits | foundation_cards(lowest_runs(fixed))[0]
        reach = _within_reach(ground.stock, row, offer, playable, recycles)
        for nearer in (offer >> PASS_BITS * recycles, offer, reach):
            kinds += _spread(stock & ~nearer)
    for head in bits_in(heads):
        kinds += _HEAD - _UNSEEN + min(ground.depths[head], _DEEPEST) << 8 * head.bit_length() - 8
    codes = 2 * kinds + _spread(fits) + _STATES * _gaps(fixed ^ stock)
    return codes.to_bytes(52, "little") + bytes([_SPACES + spaces] * 4 + [_NO_CARD] * 8)


def _within_reach(stock: Stock, row: list[int], offer: int, playable: int, recycles: int) -> int:
    """The stock cards that taking other cards would probably bring on offer."""
    reach, above, taken = offer & ALL, 0, 0
    for card in reversed(row):
        if above & reach & playable:
            reach |= card
        above = card
    if recycles or stock.recycles is None:
        for place, card in enumerate(row, 1):
            if place % stock.draw_size <= taken:
                reach |= card
            if card & reach & playable:
                taken += 1
    return reach


def _spread(mask: int) -> int:
    """A byte for each bit."""
    return int.from_bytes(format(mask, "b").encode().translate(_BITS_AS_BYTES), "big")


def _gaps(mask: int) -> int:
    """A byte for each card: how many lower cards of its suit are in the mask."""
    return sum([_suit_gaps(mask & suit, suit) for suit in SUIT_MASKS])


@cache
def _suit_gaps(mask: int, suit: int) -> int:
    return sum(_spread(suit & -2 * card) for card in bits_in(mask)[: _GAPS - 1])
