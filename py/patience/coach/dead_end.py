"""A dead end: a position from which every line only shuffles cards about."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable

from patience.games import Game, Position
from patience.rules.notation import DRAW, RECYCLE, WASTE, Move

_MOST_POSITIONS = 3000


class DeadEndSearch:
    """Breadth-first and unpruned, a position at a time, so that it can run between inputs."""

    def __init__(self, game: Game, position: Position) -> None:
        self._game = game
        self._start = position
        self._waiting = deque([position])
        self._seen = {self._key(position)}
        # None while the search is unfinished.
        self.is_dead: bool | None = False if game.is_won(position) else None

    def step(self) -> None:
        game, position = self._game, self._waiting.popleft()
        for move in game.legal_moves(position):
            after = game.apply_unchecked(position, move)
            if self._is_progress(move, after) or len(self._seen) > _MOST_POSITIONS:
                self.is_dead = False
                return
            if (key := self._key(after)) not in self._seen:
                self._seen.add(key)
                self._waiting.append(after)
        if not self._waiting:
            self.is_dead = True

    def proves_dead(self, game: Game, position: Position) -> bool:
        """Shuffling on from a dead end reaches another, with no need to search again."""
        return (
            self.is_dead is True
            and game is self._game
            and position.cards_home == self._start.cards_home
            and self._key(position) in self._seen
        )

    def _is_progress(self, move: Move, after: Position) -> bool:
        return (
            after.cards_home > self._start.cards_home
            or after.hidden != self._start.hidden
            or (move.source == WASTE and move != RECYCLE)
            or (move == DRAW and not self._game.draw_size)
        )

    def _key(self, position: Position) -> Hashable:
        # Which column or cell holds what makes no difference until a row is dealt: that's progress.
        position = self._game.identity(position)
        columns = tuple(sorted(zip(position.columns, position.hidden, strict=True)))
        cells = frozenset(position.cells)
        return columns, cells, position.stock, position.waste, position.pass_number
