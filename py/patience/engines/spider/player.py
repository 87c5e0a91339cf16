"""A simulated Spider player who sees neither the face-down cards nor the stock."""

from __future__ import annotations

from random import Random

from patience.engines.spider.columns import (
    EMPTY,
    Change,
    Column,
    ColumnTable,
    as_move,
    card_code,
    changed,
    filling_moves,
    likely_moves,
    run_count,
)
from patience.rules.game import Game
from patience.rules.notation import DRAW, Move
from patience.rules.position import Position

TRIES = 20

_IN_SUIT, _OTHER_SUIT, _TO_SPACE = 30, 15, 0
_WHIM = 8


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._start = start

    def score(self) -> int:
        """Minus the separate runs left on the table, over all tries."""
        table = ColumnTable()
        return -sum(Try(table, self._start, seed).play() for seed in range(TRIES))


class Try:
    """Follows the usual advice, with whims, and never looks ahead or undoes a move."""

    def __init__(self, table: ColumnTable, position: Position, seed: int) -> None:
        self.moves: list[Move] = []
        self._table = table
        self._chance = Random(seed).random
        self._columns = list(map(table.column_of, position.columns, position.hidden))
        self._stock = [card_code(card) for card in position.stock]

    def play(self) -> int:
        """Plays until no move helps and no draw is possible. Returns the runs left: 0 for a win."""
        while True:
            while helpful := list(filter(self._helps, likely_moves(self._table, self._columns))):
                self._make(max(helpful, key=self._appeal))
            if not (self._stock and self._fill_spaces()):
                return sum(map(run_count, self._columns)) + len(self._stock)
            self._columns = self._table.after_draw(self._columns, self._stock)
            self.moves.append(DRAW)
            del self._stock[: len(self._columns)]

    def _fill_spaces(self) -> bool:
        while EMPTY in self._columns:
            changes = filling_moves(self._table, self._columns)
            fillers = [change for change in changes if self._columns[change[1]] is EMPTY]
            if not fillers:
                return False
            self._make(max(fillers, key=self._appeal))
        return True

    def _helps(self, change: Change) -> bool:
        """Each such move joins a suit, mends a break or turns a card up, so play cannot loop."""
        giver, taker = self._columns[change[0]], self._columns[change[1]]
        return not _lies_in_sequence(giver) or (taker is not EMPTY and taker.suit == giver.suit)

    def _appeal(self, change: Change) -> float:
        """In suit first, spaces last; high cards before low; short columns before long."""
        giver, taker = self._columns[change[0]], self._columns[change[1]]
        kind = (
            _TO_SPACE if taker is EMPTY else _IN_SUIT if taker.suit == giver.suit else _OTHER_SUIT
        )
        return kind + giver.high - giver.below.height + _WHIM * self._chance()

    def _make(self, change: Change) -> None:
        self.moves.append(as_move(change))
        self._columns = changed(self._columns, change)


def _lies_in_sequence(column: Column) -> bool:
    return not column.on_face_down and column.below.low == column.high + 1
