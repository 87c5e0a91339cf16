"""The chance at an exit, as the network sees it. tools/adviser/klondike.c must see it alike.

Each card that is not at home is a part. It is described by its own code and its neighbours': what
kind of card each is, whether it fits somewhere, its place in the stock, its stage (how soon it
could be freed) and its gap (how many lower cards of its suit are fixed in the columns).
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import accumulate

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
from patience.engines.klondike.board import PASS_BITS
from patience.engines.klondike.exits import Ground, View
from patience.engines.network import Network

_WIDTH = 64
# The kinds are: home, down, unseen, on offer, on offer in the next pass, within reach, out of
# reach, and a head over 0 to 6 cards. A code is twice the kind, 1 if it fits, and 32 for each gap.
_UNSEEN, _HEAD, _DEEPEST = 2, 7, 6
_SPACES, _NO_CARD, _STATES, _GAPS = 28, 31, 32, 5
# A stage is the round in which a card is freed, up to `_LATE`, or else one of the other three.
_LATE, _GOES_HOME, _STUCK, _WANTED, _STAGES = 4, 5, 6, 7, 8
_MOST_UNSEEN, _MOST_STOCK, _MOST_SPACES, _MOST_RECYCLES = 21, 24, 2, 2
# Each role has a row for each state, then for each gap, stage and place above 0. The roles are the
# card itself, its twin, parents, grandparents, children, and the next down and up in its suit.
_ROLES, _ROLE_ROWS = 7, _STATES + _GAPS - 1 + _STAGES - 1 + _MOST_STOCK
_RANK_ROW, _RECYCLE_ROW, _STOCK_GAP_ROW, _ROW_COUNT = accumulate(
    (_ROLES * _ROLE_ROWS, 13, _MOST_RECYCLES + 1, _GAPS)
)
_UNSEEN_ROW, _STOCK_ROW, _SPACE_ROW, _PASS_ROW = 7, 29, 54, 57  # among the table's rows

_CODES_KEPT = 4_000
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


class _Rows:
    """A network's rows, added up in the ways that many cards share."""

    def __init__(self, text: str) -> None:
        self.network = Network(text, _ROW_COUNT, _WIDTH)
        rows = self.network.rows
        ranks = rows[_RANK_ROW:_RECYCLE_ROW]
        self._by_recycles = [
            [[rank + recycles + gap for gap in rows[_STOCK_GAP_ROW:]] for rank in ranks]
            for recycles in rows[_RECYCLE_ROW:_STOCK_GAP_ROW]
        ]
        self.in_each_role = lru_cache(_CODES_KEPT)(self._in_each_role)

    def _in_each_role(self, code: int, stage: int, place: int) -> tuple[int, ...]:
        """What a card adds to its own part, and to that of each neighbour."""
        gap, state = divmod(code, _STATES)
        chosen, last = [state], _STATES - 1
        for value, count in ((gap, _GAPS), (stage, _STAGES), (min(place, _MOST_STOCK), 0)):
            chosen += [last + value] if value else []
            last += count - 1
        rows = [self.network.rows[row:_RANK_ROW:_ROLE_ROWS] for row in chosen]
        return tuple(map(sum, zip(*rows, strict=True)))

    def parts(
        self, told: list[tuple[int, ...]], recycles: int, gaps: bytes, cards: int
    ) -> list[int]:
        """`told` is `in_each_role` of each card, then of the kings' parents, then of no card."""
        own, twin, parent, grandparent, child, lower, higher = zip(*told, strict=True)
        by_rank, parts = self._by_recycles[recycles], []
        for pair in range(0, 52, 2):
            if cards >> pair & 3:
                # Below the aces, an index counts from the end, and so finds no card.
                shared = parent[pair + 4] + parent[pair + 5] + child[pair - 4] + child[pair - 3]
                shared += grandparent[pair + 8] + grandparent[pair + 9]
                for card in (pair, pair + 1):
                    if cards >> card & 1:
                        above = higher[card + 4 ^ 2 if card < 48 else -1]
                        near = own[card] + twin[card ^ 1] + lower[card - 4 ^ 2] + above
                        parts.append(shared + near + by_rank[card >> 2][gaps[card]])
        return parts


def chance_at(ground: Ground, state: View) -> int:
    fixed, heads, offer = state[:3]
    stock, home = fixed & ground.stock.cards, ground.home(fixed)
    down = ALL ^ fixed ^ home
    spaces = ground.column_count - heads.bit_count() - 1
    down = next(iter(arrangements(down, down | heads, home, spaces)), down)
    spaces = max(0, min(spaces - (down & KINGS).bit_count(), _MOST_SPACES))
    recycles_left = max(0, offer.bit_length() - 1) // PASS_BITS
    recycles = min(recycles_left, _MOST_RECYCLES)
    row = [] if ground.stock.is_open else [card for card in ground.stock.row if card & fixed]
    places = [0] * 62
    for place, card in enumerate(row, 1):
        places[card.bit_length() - 1] = place

    fits = uncovered(down | heads, down) >> 4 | (KINGS if spaces else 0)
    stages, reach = _foresee(ground, state, row, down, fits)
    kinds = _spread(down) + _UNSEEN * _spread(fixed) + _spread(stock)
    if not ground.stock.is_open:
        for nearer in (offer >> PASS_BITS * recycles_left, offer, reach):
            kinds += _spread(stock & ~nearer)
    for head in bits_in(heads):
        kinds += _HEAD - _UNSEEN + min(ground.depths[head], _DEEPEST) << 8 * head.bit_length() - 8
    fits = _fitting(fits, ALL ^ fixed ^ down | offer & stock)
    codes = (2 * kinds + _spread(fits) + _STATES * _gaps(fixed ^ stock)).to_bytes(52, "little")
    codes += bytes([_SPACES + spaces] * 4 + [_NO_CARD] * 6)

    rows = _rows_for(ground.stock.is_open, ground.stock.recycles is not None)
    told = list(map(rows.in_each_role, codes, stages.to_bytes(62, "little"), places))
    parts = rows.parts(told, recycles, _gaps(stock).to_bytes(52, "little"), fixed | down)
    table_rows = rows.network.table_rows
    table = (
        table_rows[min(state.turning, _DEEPEST)]
        + table_rows[_UNSEEN_ROW + min(ground.unseen(state).bit_count(), _MOST_UNSEEN)]
        + table_rows[_STOCK_ROW + min(stock.bit_count(), _MOST_STOCK)]
        + table_rows[_SPACE_ROW + spaces]
        + table_rows[_PASS_ROW + recycles]
    )
    return rows.network.chance(rows.network.mixed(parts) + table)


@lru_cache(maxsize=1)
def _rows_for(is_open: bool, is_limited: bool) -> _Rows:
    return _Rows(networks.OPEN if is_open else networks.LIMITED if is_limited else networks.ENDLESS)


def _foresee(ground: Ground, state: View, row: list[int], down: int, fits: int) -> tuple[int, int]:
    """Frees every seen card that has somewhere to go, round after round, as if none took another's
    place. Gives a byte for each card's stage, and the stock cards that came within reach.
    """
    fixed, heads, offer = state[:3]
    stock, reach, stages, stage = fixed & ground.stock.cards, offer & ALL, 0, 0
    comes_round = ground.stock.recycles is None or offer > ALL
    last_in_column = sum([head for head in bits_in(heads) if not ground.depths[head]])
    while True:
        home = lowest_runs(fixed)
        fits = _fitting(fits, home & ~down | stock & ~fixed)
        playable = (fits | foundation_cards(home)[0]) & fixed
        if not (freed := playable & (reach | heads)):
            break
        fixed ^= freed
        stage = min(stage + 1, _LATE)
        stages += stage * _spread(freed)
        if freed & last_in_column:
            fits |= KINGS
        if freed & stock:
            reach |= _uncovered_by(stock & ~fixed, row, ground.stock.draw_size, comes_round)
    stages += _STUCK * _spread(fixed) + (_WANTED - _STUCK) * _spread(playable)
    return stages + _GOES_HOME * _spread(down & home), reach


def _uncovered_by(taken: int, row: list[int], draw_size: int, comes_round: bool) -> int:
    """The stock cards that would come on offer if some of these were taken."""
    reach = beneath = gone = 0
    for place, card in enumerate(row, 1):
        if comes_round and place % draw_size <= gone:
            reach |= card
        if card & taken:
            reach |= beneath
            gone += 1
        beneath = card
    return reach


def _fitting(fits: int, to_hand: int) -> int:
    """With the cards that would fit once some of those to hand had been built."""
    while more := with_twins(fits & to_hand) >> 4 & ~fits:
        fits |= more
    return fits


@lru_cache(_CODES_KEPT)
def _spread(mask: int) -> int:
    """A byte for each bit."""
    return int.from_bytes(format(mask, "b").encode().translate(_BITS_AS_BYTES), "big")


def _gaps(mask: int) -> int:
    """A byte for each card: how many lower cards of its suit are in the mask."""
    return sum([_suit_gaps(mask & suit, suit) for suit in SUIT_MASKS])


@cache
def _suit_gaps(mask: int, suit: int) -> int:
    return sum(_spread(suit & -2 * card) for card in bits_in(mask)[: _GAPS - 1])
