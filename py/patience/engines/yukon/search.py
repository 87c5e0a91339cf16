"""Yukon's search: best first over every move, and for a hard deal a search for an order too."""

from __future__ import annotations

from contextlib import suppress
from heapq import heappop, heappush

from patience.engines.work import Budget, Finding, OutOfPositions, Verdict, Work, advanced
from patience.engines.yukon.board import (
    Columns,
    Home,
    Step,
    after,
    laid_out,
    rules_of,
    settle,
    steps_from,
)
from patience.engines.yukon.order_search import search_by_order
from patience.engines.yukon.weights import weights_for
from patience.rules.cards import DECK
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position

_SLICE = 200  # positions between pauses
_HEAD_START = 15  # slices before the search for an order begins
_PARTING = b"\xff"  # between the columns of a key, which as a set would take seven times the memory
_Node = tuple[list[bytes], Home, int, int, Step]  # with the depth, the parent's number, the step


def search(game: Game, position: Position, budget: Budget) -> Work[Finding]:
    best_first = _best_first(game, position, budget)
    finding = yield from advanced(best_first, _HEAD_START)
    if finding is None:
        with suppress(OutOfPositions):
            finding = yield from search_by_order(game, position, budget)
    return finding or (yield from best_first)


def _best_first(game: Game, position: Position, budget: Budget) -> Work[Finding]:
    """Safe cards go home, and the columns have no order."""
    rules = rules_of(game)
    weights = weights_for(game)
    facts = Columns(rules, weights)
    columns = laid_out(position)
    opening: list[Move] = []
    home = settle(game, columns, Home(rules, position.foundations), opening)
    nodes: list[_Node] = [(columns, home, 0, 0, (0, 0, 0))]
    budget.used = 1
    if not any(columns):
        return Verdict.WINNABLE, opening
    seen = {_PARTING.join(sorted(columns))}
    alike: dict[int, int] = {}
    queue = [(0, 0)]
    best = (len(DECK) * 10**6, 0)
    while queue:
        number = -heappop(queue)[1]
        columns, home, depth, _, _ = nodes[number]
        for step in steps_from(rules, columns, home):
            child, new_home = after(game, columns, home, step)
            if (key := _PARTING.join(sorted(child))) in seen:
                continue
            if not budget.left:
                return Verdict.UNKNOWN, opening + _line(game, nodes, best[1])
            budget.used += 1
            seen.add(key)
            nodes.append((child, new_home, depth + 1, number, step))
            if not any(child):
                return Verdict.WINNABLE, opening + _line(game, nodes, len(nodes) - 1)
            cost = hidden = strays = takes = 0
            for column in child:
                its_cost, its_hidden, its_strays, it_takes = facts[column]
                cost += its_cost
                hidden |= its_hidden
                strays |= its_strays
                takes |= it_takes
            cost += weights.option * (strays & takes).bit_count()
            best = min(best, (cost, len(nodes) - 1))
            alike[hidden] = crowd = alike.get(hidden, 0) + 1
            cost += weights.move * depth + weights.sameness * crowd.bit_length()
            heappush(queue, (cost, 1 - len(nodes)))
            if not budget.used % _SLICE:
                yield
    return Verdict.UNWINNABLE, []


def _line(game: Game, nodes: list[_Node], number: int) -> list[Move]:
    line: list[Move] = []
    while number:
        number, step = nodes[number][-2:]
        moves: list[Move] = []
        after(game, *nodes[number][:2], step, moves)
        line[:0] = moves
    return line
