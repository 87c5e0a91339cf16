"""A simulated Klondike player who cannot see the face-down cards."""

from __future__ import annotations

from random import Random

from patience.engines.klondike.bits import (
    ALL,
    KINGS,
    bits_in,
    foundation_cards,
    uncovered,
    with_twins,
)
from patience.engines.klondike.board import Board
from patience.rules.game import Game
from patience.rules.position import Position

TRIES = 100
_WIN = 10_000  # more than all the cards that all the tries can turn up


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._board = Board(game, start)
        self._face_down = sum(start.hidden)

    def score(self) -> int:
        """The wins first, and then the cards turned up."""
        wins, turned = self.results()
        return _WIN * wins + turned

    def results(self) -> tuple[int, int]:
        """The games won and the cards turned up, over all tries."""
        tries = [Try(self._board, seed) for seed in range(TRIES)]
        wins = sum(one.play() for one in tries)
        return wins, sum(self._face_down - one.face_down for one in tries)


class Try:
    """Follows the usual advice, with whims, and never undoes a move.

    Its choices rest on the face-up cards, the top of the waste and the heights of the columns.
    """

    def __init__(self, board: Board, seed: int) -> None:
        self.steps: list[int] = []  # as in a plan: the card, negative if it went home
        self._board = board
        self._chance = Random(seed).random
        self._fixed, self._face_up, self._home = board.fixed, board.face_up, board.home
        self._row = list(board.stock.row)
        self._homeward = self._fitting = self._helpful = 0

    @property
    def face_down(self) -> int:
        return (self._fixed & ~self._face_up & ~self._board.stock.cards).bit_count()

    def play(self) -> bool:
        """Plays until the game is won, the passes run out or two in a row change nothing."""
        stock, row = self._board.stock, self._row
        cursor, recycles, idle_passes = stock.cursor, 0, 0
        self._play_columns()
        while row and idle_passes < 2:
            steps_before = len(self.steps)
            is_last_chance = idle_passes > 0 or recycles == stock.recycles
            while True:
                while cursor and self._takes(row[cursor - 1], is_last_chance):
                    cursor -= 1
                    del row[cursor]
                if cursor == len(row):
                    break
                cursor = min(cursor + stock.draw_size, len(row))
            if recycles == stock.recycles:
                break
            cursor, recycles = 0, recycles + 1
            idle_passes = 0 if len(self.steps) > steps_before else idle_passes + 1
        return self._home == ALL

    def _takes(self, card: int, is_last_chance: bool) -> bool:
        """Plays the top waste card or leaves it."""
        if not card & (self._homeward | self._fitting):
            return False
        if not (is_last_chance or self._chance() < (0.95 if card & self._helpful else 0.8)):
            return False
        is_safe = card & foundation_cards(self._home)[1]
        builds = card & self._fitting and (card & self._helpful or not card & self._homeward)
        self._step(card if builds and not is_safe else -card)
        self._play_columns()
        return True

    def _play_columns(self) -> None:
        """Sends safe cards home and turns cards up, favouring tall columns, while it can."""
        beneath = self._board.beneath
        while True:
            face_up = self._face_up
            heads = face_up & self._fixed
            self._homeward, safe, _ = foundation_cards(self._home)
            if safe := safe & face_up:
                self._step(-(safe & -safe))
                continue
            tops = uncovered(face_up, face_up ^ heads)
            has_space = (heads | face_up & KINGS).bit_count() < 7
            self._fitting = tops >> 4 | (KINGS if has_space else 0)
            homeward = self._homeward & face_up & tops
            if movable := heads & (self._fitting | homeward):
                card = max(
                    bits_in(movable),
                    key=lambda card: beneath[card].bit_count() + 5 * self._chance(),
                )
                self._step(card if card & self._fitting else -card)
            elif homeward and (not self._row or self._chance() < 0.9):
                self._step(-(homeward & -homeward))
            else:
                self._helpful = with_twins(heads) << 4
                return

    def _step(self, step: int) -> None:
        self.steps.append(step)
        card = abs(step)
        if card & self._fixed:
            loosened, shown = self._board.frees[card]
            self._fixed ^= loosened
            self._face_up |= shown
        self._face_up = self._face_up | card if step > 0 else self._face_up & ~card
        if step < 0:
            self._home |= card
