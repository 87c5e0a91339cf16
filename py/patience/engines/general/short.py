"""Short lines for any game with foundations."""

from __future__ import annotations

from collections.abc import Hashable

from patience.engines.beam import Beam
from patience.engines.general.piles import FIRST_COLUMN, HOME, STOCK, State, can_pack
from patience.engines.general.steps import Board, Log, Step, spelled
from patience.engines.general.weights import weights_for
from patience.engines.work import Budget, Work
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position


def shorten(game: Game, position: Position, line: list[Move], budget: Budget) -> Work[list[Move]]:
    if not can_pack(game, position):
        return line
    return (yield from _Beam(game, position).shortened(line, budget))


class _Beam(Beam[State, Step]):
    """Moves to the foundations do not count."""

    def __init__(self, game: Game, start: Position) -> None:
        self._game, self._start = game, start
        self._board = Board(game, weights_for(game)._replace(haste=0), is_hasty=True)

    def along(self, line: list[Move]) -> dict[int, tuple[int, State]]:
        states = {}
        for index, position in enumerate(self._game.replay(self._start, line)):
            state = self._board.laid_out(position)
            self._board.settle(state, None)
            states[index] = index - self._sent_home(position.cards_home), tuple(state)
        return states

    def length(self, line: list[Move]) -> int:
        return len(line) - self._sent_home(len(self._game.deck))

    def children(self, state: State) -> list[tuple[int, State, Step]]:
        board = self._board
        return [
            (self._moves(state, step), tuple(board.after(state, step)), step)
            for step in board.steps(state, has_drawn=False)
        ]

    def key(self, state: State) -> Hashable:
        return self._board.look(state), state[STOCK]

    def judged(self, state: State) -> tuple[int, int] | None:
        return (self._board.cost(state)[0], 0) if any(state[STOCK:]) else None

    def spelled(self, opening: list[Move], start: State, steps: list[Step]) -> list[Move]:
        board, position = self._board, self._game.replay(self._start, opening)[-1]
        log: Log = []
        state = board.laid_out(position)
        board.settle(state, log)
        for step in steps:
            state = board.after(state, step, log)
        return opening + spelled(board, position, log)

    def _sent_home(self, cards_home: int) -> int:
        return cards_home - self._start.cards_home if self._game.home.builds_up else 0

    def _moves(self, state: State, step: Step) -> int:
        source, target, (cards, *_) = step
        if source != STOCK:
            is_carried = self._board.tables.moves_singly and target >= FIRST_COLUMN
            return 2 * len(cards) - 1 if is_carried else target != HOME
        return 1 if self._board.is_dealt else self._board.draws(state, step) + (target > STOCK)
