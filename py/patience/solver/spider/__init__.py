"""Spider's search: ever wider sweeps through the stages between draws."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.position import Position
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.spider.phase import OutOfPositionsError
from patience.solver.spider.shorten import shortened
from patience.solver.spider.stages import Stages

__all__ = ["search"]

_FIRST_WIDTH = 4


def search(game: Game, position: Position, budget: Budget) -> Steps:
    """Calls a position lost only when a sweep that tries every move has left nothing out."""
    stages = Stages(position, budget)
    width = _FIRST_WIDTH
    try:
        yield from stages.sweep(width)
        while not stages.is_won:
            if stages.was_cut_short:
                width += width // 2
            elif stages.is_thorough:
                return Verdict.UNWINNABLE, []
            else:
                stages.is_thorough = True
            yield from stages.sweep(width)
    except OutOfPositionsError:
        pass
    line = yield from shortened(game, position, stages.best.line())
    return Verdict.WINNABLE if stages.is_won else Verdict.UNKNOWN, line
