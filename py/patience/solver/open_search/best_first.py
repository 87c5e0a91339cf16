"""One best-first pass over a board."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush

from patience.rules.cards import KING
from patience.rules.position import Position
from patience.solver.model import Budget, Verdict
from patience.solver.open_search.board import HOME, Board, Pile, Step, totals
from patience.solver.open_search.rules import Home
from patience.solver.sweep import NUMBER_BITS, NUMBER_MASK

# Piles, foundations, key, cost, stray cards, the parent's number and which of its steps led here.
_Node = tuple[list[Pile], Home, int, int, int, int, int]

_WORK_PER_SLICE = 900  # a step tried is one unit of work, and a position opened is three


def best_first(
    board: Board, position: Position, budget: Budget
) -> Generator[None, None, tuple[Verdict, list[Step]]]:
    """The verdict on the board's own terms, and the steps to the win or the best position seen."""
    if not budget.left:
        return Verdict.UNKNOWN, []
    weights = board.weights
    sameness = weights.sameness
    effort = [
        weights.move * (1 if board.rules.moves_runs else 2 * size - 1) for size in range(KING + 1)
    ]

    opening: list[Step] = []
    piles = board.lay_out(position)
    home = board.settle(piles, board.rules.home(position.foundations), opening)
    key, cost, strays = totals(piles, home)
    nodes: list[_Node] = [(piles, home, key, cost, strays, 0, 0)]
    seen = {key}
    alike: dict[int, int] = {}
    # Plain integers make the quickest heap: the priority, then the newest node first.
    queue = [0]
    best = best_cost = 0
    used_before, room = budget.used, budget.left
    count, work = 1, 0

    def finish(verdict: Verdict, number: int) -> tuple[Verdict, list[Step]]:
        budget.used = used_before + len(nodes)
        return verdict, opening + _steps_to(board, nodes, number)

    if home.is_full:
        return finish(Verdict.WINNABLE, 0)
    while queue:
        number = -heappop(queue) & NUMBER_MASK
        piles, home, key, cost, strays, _, _ = nodes[number]
        forced = board.forced(home)
        steps = board.steps(piles, home)
        for choice, (source, target, (_, size, cards, rest)) in enumerate(steps):
            pile = piles[source]
            if target == HOME or rest.card in forced:
                child, new_home = board.after(piles, home, steps[choice])
                new_key, new_cost, new_strays = totals(child, new_home)
                if new_key in seen:
                    continue
                # What the parent's cost has over its piles' is the effort spent so far.
                new_cost += cost - totals(piles, home)[1] + (target != HOME) * effort[size]
            else:
                # Nearly every step comes this way, and most lead to a position already seen.
                host = piles[target]
                grown = host.grown.get(cards) or board.grow(host, cards)
                new_key = key - pile.key + rest.key - host.key + grown.key
                if new_key in seen:
                    continue
                child, new_home = piles.copy(), home
                child[source], child[target] = rest, grown
                new_cost = cost - pile.cost + rest.cost - host.cost + grown.cost + effort[size]
                new_strays = strays
                if rest.strays != pile.strays:
                    new_strays += rest.strays - pile.strays
            if count == room:
                return finish(Verdict.UNKNOWN, best)
            seen.add(new_key)
            nodes.append((child, new_home, new_key, new_cost, new_strays, number, choice))
            if new_home.is_full:
                return finish(Verdict.WINNABLE, count)
            if new_cost < best_cost or not best:
                best, best_cost = count, new_cost
            # Shuffling the same cards about grows dearer, which gets the search off plateaus.
            alike[new_strays] = penalty = alike.get(new_strays, 0) + sameness
            heappush(queue, ((new_cost + penalty) << NUMBER_BITS) - count)
            count += 1
        work += len(steps) + 3
        if work > _WORK_PER_SLICE:
            budget.used, work = used_before + count, 0
            yield
    return finish(Verdict.UNWINNABLE, best)


def _steps_to(board: Board, nodes: list[_Node], number: int) -> list[Step]:
    steps: list[Step] = []
    while number:
        number, choice = nodes[number][-2:]
        piles, home = nodes[number][:2]
        played = [board.steps(piles, home)[choice]]
        board.after(piles, home, played[0], played)
        steps[:0] = played
    return steps
