"""A best-first search of a game's own positions."""

from __future__ import annotations

from collections.abc import Hashable
from heapq import heappop, heappush

from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.solver.general.steps import folded_steps, plain_steps
from patience.solver.general.weights import TUNED, UNTUNED, Judge
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.recognition import is_composed

__all__ = ["TUNED", "UNTUNED", "search"]

_SLICE = 150  # steps tried between pauses

_Node = tuple[Position, int, list[Move]]  # with the node and the moves that led to it


def search(game: Game, position: Position, budget: Budget) -> Steps:
    folds = is_composed(game)
    steps = folded_steps if folds else plain_steps
    weights = TUNED.get(game.tuned_as, UNTUNED)
    judge = Judge(game, weights)
    nodes: list[_Node] = [(position, -1, [])]
    seen: set[Hashable] = {likeness(game, position) if folds else position}
    alike: dict[Hashable, int] = {}
    queue = [(0, 0, 0)]
    best = (float("inf"), 0)
    budget.used += 1
    tried = 0
    while queue:
        _, negated, depth = heappop(queue)
        for moves, after in steps(game, nodes[-negated][0]):
            tried += 1
            if not tried % _SLICE:
                yield
            if (key := likeness(game, after) if folds else after) in seen:
                continue
            if not budget.left:
                return Verdict.UNKNOWN, _line(nodes, best[1])
            budget.used += 1
            seen.add(key)
            nodes.append((after, -negated, moves))
            index = len(nodes) - 1
            if game.is_won(after):
                return Verdict.WINNABLE, _line(nodes, index)
            cost = judge.cost(after)
            best = min(best, (cost, index))
            # Going over the same ground grows dearer, which gets the search off plateaus.
            progress = (after.hidden, after.cards_home, len(after.stock) + len(after.waste))
            alike[progress] = crowd = alike.get(progress, 0) + 1
            cost += weights.move * depth + weights.sameness * crowd.bit_length()
            heappush(queue, (cost, -index, depth + 1))
    return Verdict.UNWINNABLE, []


def _line(nodes: list[_Node], index: int) -> list[Move]:
    line: list[Move] = []
    while index >= 0:
        _, index, moves = nodes[index]
        line[:0] = moves
    return line
