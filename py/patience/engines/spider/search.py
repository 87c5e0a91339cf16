"""Spider's search: ever wider sweeps through the stages. A stage is the play between two draws."""

from __future__ import annotations

from patience.engines.spider.columns import (
    EMPTY,
    ColumnTable,
    all_moves,
    card_code,
    filling_moves,
    likely_moves,
)
from patience.engines.spider.phase import ANY_ORDER, EXACT, IN_ORDER, Node, Phase, Style
from patience.engines.spider.shorten import shortened
from patience.engines.work import Budget, Finding, OutOfPositions, Verdict, Work
from patience.rules.game import Game
from patience.rules.position import Position

_FIRST_WIDTH = 4

_DIG = Style(likely_moves, IN_ORDER, familiarity=100)
_PREPARE = Style(filling_moves, IN_ORDER, familiarity=0)
_FINISH = Style(likely_moves, ANY_ORDER, familiarity=70)

# How long each phase waits for a new best, in expansions for each unit of the sweep's width.
_DIG_PATIENCE, _PREPARE_PATIENCE, _FINISH_PATIENCE = 12, 1, 100

_DRAWN_BEFORE = 10_000  # sends each sweep down other roads than the sweeps before it


def search(game: Game, position: Position, budget: Budget) -> Work[Finding]:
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
    except OutOfPositions:
        pass
    line = yield from shortened(game, position, stages.best.line())
    return Verdict.WINNABLE if stages.is_won else Verdict.UNKNOWN, line


class Stages:
    """The stages that are left from one position, and what sweeps through them have found."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self._budget = budget
        self._table = ColumnTable()
        columns = list(map(self._table.column_of, position.columns, position.hidden))
        stock, size = [card_code(card) for card in position.stock], len(columns)
        self._start = Node.dealt(columns)
        self._draws = [stock[first : first + size] for first in range(0, len(stock), size)]
        self._handicaps: list[dict[int, int]] = [{} for _ in self._draws]  # by stage and family
        self._best_rank = (-1, 0)
        self.best = self._start  # a win, or else the cheapest position of the furthest stage
        self.is_won = False
        self.is_thorough = False  # whether to try every move and tell all positions apart
        self.was_cut_short = False  # whether the last sweep left any position unexpanded

    def sweep(self, width: int) -> Work[None]:
        """Raises OutOfPositionsError if the budget runs out on the way."""
        self.was_cut_short = False
        nodes = [self._start]
        for stage, handicaps in enumerate(self._handicaps):
            nodes = yield from self._search(stage, _DIG, nodes, width * _DIG_PATIENCE)
            nodes = yield from self._search(stage, _PREPARE, nodes, width * _PREPARE_PATIENCE)
            nodes = [node for node in nodes if EMPTY not in node.columns]
            for family in {node.family for node in nodes}:
                handicaps[family] = handicaps.get(family, 0) + _DRAWN_BEFORE
            draw = self._draws[stage]
            nodes = [Node.dealt(self._table.after_draw(node.columns, draw), node) for node in nodes]
        # With no draw to vary, a second sweep would only repeat the first, so the first goes on.
        patience = width * _FINISH_PATIENCE if self._draws else self._budget.limit
        yield from self._search(len(self._draws), _FINISH, nodes, patience)

    def _search(
        self, stage: int, style: Style, nodes: list[Node], patience: int
    ) -> Work[list[Node]]:
        """Runs one phase from `nodes`, and returns the positions that it expanded."""
        next_draw = self._draws[stage] if style is _PREPARE else None
        handicaps = self._handicaps[stage] if next_draw else {}
        if self.is_thorough:
            style = style._replace(moves=all_moves, factors=EXACT)
        phase = Phase(self._table, self._budget, style, next_draw)
        starts = [(node, handicaps.get(node.family, 0)) for node in nodes]
        try:
            yield from phase.run(starts, patience, has_stock=stage < len(self._draws))
        finally:
            if phase.best and not next_draw and (stage, -phase.best[0]) > self._best_rank:
                self._best_rank, self.best = (stage, -phase.best[0]), phase.best[1]
        if phase.win:
            self.best, self.is_won = phase.win, True
        self.was_cut_short |= not phase.is_exhausted
        return phase.expanded
