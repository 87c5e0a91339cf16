"""Turns an order of freeing into a plan, by finding the foundation steps to go between."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush

from patience.solver.klondike.bits import bits_in, foundation_cards
from patience.solver.klondike.table import Plan, State, Table
from patience.solver.model import Budget

_SLICE = 128  # positions between pauses
_HOME_COST, _TAKE_BACK_COST = 1, 4


def plan_for(
    table: Table, order: list[int], budget: Budget, at_will: int = 0
) -> Generator[None, None, Plan | None]:
    """The plan, or None if there is none or the budget runs out.

    The stock cards of `at_will` may also go home out of turn.
    """
    seen = set()
    nodes: list[tuple[State, int, Plan]] = []  # with the node and the steps that led to each
    # Nearest the end first, then the cheapest in steps that free nothing, then the newest.
    queue = [(len(order), 0, 1, 0)]
    while queue:
        waiting, cost, negated_index, step = heappop(queue)
        state = nodes[-negated_index][0] if step else table.start
        state, steps = _settled(table, state, step, at_will)
        if state in seen:
            continue
        if budget.used >= budget.limit:
            return None
        budget.used += 1
        seen.add(state)
        index = len(nodes)
        nodes.append((state, -negated_index, steps))
        if not len(nodes) % _SLICE:
            yield
        fixed, _, home = state
        while waiting and not order[-waiting] & fixed:
            waiting -= 1
        if not waiting:
            return _steps_to(nodes, index)
        due = order[-waiting]
        builds, homeward = table.choices(state)
        for step in (-(due & homeward), due & builds):
            if step:
                heappush(queue, (waiting - 1, cost, -index, step))
        for card in bits_in(homeward & (at_will | ~fixed)):
            heappush(queue, (waiting, cost + _HOME_COST, -index, -card))
        for card in bits_in(builds & home):
            heappush(queue, (waiting, cost + _TAKE_BACK_COST, -index, card))
    return None


def _settled(table: Table, state: State, step: int, at_will: int) -> tuple[State, Plan]:
    """Takes a step, then sends every safe card home."""
    steps = []
    while True:
        if step:
            state = table.after(state, step)
            steps.append(step)
        _, face_up, home = state
        safe = foundation_cards(home)[1] & (face_up | at_will)
        if not safe:
            return state, steps
        # Any card lying on a safe one is safe too, so the lowest is uncovered.
        step = -(safe & -safe)


def _steps_to(nodes: list[tuple[State, int, Plan]], index: int) -> Plan:
    plan: Plan = []
    while index >= 0:
        _, index, steps = nodes[index]
        plan[:0] = steps
    return plan
