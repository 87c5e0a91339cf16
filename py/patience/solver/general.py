"""A best-first search of any game, through nothing but the game's own moves."""

from __future__ import annotations

from collections.abc import Hashable
from heapq import heappop, heappush

from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.rules.safety import safe_moves
from patience.rules.values.winning import Winning
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.recognition import is_composed

_SLICE = 60  # positions between pauses
_CARD, _FACE_DOWN, _BURYING, _IN_CELL, _SPACE, _MOVE = 10, 10, 8, 6, -8, 1

_Node = tuple[Position, int, list[Move]]  # with the node and the moves that led to it


def search(game: Game, position: Position, budget: Budget) -> Steps:
    """Safe cards and like positions are folded only where the rule values vouch for it."""
    folds = is_composed(game)
    nodes: list[_Node] = [(position, -1, [])]
    seen: set[Hashable] = {likeness(game, position) if folds else position}
    queue = [(0, 0, 0)]
    best = (float("inf"), 0)
    budget.used += 1
    while queue:
        _, negated, depth = heappop(queue)
        position = nodes[-negated][0]
        for move in game.moves(position) if folds else game.legal_moves(position):
            after = game.apply_unchecked(position, move)
            following = safe_moves(game, after) if folds else []
            for safe in following:
                after = game.apply_unchecked(after, safe)
            if (key := likeness(game, after) if folds else after) in seen:
                continue
            if not budget.left:
                return Verdict.UNKNOWN, _line(nodes, best[1])
            budget.used += 1
            seen.add(key)
            nodes.append((after, -negated, [move, *following]))
            index = len(nodes) - 1
            if game.is_won(after):
                return Verdict.WINNABLE, _line(nodes, index)
            cost = _cost(game, after)
            best = min(best, (cost, index))
            heappush(queue, (cost + _MOVE * depth, -index, depth + 1))
            if not index % _SLICE:
                yield
    return Verdict.UNWINNABLE, []


def _cost(game: Game, position: Position) -> int:
    cost = _FACE_DOWN * sum(position.hidden) + _SPACE * position.columns.count(())
    cost += (_CARD + _IN_CELL) * (len(position.cells) - position.cells.count(None))
    if game.winning is Winning.ALL_HOME:
        cost += _CARD * (len(position.stock) + len(position.waste))
    for column in position.columns:
        lowest = column[0].rank if column else 0
        for rank, _ in column:
            cost += _CARD + _BURYING if rank > lowest else _CARD
            lowest = min(lowest, rank)
    return cost


def _line(nodes: list[_Node], index: int) -> list[Move]:
    line: list[Move] = []
    while index >= 0:
        _, index, moves = nodes[index]
        line[:0] = moves
    return line
