"""Takes the detours out of a plan."""

from __future__ import annotations

from collections.abc import Generator
from itertools import accumulate

from patience.solver.klondike.draws import count_draws, with_fewer_draws
from patience.solver.klondike.table import Plan, State, Table


def shorten(table: Table, plan: Plan) -> Generator[None, None, Plan]:
    """Dropping steps and reordering them each give the other more room, so they take turns."""
    plan = yield from without_detours(table, plan)
    while True:
        reordered = yield from with_fewer_draws(table, plan)
        plan = yield from without_detours(table, reordered)
        if len(plan) == len(reordered):
            return plan


def without_detours(table: Table, plan: Plan) -> Generator[None, None, Plan]:
    """Merges two steps of one card wherever the steps between them can do without."""
    states = list(accumulate(plan, table.after, initial=table.start))
    draws = count_draws(table.stock, plan)
    # From the end, so that of two nested detours the inner one goes first.
    for first in reversed(range(len(plan))):
        if first == len(plan) // 2:
            yield
        while first < len(plan) and -plan[first] in plan[first:]:
            last = plan.index(-plan[first], first)
            between, second = plan[first + 1 : last], plan[last]
            freed = abs(second) & states[first][0]
            # A loose card ends where it began, but a fixed one still needs the second step.
            for steps in ([second, *between], [*between, second]) if freed else (between,):
                passed = _replayed(table, states[first], steps)
                if passed is None:
                    continue
                shorter = plan[:first] + steps + plan[last + 1 :]
                if freed & table.stock.cards:
                    new_draws = count_draws(table.stock, shorter)
                    if new_draws > draws:
                        continue
                    draws = new_draws
                plan = shorter
                states[first + 1 : last + 2] = passed
                break
            else:
                break
    return plan


def _replayed(table: Table, state: State, steps: Plan) -> list[State] | None:
    """The state after each step, or None if one is illegal. Draws are not looked at."""
    states = []
    for step in steps:
        if not table.choices(state)[step < 0] & abs(step):
            return None
        state = table.after(state, step)
        states.append(state)
    return states
