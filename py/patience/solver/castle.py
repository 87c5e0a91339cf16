"""Beleaguered Castle's search model."""

from __future__ import annotations

from patience.games import GAMES, Game, Position
from patience.solver import open_search
from patience.solver.model import Budget, Steps

# Cards move singly, but each space doubles the run that a series of moves can carry.
RULES = open_search.Rules(GAMES["castle"], lambda free, spaces: 1 << spaces, moves_runs=False)
WEIGHTS = open_search.Weights(
    card=500,
    cell=0,
    column=670,
    low_base=3,
    stray=-30,
    gap=25,
    stray_burying=390,
    run_burying=440,
    buried_low=35,
    buried_gap=62,
    cover=-92,
    covered_low=5,
    move=340,
    sameness=40,
)


def search(game: Game, position: Position, budget: Budget) -> Steps:
    return open_search.search(RULES, WEIGHTS, position, budget)
