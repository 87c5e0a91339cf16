"""Short lines in Pyramid."""

from __future__ import annotations

from patience.engines.beam import Beam
from patience.engines.clearing import Board
from patience.engines.pyramid.loose import LooseGame
from patience.engines.pyramid.search import (
    NO_CARD,
    PASS,
    State,
    Step,
    spelled,
    start_of,
    steps_from,
    time_allowed,
)
from patience.engines.work import Budget, Work
from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import HOME, Move
from patience.rules.position import Position

_CARD, _IN_ROW = 12, 2  # what each costs, against each pair of which one card waits for the other


def shorten(game: Game, position: Position, line: list[Move], budget: Budget) -> Work[list[Move]]:
    return (yield from _Beam(game, position, budget).shortened(line, budget))


class _Beam(Beam[State, Step]):
    """Kings do not count."""

    def __init__(self, game: Game, start: Position, budget: Budget) -> None:
        self._game, self._start = game, start
        self._board = Board(game, start)
        self._loose = LooseGame(self._board, budget)
        self._too_late = time_allowed(game, start)
        self._judged: dict[int, tuple[int, int]] = {}

    def along(self, line: list[Move]) -> dict[int, tuple[int, State]]:
        return {0: (0, start_of(self._loose, self._start))}

    def length(self, line: list[Move]) -> int:
        return sum(move.target != HOME for move in line)

    def children(self, state: State) -> list[tuple[int, State, Step]]:
        _, row, _, time = state
        children = []
        for child, step in steps_from(self._loose, state):
            cards, _, counts, then = child
            if then < self._too_late and self._loose.clears(cards, counts):
                card, _, index = step
                gap = then % PASS + (card == NO_CARD)  # the waste's size when the pair is taken
                if then // PASS > time // PASS:
                    gap += len(row) + 1
                draws = 0 if index == NO_CARD else max(0, gap - time % PASS)
                children.append((draws + 1, child, step))
        return children

    def judged(self, state: State) -> tuple[int, int] | None:
        cards, row, _, _ = state
        if not cards:
            return None
        if cards not in self._judged:
            left = [card for card in self._board.cards if cards >> card & 1]
            cost = sum(_CARD + self._board.beneath[card].bit_count() for card in left)
            paired = sum(self._board.ranks[card] != KING for card in left)
            self._judged[cards] = cost, (paired + 1) // 2
        cost, least = self._judged[cards]
        return cost + _IN_ROW * len(row), least

    def spelled(self, opening: list[Move], start: State, steps: list[Step]) -> list[Move]:
        return spelled(self._game, self._start, self._board, steps)
