"""The Klondike search."""

from __future__ import annotations

from patience.games import Game, Position
from patience.solver.klondike.exact import explore
from patience.solver.klondike.spelling import spell
from patience.solver.klondike.table import Table
from patience.solver.model import Budget, Steps


def search(game: Game, position: Position, budget: Budget) -> Steps:
    verdict, plan = yield from explore(Table(game, position), budget)
    return verdict, spell(game, position, plan)
