"""A simulated player of any game, who looks one step ahead and never undoes."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from operator import itemgetter
from random import Random

from patience.engines.general.piles import CELLS, FIRST_COLUMN, STOCK, State, can_pack
from patience.engines.general.plain import plain_play
from patience.engines.general.steps import Board, Step
from patience.engines.general.weights import CASUAL
from patience.engines.seen import cards_left
from patience.engines.work import Work, run_to_end
from patience.rules.game import Game
from patience.rules.position import Position

_ATTEMPTS = 8
_SLICE = 60  # steps between pauses
_MISJUDGEMENT = 40
_MOST_SETBACKS = 12  # steps that look no better, once there is nothing to draw
_PILES_KEPT = 20_000


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._game = game
        self._start = start

    def score(self) -> int:
        """The tasks done in every thousand, over all attempts: cards to turn up and to play out."""
        game, start = self._game, self._start
        tasks = cards_left(game, start) + start.cards_hidden
        left = sum(run_to_end(self.play_out(start, Random(seed)))[0] for seed in range(_ATTEMPTS))
        return max(0, 1000 - 1000 * left // (max(1, tasks) * _ATTEMPTS))

    def play_out(self, world: Position, random: Random) -> Work[tuple[int, int]]:
        game = self._game
        if not can_pack(game, world):
            end, length = yield from plain_play(game, world, random)
            return cards_left(game, end), length
        board = _board_for(game)
        start = board.laid_out(world)
        board.settle(start, None)
        state, visited, setbacks = tuple(start), set[Hashable](), 0
        while any(state[STOCK:]) and setbacks < _MOST_SETBACKS:
            if not len(visited) % _SLICE:
                yield
            visited.add(board.look(state))
            choices = [
                (_change(board, state, step) + int(_MISJUDGEMENT * random.random()), step)
                for step in board.steps(state, has_drawn=False)
            ]
            for change, step in sorted(choices, key=itemgetter(0)):
                child = board.after(state, step)
                if board.look(child) not in visited:
                    state = tuple(child)
                    setbacks += change >= _MISJUDGEMENT and step[1] != STOCK
                    break
            else:
                break
        # Cards in sequence would follow the others home.
        strays = sum(board.strays(pile) for pile in state[CELLS:])
        short = strays + len(board.all[state[STOCK]].cards) // 2
        return short + any(state[STOCK:]), len(visited) // 2


def looks(game: Game, seen: Position) -> int:
    """How far from a win a position looks to the player, lower being better."""
    board = _board_for(game)
    return sum([board.costs[pile] for pile in board.laid_out(seen)])


def _board_for(game: Game) -> Board:
    if len(_kept_board(game).all) > _PILES_KEPT:
        _kept_board.cache_clear()
    return _kept_board(game)


@lru_cache(maxsize=1)
def _kept_board(game: Game) -> Board:
    return Board(game, CASUAL, is_hasty=True, is_blind=True)


def _change(board: Board, state: State, step: Step) -> int:
    """In cost, before any card that the step shows is played. A draw is taken to change nothing."""
    source, target, (cards, rest, _, _) = step
    if target == STOCK:
        return 0
    costs = board.costs
    change = costs[rest] - costs[state[source]]
    if target >= FIRST_COLUMN:
        change += costs[board.column(board.all[state[target]].cards + cards)] - costs[state[target]]
    return change + (CASUAL.card + CASUAL.in_cell if target == CELLS else 0)
