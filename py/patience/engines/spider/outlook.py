"""The chance at an exit, as the network sees it. tools/adviser/spider.c must see it alike.

Each column is a part, described by its face-up runs: the length of each, its highest rank, what it
lies on and how deep it lies. The table's rows tell of what the columns could do for each other.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from patience.engines.network import Network, rectified
from patience.engines.spider import networks
from patience.engines.spider.columns import EMPTY, Column
from patience.rules.cards import KING

_ON_TABLE, _ON_FACE_DOWN, _ON_OTHER_SUIT, _ON_HIGHER, _ON_LOWER = _LINKS = range(5)
_DEPTHS, _MOST_RUNS = 3, 16
_LENGTH_ROW = _DEPTHS * len(_LINKS) * KING
_TOP_ROW = _LENGTH_ROW + _DEPTHS * KING
_SHAPE_ROW = _TOP_ROW + KING + 1
_ROW_COUNT = _SHAPE_ROW + 6 * 6
# Among the table's rows.
_SUITS_ROW, _SPACE_ROW, _UNSEEN_ROW, _MOVES_ROW = 12, 20, 25, 37
_JOINS_ROW, _RANKS_ROW, _COVER_ROW = 42, 46, 57


class _Part(NamedTuple):
    """The masks have 16 bits for each suit."""

    row: int
    hidden: int
    face_up: int
    gives: int  # the top card
    needs: int  # the parent in suit of the top run
    stuck: int  # the same, unless the run lies on a card of that rank


class Outlook:
    def __init__(self, suit_count: int) -> None:
        by_suits = {1: networks.ONE_SUIT, 2: networks.TWO_SUITS}
        self._network = _network(by_suits.get(suit_count, networks.FOUR_SUITS))
        self._parts: dict[Column, _Part] = {}

    def chance(self, columns: list[Column], draws_left: int, is_draw: bool) -> int:
        """Of the position after an exit, or the one from which a draw is made."""
        total = unseen = face_up = gives = needs = stuck = 0
        cards = len(columns) * draws_left
        for column in columns:
            part = self._parts.get(column) or self._part_of(column)
            total += part.row
            unseen += part.hidden
            face_up |= part.face_up
            gives |= part.gives
            needs |= part.needs
            stuck |= part.stuck
            cards += column.height
        if is_draw:  # it covers every top card, so what could move before it no longer counts
            needs = stuck = 0
        cover = max([(face_up >> shift & 0xFFFF).bit_count() for shift in (0, 16, 32, 48)])
        rows = self._network.table_rows
        table = (
            rows[2 * min(draws_left, 5) + is_draw]
            + rows[_SUITS_ROW + max(0, min(8 - cards // KING, 7))]
            + rows[_SPACE_ROW + min(columns.count(EMPTY), 4)]
            + rows[_UNSEEN_ROW + min((unseen + 3) // 4, 11)]
            + rows[_MOVES_ROW + min((_ranks(stuck) & _ranks(gives)).bit_count(), 4)]
            + rows[_JOINS_ROW + min((needs & gives).bit_count(), 3)]
            + rows[_RANKS_ROW + _ranks(gives).bit_count()]
            + rows[_COVER_ROW + max(0, cover - 9)]
        )
        return self._network.chance(total, table)

    def _part_of(self, column: Column) -> _Part:
        rows = self._network.rows
        total = depth = breaks = face_up = 0
        run = column
        while run.high:
            face_up |= (2 << run.high) - (1 << run.low) << 16 * run.suit
            if depth < _MOST_RUNS:
                level, link = min(depth, _DEPTHS - 1), _link(run)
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
        self._parts[column] = _Part(rectified(total), run.height, face_up, gives, needs, stuck)
        return self._parts[column]


@cache
def _network(text: str) -> Network:
    return Network(text, _ROW_COUNT)


def _link(run: Column) -> int:
    below = run.below
    if not below.high:
        return _ON_TABLE if below is EMPTY else _ON_FACE_DOWN
    if below.low == run.high + 1:
        return _ON_OTHER_SUIT
    return _ON_HIGHER if below.low > run.high else _ON_LOWER


def _ranks(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0xFFFF
