"""Lines among the cards that have been seen, through nothing but a game's own moves."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator

from patience.advice.model import Line, Work
from patience.advice.seen import shows_unknown
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.values.winning import Winning

_SLICE = 40  # positions between pauses
_PROGRESS_LIMIT = 3_000


def lines_from(game: Game, seen: Position) -> Iterator[tuple[Line, Position, bool]]:
    """Shortest first: each line, where it leads, and whether it shows a card or wins."""
    reached = {game.identity(seen)}
    queue: deque[tuple[Line, Position]] = deque([((), seen)])
    while queue:
        line, before = queue.popleft()
        for move in game.moves(before):
            after = game.apply_unchecked(before, move)
            if (identity := game.identity(after)) not in reached:
                reached.add(identity)
                is_exit = shows_unknown(game, before, after) or game.is_won(after)
                yield (*line, move), after, is_exit
                if not is_exit:
                    queue.append(((*line, move), after))


def any_progress(game: Game, seen: Position) -> Work[Line]:
    """For a game that looks lost: the shortest line that is more than shuffling, if one is near."""
    for count, (line, after, is_exit) in enumerate(lines_from(game, seen), 1):
        if is_exit or _left_to_do(game, after) < _left_to_do(game, seen):
            return line
        if count == _PROGRESS_LIMIT:
            break
        if not count % _SLICE:
            yield
    return ()


def _left_to_do(game: Game, position: Position) -> tuple[int, ...]:
    if game.winning is Winning.TABLE_CLEAR:
        return (sum(map(len, position.columns)),)
    return len(position.stock) + len(position.waste), -position.cards_home
