"""FreeCell's search model."""

from __future__ import annotations

from patience.games import GAMES, Game, Position
from patience.solver import open_search
from patience.solver.model import Budget, Steps

# Each free cell lengthens the run that can move, and each space doubles it.
RULES = open_search.Rules(
    GAMES["freecell"], lambda free, spaces: (free + 1) << spaces, moves_runs=True
)
WEIGHTS = open_search.Weights(
    card=190,
    cell=790,
    column=240,
    low_base=50,
    stray=150,
    gap=15,
    stray_burying=360,
    run_burying=80,
    buried_low=53,
    buried_gap=15,
    cover=-28,
    covered_low=3,
    move=340,
    sameness=20,
)


def search(game: Game, position: Position, budget: Budget) -> Steps:
    return open_search.search(RULES, WEIGHTS, position, budget)
