"""What stands out in a game that was won: its best find and its narrowest escape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.engines.adviser import chance_steps
from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import solving
from patience.engines.work import Verdict, Work
from patience.help.claims import Claim, Goal, Line, Mark, chance
from patience.help.fairness import distinct_moves
from patience.help.goals import goal_of, needing_the_first
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position

_WORTH_PREPARING = (Goal.COMPLETE_SUIT, Goal.TURN_UP, Goal.DIG_OUT, Goal.EMPTY, Goal.RUN, Goal.FREE)
_LIMIT = 300  # positions, to prove that another move would have lost
_ALL_LIMITS = 40_000
_STRIDE = 7  # the moves are tried in this many rounds, so that a long game is sampled all along
_LOOKED_AT = 400  # the last moves of a game


class Highlights(NamedTuple):
    find: tuple[Claim, ...]  # the move and what it was for, or nothing
    escape: tuple[Claim, ...]


def find_highlights(game: Game, start: Position, moves: Line) -> Work[Highlights]:
    positions = game.replay(start, moves)
    indexes = range(len(moves))[-_LOOKED_AT:]
    find = yield from _best_find(game, positions, moves, indexes)
    escape = yield from _narrowest_escape(game, positions, moves, indexes)
    return Highlights(find, escape or (yield from _lowest_chance(game, positions, indexes)))


def _best_find(
    game: Game, positions: Sequence[Position], moves: Line, indexes: range
) -> Work[tuple[Claim, ...]]:
    """The move that the most moves in a row depended on, on the way to one goal."""
    best: tuple[Claim, ...] = ()
    for index in indexes:
        if moves[index] in STOCK_MOVES:
            continue
        seen = as_seen(game, positions[: index + 1])
        goal = goal_of(game, seen, moves[index:])
        yield
        if not goal or goal.kind not in _WORTH_PREPARING:
            continue
        is_direct = len(needing_the_first(game, seen, goal.moves)) == len(goal.moves)
        if is_direct and (not best or len(goal.moves) > len(best[0].moves)):
            best = Claim(Mark.BEST_FIND, goal.moves, number=index + 1), goal
    return best


def _narrowest_escape(
    game: Game, positions: Sequence[Position], moves: Line, indexes: range
) -> Work[tuple[Claim, ...]]:
    """The move for which the largest share of the choices is proved to lose."""
    best: tuple[Claim, ...] = ()
    best_share, spent = 0.0, 0
    for index in sorted(indexes, key=lambda index: index % _STRIDE):
        position, lost = positions[index], list[Move]()
        others = distinct_moves(game, position, moves[index])
        for tried, other in enumerate(others):
            if (len(lost) + len(others) - tried) / (len(others) + 1) <= best_share:
                break
            solution = yield from solving(game, game.apply_unchecked(position, other), _LIMIT)
            spent += max(solution.positions, len(solution.moves))
            if solution.verdict is Verdict.UNWINNABLE:
                lost.append(other)
            yield
        if (share := len(lost) / (len(others) + 1)) > best_share:
            best, best_share = (Claim(Mark.NARROWEST, tuple(lost), number=index + 1),), share
        if spent > _ALL_LIMITS:
            break
    return best


def _lowest_chance(
    game: Game, positions: Sequence[Position], indexes: range
) -> Work[tuple[Claim, ...]]:
    """For a game in which no move is proved to have been a risk, though cards were unseen."""
    chances = {}
    for index in indexes:
        if has_unknown(seen := as_seen(game, positions[: index + 1])):
            chances[index] = yield from chance_steps(game, seen)
    if not chances:
        return ()
    index = min(chances, key=chances.__getitem__)
    return Claim(Mark.LOWEST_CHANCE, number=index + 1), chance(chances[index])
