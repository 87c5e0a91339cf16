"""Short lines in Golf and TriPeaks, where only the number of draws can differ."""

from __future__ import annotations

from patience.engines.golf.search import search
from patience.engines.work import Budget, Verdict, Work
from patience.rules.game import Game
from patience.rules.notation import DRAW, Move
from patience.rules.position import Position


def shorten(game: Game, position: Position, line: list[Move], budget: Budget) -> Work[list[Move]]:
    """Solves it again with fewer cards in the stock, until that cannot be done."""
    while budget.left and (draws := line.count(DRAW)):
        poorer = position._replace(stock=position.stock[: draws - 1])
        verdict, shorter = yield from search(game, poorer, budget)
        if verdict is not Verdict.WINNABLE:
            break
        line = shorter
    return line
