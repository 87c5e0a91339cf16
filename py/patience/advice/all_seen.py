"""The model for a position with no unknown card, which is the solver."""

from __future__ import annotations

from collections.abc import Sequence

from patience.advice.model import SURE, Line, Work
from patience.advice.seen import played
from patience.rules.game import Game
from patience.rules.position import Position
from patience.solver import DEFAULT_LIMIT, Verdict
from patience.solver.search import solving

MARGIN = 0

_WEIGHING_LIMIT, _QUICK_LIMIT = 10_000, 3_000


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    solution = yield from solving(game, seen, DEFAULT_LIMIT)
    return solution.moves, SURE if solution.verdict is Verdict.WINNABLE else 0


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    """Two samples, which differ if the search is undecided: no gap is then clear of the noise."""
    samples = []
    for line in lines:
        limit = _QUICK_LIMIT if is_quick else _WEIGHING_LIMIT
        verdict = (yield from solving(game, played(game, seen, line), limit)).verdict
        at_least = SURE if verdict is Verdict.WINNABLE else 0
        samples.append([at_least, 0 if verdict is Verdict.UNWINNABLE else SURE])
        yield
    return samples
