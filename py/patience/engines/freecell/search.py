"""FreeCell's and Castle's search: runs the passes in turn, and makes moves of what they find."""

from __future__ import annotations

from patience.engines.freecell.board import Rules, Step, rules_of
from patience.engines.freecell.passes import best_first, passes
from patience.engines.freecell.plans import Play, Seating, moves_of, plan_of, shortened
from patience.engines.freecell.tidy import tidy_pass
from patience.engines.freecell.weights import AFTER_TIDYING, TUNED, Weights, weights_for
from patience.engines.general.deadlock import starts_deadlocked
from patience.engines.general.search import search as general_search
from patience.engines.work import Budget, Finding, Verdict, Work, advanced
from patience.rules.game import Game
from patience.rules.position import Position

# Positions for the tidy pass where there are twins, as the other passes are better at hard deals.
_FIRST_TRY, _SECOND_TRY = 1200, 3000
_SECOND_OPINION = 250  # slices


def search(game: Game, position: Position, budget: Budget) -> Work[Finding]:
    """Runs the passes in turn, believing each only in what it can prove."""
    rules = rules_of(game)
    weights = weights_for(game)
    verdict = Verdict.UNWINNABLE
    plan: list[Play] = []
    tidies = bool(rules.cells) and rules.moves_runs
    # Where no card can be set aside, most lost deals are lost from the start.
    if not (rules.cells or all(rules.fills_space)) and starts_deadlocked(game, position):
        budget.spend()
        return Verdict.UNWINNABLE, []
    if tidies:
        verdict, plan = yield from _run_tidy(rules, weights, position, budget)
        weights = AFTER_TIDYING
        if verdict is not Verdict.WINNABLE and rules.has_twins:
            # A deal that is hard for one search is seldom hard for another that is quite unlike it.
            finding = yield from advanced(general_search(game, position, budget), _SECOND_OPINION)
            if finding and finding[0] is not Verdict.UNKNOWN:
                return finding
    if verdict is not Verdict.WINNABLE and (rules.has_twins or not tidies):
        verdict, steps = yield from _run_passes(rules, weights, position, budget)
        plan, tidies = plan_of(rules, position, steps) or plan, False
    if verdict is Verdict.UNWINNABLE:
        return verdict, []
    plan = yield from shortened(Seating.of(rules, position), plan, tidies)
    return verdict, moves_of(rules, position, plan)


def _run_tidy(
    rules: Rules, weights: Weights, position: Position, budget: Budget
) -> Work[tuple[Verdict, list[Play]]]:
    """With twins, a pass that runs long has gone astray, and starts afresh with other weights."""
    most = _FIRST_TRY if rules.has_twins else budget.left
    verdict, plan = yield from tidy_pass(rules, weights, position, budget, most)
    if verdict is Verdict.UNKNOWN and budget.left:
        weights = TUNED["second-try"]
        verdict, other = yield from tidy_pass(rules, weights, position, budget, _SECOND_TRY)
        plan = other or plan
    return verdict, plan


def _run_passes(
    rules: Rules, weights: Weights, position: Position, budget: Budget
) -> Work[tuple[Verdict, list[Step]]]:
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
