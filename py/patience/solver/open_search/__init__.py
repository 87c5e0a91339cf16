"""The search shared by the games that are dealt wholly face up."""

from __future__ import annotations

from heapq import heappop, heappush

from patience import notation
from patience.games import Game, Position
from patience.notation import Move
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.open_search.board import HOME, Board, Weights, settle
from patience.solver.open_search.rules import Rules


def spelled(source, target, size, spaces):
    if size == 1:
        return [(source, target, 1)]
    spare, *others = spaces
    top = max(1, size - (1 << len(others)))
    return [
        *spelled(source, spare, top, others),
        *spelled(source, target, size - top, others),
        *spelled(spare, target, top, others),
    ]


def search(rules: Rules, weights: Weights, position: Position, budget: Budget) -> Steps:
    for exact in (False, True):
        board = Board(rules, weights, exact)
        start = list(board.lay_out(position))
        opening = []
        home = settle(start, rules.home(position.foundations), opening)
        nodes = [(None, None, tuple(start), home, opening)]
        seen = {sum(p.key for p in start)}
        heap = [(0, 0, 0)]
        while heap:
            _, index, moves = heappop(heap)
            node = nodes[-index]
            piles, home = node[2:4]
            if home.count == 52:
                line = []
                while node[0]:
                    source, target, size = node[1]
                    spaces = [
                        i for i, p in enumerate(node[0][2]) if p is board.space and i != target
                    ]
                    line[:0] = (
                        [node[1]] if rules.moves_runs else spelled(source, target, size, spaces)
                    ) + node[4]
                    node = node[0]
                names = (*rules.pile_names, notation.HOME)
                return Verdict.WINNABLE, [Move(names[s], names[t], n) for s, t, n in opening + line]
            for source, target, (_, size, cards, rest) in board.steps(piles, home):
                child = list(piles)
                child[source] = rest
                after = home
                if target == HOME:
                    after = home.after(cards[0])
                else:
                    child[target] = piles[target].grown.get(cards) or board.grow(
                        piles[target], cards
                    )
                forced = []
                after = settle(child, after, forced)
                key = sum([p.key for p in child])
                if key not in seen:
                    if not budget.left:
                        return Verdict.UNKNOWN, []
                    budget.used += 1
                    seen.add(key)
                    heappush(
                        heap,
                        (
                            sum([p.cost for p in child]) + weights.step * (moves + size),
                            -len(nodes),
                            moves + size,
                        ),
                    )
                    nodes.append((node, (source, target, size), tuple(child), after, forced))
                    if not budget.used % 256:
                        yield
    return Verdict.UNWINNABLE, []
