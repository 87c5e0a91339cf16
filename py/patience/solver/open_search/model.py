"""Runs the open search's passes, and makes moves of what they find."""

from __future__ import annotations

from collections.abc import Generator

from patience.rules.game import Game
from patience.rules.position import Position
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.open_search.best_first import best_first
from patience.solver.open_search.board import Step
from patience.solver.open_search.line import Play, Table, moves_of, plan_of
from patience.solver.open_search.passes import passes
from patience.solver.open_search.rules import Rules, rules_of
from patience.solver.open_search.shorten import shortened
from patience.solver.open_search.tidy import tidy_pass
from patience.solver.open_search.weights import TUNED, UNTUNED, Weights

__all__ = ["TUNED", "UNTUNED", "search"]


def search(game: Game, position: Position, budget: Budget) -> Steps:
    """Runs the passes in turn, believing each only in what it can prove."""
    rules = rules_of(game)
    weights = TUNED.get(game.tuned_as, UNTUNED)
    verdict = Verdict.UNWINNABLE
    plan: list[Play] = []
    tidies = bool(rules.cells) and rules.moves_runs
    if tidies:
        verdict, plan = yield from tidy_pass(rules, weights, position, budget)
        weights = UNTUNED  # the game's own suit only that pass
    if verdict is not Verdict.WINNABLE and (rules.has_twins or not tidies):
        verdict, steps = yield from _run_passes(rules, weights, position, budget)
        plan, tidies = plan_of(rules, position, steps) or plan, False
    if verdict is Verdict.UNWINNABLE:
        return verdict, []
    plan = yield from shortened(Table.of(rules, position), plan, tidies)
    return verdict, moves_of(rules, position, plan)


def _run_passes(
    rules: Rules, weights: Weights, position: Position, budget: Budget
) -> Generator[None, None, tuple[Verdict, list[Step]]]:
    line: list[Step] = []
    for board in passes(rules):
        verdict, steps = yield from best_first(board(rules, weights), position, budget)
        if verdict is Verdict.UNWINNABLE and board.proves_losses:
            return verdict, []
        if board.proves_wins:
            line = steps or line
        if verdict is Verdict.UNKNOWN or (verdict is Verdict.WINNABLE and board.proves_wins):
            break
        yield
    return verdict, line
