"""A simulated player of any game, through nothing but the game's own moves."""

from __future__ import annotations

from random import Random

from patience.engines.seen import cards_left
from patience.engines.work import Work, run_to_end
from patience.rules.game import Game
from patience.rules.notation import PILE_INDEX, RECYCLE, STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.values.home import Winning

_SLICE = 40  # moves between pauses
_LONGEST_GAME = 300

_ATTEMPTS = 6


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._game = game
        self._start = start

    def score(self) -> int:
        """The tasks done in every thousand, over all attempts: cards to turn up and to play out."""
        ends = [run_to_end(self._play(self._start, Random(seed)))[0] for seed in range(_ATTEMPTS)]
        left = sum(map(self._tasks, ends))
        return 1000 - 1000 * left // (max(1, self._tasks(self._start)) * _ATTEMPTS)

    def play_out(self, world: Position, random: Random) -> Work[tuple[int, int]]:
        end, length = yield from self._play(world, random)
        short = cards_left(self._game, end)
        if short and self._game.winning is Winning.ALL_HOME:
            # Face-up cards in the columns would follow the others home.
            short = 1 + end.cards_hidden + (len(end.stock) + len(end.waste)) // 2
        return short, length

    def _tasks(self, position: Position) -> int:
        return position.cards_hidden + cards_left(self._game, position)

    def _play(self, position: Position, random: Random) -> Work[tuple[Position, int]]:
        """Where the player stops, and after how many moves."""
        game = self._game
        is_idle = False  # nothing has been played since the last recycle
        for length in range(_LONGEST_GAME):
            if not length % _SLICE:
                yield
            moves = game.moves(position)
            urges = [(_urge(game, position, move) + random.random(), move) for move in moves]
            urge, move = max(urges, default=(0, RECYCLE))
            if urge < 1 or (is_idle and move == RECYCLE) or game.is_won(position):
                break
            is_idle = move == RECYCLE or (is_idle and move in STOCK_MOVES)
            position = game.apply_unchecked(position, move)
        return position, length


def _urge(game: Game, position: Position, move: Move) -> int:
    """How much the player likes a move: not at all if it could simply be taken back."""
    if move in STOCK_MOVES:
        return 1
    if game.home.claims(move):
        return 4 if move.source in game.tableau else 3
    if move.source not in game.tableau:
        return 0 if move.source in game.foundations else 2
    column, hidden = position.cards_at(move.source), position.hidden[PILE_INDEX[move.source]]
    left = len(column) - move.size
    if not left:
        return 2 if position.cards_at(move.target) else 0
    if left == hidden:
        return 5 + hidden
    return 0 if game.at(position).builds_on(column[left], column[left - 1]) else 2
