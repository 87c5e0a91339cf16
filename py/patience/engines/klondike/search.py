"""The Klondike search: an order of freeing, then a plan, then a short line of moves."""

from __future__ import annotations

from patience.engines.klondike.board import Board, Plan, Stock
from patience.engines.klondike.loose_search import LooseSearch, LooseVerdicts
from patience.engines.klondike.order_search import OrderRun, OrderSearch
from patience.engines.klondike.plans import plan_for, spell
from patience.engines.klondike.shorten import shorten, without_detours
from patience.engines.work import Budget, Finding, Verdict, Work
from patience.rules.game import Game
from patience.rules.position import Position

_BRISK_RECYCLES = 4
_BRISK_SLICES = 3
_HEAD_START_SLICES = 4  # in draw 3, most games are decided before the loose game could help
_LOOSE_SLICES = 5  # for each slice of the full search
_HARD_DEAL = 30_000  # positions, after which it pays to ask the loose game about each one
_GUESS_POSITIONS = 500


def search(game: Game, position: Position, budget: Budget) -> Work[Finding]:
    board = Board(game, position)
    verdict, plan = yield from _decide(position, board, budget)
    if verdict is Verdict.WINNABLE:
        plan = yield from shorten(board, plan)
        yield
    return verdict, spell(game, position, board, plan)


def _decide(position: Position, board: Board, budget: Budget) -> Work[tuple[Verdict, Plan]]:
    """The verdict and a plan: one that wins, or the start of the most promising one."""
    stock = board.stock
    order, start = None, []
    if stock.recycles is None:
        # A win in few passes makes a much shorter line, so look briefly for one of those first.
        brisk = OrderSearch(board, Stock(position, stock.draw_size, _BRISK_RECYCLES), budget)
        _, order = yield from _advance(brisk.run(), _BRISK_SLICES)
        start = brisk.best_start()
    if order is None:
        full, loose = OrderSearch(board, stock, budget), LooseSearch(board, budget)
        full_run, loose_run = full.run(), loose.run()
        is_over, is_loose_over = False, False
        if not stock.is_open:
            is_over, order = yield from _advance(full_run, _HEAD_START_SLICES)
        while not is_over:
            if not is_loose_over:
                is_loose_over, order = yield from _advance(loose_run, _LOOSE_SLICES)
                if loose.is_exhausted:
                    return Verdict.UNWINNABLE, []
                if order is not None and stock.is_open:
                    plan = yield from plan_for(board, order, budget, at_will=stock.cards)
                    if plan is not None:
                        return Verdict.WINNABLE, plan
            elif not full.loose and budget.used > _HARD_DEAL:
                full.loose = LooseVerdicts(board, budget)
            is_over, order = yield from _advance(full_run, 1)
        if full.is_exhausted:
            return Verdict.UNWINNABLE, []
        start = full.best_start() or start
    if order is not None:
        plan = yield from plan_for(board, order, budget)
        if plan is not None:
            return Verdict.WINNABLE, plan
    # Only spells out the first card of what was found, so it has a small allowance of its own.
    plan = yield from plan_for(board, (order or start)[:1], Budget(_GUESS_POSITIONS))
    return Verdict.UNKNOWN, (yield from without_detours(board, plan or []))


def _advance(run: OrderRun, slices: int) -> Work[tuple[bool, list[int] | None]]:
    """Runs a search a little further. Says whether it has ended, and the order if it found one."""
    for _ in range(slices):
        try:
            next(run)
        except StopIteration as stop:
            return True, stop.value
        yield
    return False, None
