"""Rates Beleaguered Castle deals by how far a simulated casual player gets."""

from __future__ import annotations

from patience.games import Game, Position
from patience.screening.open_player import progress
from patience.solver import DEFAULT_LIMIT, Solution
from patience.solver.castle import RULES

SCREEN_LIMITS = {"castle": DEFAULT_LIMIT}

_EASY_FROM, _MEDIUM_FROM = 39, 19


def rate(game: Game, position: Position, solution: Solution) -> int:
    percent_home = progress(RULES, position)
    return 1 + (percent_home < _EASY_FROM) + (percent_home < _MEDIUM_FROM)
