"""A best-first pass over tidy positions.

With no twins it loses no win; with twins it is only a quick first try. A step waits in the queue by
a guess at its cost, and the position that it leads to is made only when its turn comes.
"""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush

from patience.rules.position import Position
from patience.solver.model import Budget, Verdict
from patience.solver.open_search.digging import ALL_HOME, LANE, Digger, Step, Tidy
from patience.solver.open_search.line import FOUNDATION, Play
from patience.solver.open_search.rules import Rules
from patience.solver.open_search.weights import Weights
from patience.solver.sweep import NUMBER_BITS, NUMBER_MASK

_SLICE = 300  # positions between pauses
_QUICK_TRY = 3000  # positions; where there are twins, the other passes are better at hard deals


def tidy_pass(
    rules: Rules, weights: Weights, position: Position, budget: Budget
) -> Generator[None, None, tuple[Verdict, list[Play]]]:
    """The verdict on the pass's own terms, and the plan to the win or the best position."""
    digger, plays = Digger(rules, weights), bytearray()
    steps, after = digger.steps, digger.after
    per_cell, per_move, sameness = weights.card + weights.cell, weights.move, weights.sameness
    used_before = budget.used + 1
    room = (min(budget.left, _QUICK_TRY) if rules.has_twins else budget.left) - 1
    waiting: list[tuple[Tidy, bytes, Step]] = []  # a position, the plan to it and a step from it
    queue: list[int] = []
    seen: set[int] = set()
    alike: dict[int, int] = {}
    tidy, expected, best, best_cost = digger.lay_out(position, plays), 0, b"", None
    count = turns = 0
    while True:
        columns, cells, key = tidy
        if key == ALL_HOME:
            verdict, best = Verdict.WINNABLE, bytes(plays)
            break
        cost = 0
        for pile in columns:
            key += pile.key
            cost += pile.cost
        if key == expected or key not in seen:
            seen.add(key)
            plan = bytes(plays)
            cost += per_cell * cells.bit_count()
            cost += per_move * (len(plays) // 2 - plays.count(FOUNDATION))
            if best_cost is None or cost < best_cost or not best:
                best, best_cost = plan, cost
            # Shuffling the same cards about grows dearer, which gets the search off plateaus.
            alike[key >> 2 * LANE] = penalty = alike.get(key >> 2 * LANE, 0) + sameness
            cost += penalty
            for step in steps(tidy, key, seen):
                if step[1] not in seen:
                    seen.add(step[1])
                    waiting.append((tidy, plan, step))
                    heappush(queue, (cost + step[0] << NUMBER_BITS) - count)
                    count += 1
        if count > room or not queue:
            verdict = Verdict.UNKNOWN if queue else Verdict.UNWINNABLE
            break
        tidy, plan, step = waiting[-heappop(queue) & NUMBER_MASK]
        plays, expected = bytearray(plan), step[1]
        tidy = after(tidy, step, plays)
        turns += 1
        if turns + count + used_before > budget.used + _SLICE:
            budget.used, turns = used_before + count, 0
            yield
    budget.used = used_before + min(count, room)
    return verdict, list(zip(best[::2], best[1::2], strict=True))
