"""Spider's search: ever wider sweeps through the stages between draws."""

from __future__ import annotations

from patience.games import Game, Position
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.spider.shorten import shortened
from patience.solver.spider.stages import OutOfPositionsError, Stages

__all__ = ["search"]

_FIRST_WIDTH = 4


def search(game: Game, position: Position, budget: Budget) -> Steps:
    stages = Stages(position, budget)
    width = _FIRST_WIDTH
    try:
        while not stages.is_won:
            yield from stages.sweep(width)
            if stages.was_cut_short:
                width += width // 2
            elif stages.is_thorough and not stages.is_won:
                return Verdict.UNWINNABLE, []
            else:
                stages.is_thorough = True
    except OutOfPositionsError:
        pass
    line = yield from shortened(game, position, stages.best.line())
    return Verdict.WINNABLE if stages.is_won else Verdict.UNKNOWN, line
