"""A casual player of any game, through nothing but its own moves."""

from __future__ import annotations

from collections.abc import Callable

from patience.advice.model import Work
from patience.rules.game import Game
from patience.rules.notation import PILE_INDEX, RECYCLE, STOCK_MOVES, Move
from patience.rules.position import Position

_SLICE = 40  # moves between pauses
_LONGEST_GAME = 300


def play_any(
    game: Game, position: Position, fraction: Callable[[], float]
) -> Work[tuple[Position, int]]:
    """Where the player stops, and after how many moves."""
    is_idle = False  # nothing has been played since the last recycle
    for length in range(_LONGEST_GAME):
        if not length % _SLICE:
            yield
        urges = [(_urge(game, position, move) + fraction(), move) for move in game.moves(position)]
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
    return 0 if game.builds_on(column[left], column[left - 1]) else 2
