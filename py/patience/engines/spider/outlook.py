"""The chance at an exit, as the network sees it. tools/adviser/spider.c must see it alike.

Each column is a part, described by its face-up runs: the length of each, its highest rank, what it
lies on and how deep it lies. The table's rows tell of what the columns could do for each other.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from patience.engines.network import Network
from patience.engines.spider import networks
from patience.engines.spider.columns import EMPTY, Column
from patience.rules.cards import KING

_ON_TABLE, _ON_FACE_DOWN, _ON_OTHER_SUIT, _ON_HIGHER, _ON_LOWER = _LINKS = range(5)
_WIDTH = 32
_DEPTHS, _MOST_RUNS = 3, 16
_LENGTH_ROW = _DEPTHS * len(_LINKS) * KING
_TOP_ROW = _LENGTH_ROW + _DEPTHS * KING
_SHAPE_ROW = _TOP_ROW + KING + 1
_ROW_COUNT = _SHAPE_ROW + 6 * 6
# Among the table's rows.
_SUITS_ROW, _SPACE_ROW, _UNSEEN_ROW, _MOVES_ROW = 12, 20, 25, 37
_JOINS_ROW, _RANKS_ROW, _COVER_ROW, _DIGGING_ROW, _NEAR_ROW = 42, 46, 57, 62, 134
_MASK = (1 << 64) - 1


class _Part(NamedTuple):
    row: int  # mixed
    hidden: int
    hosts: int  # the ranks that its runs need, but for those that lie on one
    digging: int  # the first of its rows that tell how many of those are lacking
    # Six sets of cards, with 16 bits for each suit: those face up, the top one, the top run's
    # parent in suit, the same unless it lies on that rank, and every run's last card and parent.
    masks: int


class Outlook:
    def __init__(self, suit_count: int) -> None:
        by_suits = {1: networks.ONE_SUIT, 2: networks.TWO_SUITS}
        self._network = _network(by_suits.get(suit_count, networks.FOUR_SUITS))
        self._parts: dict[Column, _Part] = {}

    def chance(self, columns: list[Column], draws_left: int, is_draw: bool) -> int:
        """Of the position after an exit, or the one from which a draw is made."""
        total = unseen = masks = 0
        cards, known = len(columns) * draws_left, self._parts
        parts = [known.get(column) or self._part_of(column) for column in columns]
        for column, (row, hidden, _, _, its_masks) in zip(columns, parts, strict=True):
            total += row
            unseen += hidden
            masks |= its_masks
            cards += column.height
        gives, needs, stuck = masks >> 64 & _MASK, masks >> 128 & _MASK, masks >> 192 & _MASK
        all_give, all_need = masks >> 256 & _MASK, masks >> 320
        rows, tops = self._network.table_rows, _ranks(gives)
        digging_rows = rows[_DIGGING_ROW + 36 * is_draw :]
        for _, _, hosts, digging, _ in parts:
            if hosts:
                lacking = (hosts & ~tops).bit_count()
                total += digging_rows[digging + (12 * lacking if lacking < 2 else 24)]
        near = _NEAR_ROW + 18 * is_draw
        total += (
            rows[near + min((all_need & gives).bit_count(), 5)]
            + rows[near + 6 + min((needs & all_give).bit_count(), 5)]
            + rows[near + 12 + min((all_need & all_give).bit_count() // 3, 5)]
        )
        if is_draw:  # it covers every top card, so what could move before it no longer counts
            needs = stuck = 0
        cover = max([(masks >> shift & 0xFFFF).bit_count() for shift in (0, 16, 32, 48)])
        return self._network.chance(
            total
            + rows[2 * min(draws_left, 5) + is_draw]
            + rows[_SUITS_ROW + max(0, min(8 - cards // KING, 7))]
            + rows[_SPACE_ROW + min(columns.count(EMPTY), 4)]
            + rows[_UNSEEN_ROW + min((unseen + 3) // 4, 11)]
            + rows[_MOVES_ROW + min((_ranks(stuck) & tops).bit_count(), 4)]
            + rows[_JOINS_ROW + min((needs & gives).bit_count(), 3)]
            + rows[_RANKS_ROW + tops.bit_count()]
            + rows[_COVER_ROW + max(0, cover - 9)]
        )

    def _part_of(self, column: Column) -> _Part:
        rows = self._network.rows
        total = depth = breaks = face_up = hosts = all_give = all_need = 0
        run = column
        while run.high:
            link, suit = _link(run), 16 * run.suit
            face_up |= (2 << run.high) - (1 << run.low) << suit
            all_give |= 1 << run.low + suit
            all_need |= 2 << run.high + suit
            if link != _ON_OTHER_SUIT:
                hosts |= 2 << run.high
            if depth < _MOST_RUNS:
                level = depth if depth < _DEPTHS else _DEPTHS - 1
                total += rows[(level * len(_LINKS) + link) * KING + run.high - 1]
                total += rows[_LENGTH_ROW + level * KING + run.high - run.low]
                breaks += link != _ON_OTHER_SUIT
            run, depth = run.below, depth + 1
        total += rows[_TOP_ROW + column.low]
        total += rows[_SHAPE_ROW + 6 * min(run.height, 5) + min(breaks, 5)]
        gives = needs = stuck = 0
        if column.high:
            gives, needs = 1 << column.low + 16 * column.suit, 2 << column.high + 16 * column.suit
            stuck = 0 if _link(column) == _ON_OTHER_SUIT else needs
        masks = (
            face_up | gives << 64 | needs << 128 | stuck << 192 | all_give << 256 | all_need << 320
        )
        digging = 4 * min(run.height, 2) + min(depth - 1, 3)
        part = _Part(self._network.mixed([total]), run.height, hosts, digging, masks)
        self._parts[column] = part
        return part


@cache
def _network(text: str) -> Network:
    return Network(text, _ROW_COUNT, _WIDTH)


def _link(run: Column) -> int:
    below = run.below
    if not below.high:
        return _ON_TABLE if below is EMPTY else _ON_FACE_DOWN
    if below.low == run.high + 1:
        return _ON_OTHER_SUIT
    return _ON_HIGHER if below.low > run.high else _ON_LOWER


def _ranks(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0xFFFF
