"""A dead end: a position from which every line only shuffles cards about."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator

from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import DRAW, RECYCLE, WASTE, Move
from patience.rules.position import Position

DEAD_END_LIMIT = 200_000


def find_dead_end(game: Game, start: Position, limit: int) -> Generator[None, None, bool | None]:
    """Breadth-first and unpruned, pausing at each position. None if it reaches the limit."""
    if game.is_won(start):
        return False
    waiting, seen = deque([start]), {likeness(game, start)}
    while waiting:
        position = waiting.popleft()
        moves = game.moves(position)
        if any(_is_progress(game, start, position, move) for move in moves):
            return False
        for move in moves:
            after = game.apply_unchecked(position, move)
            if after.cards_home > start.cards_home or after.hidden != start.hidden:
                return False
            if (key := likeness(game, after)) not in seen:
                if len(seen) == limit:
                    return None
                seen.add(key)
                waiting.append(after)
        yield
    return True


def _is_progress(game: Game, start: Position, position: Position, move: Move) -> bool:
    """What can be told without making the move."""
    if move in (DRAW, RECYCLE):
        return not game.draw_size
    is_gain = game.home.claims(move) and position.cards_home == start.cards_home
    return is_gain or move.source == WASTE
