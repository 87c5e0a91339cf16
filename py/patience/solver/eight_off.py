"""Eight Off's search model."""

from __future__ import annotations

from patience.games import GAMES, Game, Position
from patience.solver import open_search
from patience.solver.model import Budget, Steps

# Spaces take only kings, so they are no help in moving a run.
RULES = open_search.Rules(GAMES["eight-off"], lambda free, spaces: free + 1, moves_runs=True)
WEIGHTS = open_search.Weights(
    card=390,
    cell=360,
    column=-150,
    low_base=20,
    stray=200,
    gap=48,
    stray_burying=310,
    run_burying=120,
    buried_low=82,
    buried_gap=12,
    cover=-28,
    covered_low=7,
    move=340,
    sameness=20,
)


def search(game: Game, position: Position, budget: Budget) -> Steps:
    return open_search.search(RULES, WEIGHTS, position, budget)
