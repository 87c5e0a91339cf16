"""FreeCell's search model."""

from __future__ import annotations

from patience.games import GAMES, Game, Position
from patience.solver import open_search
from patience.solver.model import Budget, Steps

_RULES = open_search.Rules(GAMES["freecell"], run_limit=lambda free, spaces: (free + 1) << spaces)
_WEIGHTS = open_search.Weights(10, 20, 10, 20, 15, 6)


def search(game: Game, position: Position, budget: Budget) -> Steps:
    return open_search.search(_RULES, _WEIGHTS, position, budget)
