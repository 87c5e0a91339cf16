"""A best-first search of every move, in which safe cards go home and columns have no order."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from operator import ge

from patience.rules.cards import DECK, KING, SUITS
from patience.rules.game import Game
from patience.rules.notation import HOME, Move
from patience.rules.position import Position
from patience.solver.model import Budget, Steps, Verdict
from patience.solver.yukon.columns import DOWN, INDEX, Columns, Rules, cut, rules_of
from patience.solver.yukon.weights import UNTUNED, Weights

__all__ = ["UNTUNED", "search"]

_SLICE = 200  # positions between pauses
_HOME = -1  # in place of a target column

_Step = tuple[int, int, int]  # the source column, the cards that stay in it, and the target


class _Home:
    """One state of the foundations."""

    def __init__(self, rules: Rules, heights: tuple[int, ...]) -> None:
        self._rules = rules
        self._heights = heights
        self._after: dict[int, _Home] = {}
        self.playable = {4 * heights[suit] + suit for suit in SUITS if heights[suit] < KING}
        self.safe = {c for c in self.playable if all(map(ge, heights, rules.heights_needed[c]))}

    def after(self, card: int) -> _Home:
        if card not in self._after:
            heights = tuple(h + (suit == card % 4) for suit, h in enumerate(self._heights))
            self._after[card] = _Home(self._rules, heights)
        return self._after[card]


_Node = tuple[list[bytes], _Home, int, int, _Step]  # with the depth, the parent's number, the step


def search(game: Game, position: Position, budget: Budget) -> Steps:
    rules = rules_of(game)
    weights = game.tuning if isinstance(game.tuning, Weights) else UNTUNED
    facts = Columns(rules, weights)
    columns = [
        bytes(INDEX[card] + DOWN * (index < hidden) for index, card in enumerate(column))
        for column, hidden in zip(position.columns, position.hidden, strict=True)
    ]
    opening: list[Move] = []
    home = _settle(game, columns, _Home(rules, position.foundations), opening)
    nodes: list[_Node] = [(columns, home, 0, 0, (0, 0, 0))]
    budget.used = 1
    if not any(columns):
        return Verdict.WINNABLE, opening
    seen = {frozenset(columns)}
    alike: dict[int, int] = {}
    queue = [(0, 0)]
    best = (len(DECK) * 10**6, 0)
    while queue:
        number = -heappop(queue)[1]
        columns, home, depth, _, _ = nodes[number]
        for step in _steps(rules, columns, home):
            child, new_home = _after(game, columns, home, step)
            if (key := frozenset(child)) in seen:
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


def _steps(rules: Rules, columns: list[bytes], home: _Home) -> Iterator[_Step]:
    for target, column in enumerate(columns):
        if column:
            if column[-1] in home.playable:
                yield target, len(column) - 1, _HOME
        elif target != columns.index(b""):
            continue
        for card in rules.riders[column[-1]] if column else rules.fillers:
            for source, other in enumerate(columns):
                if card in other:
                    if source != target and (column or other[0] != card):
                        yield source, other.index(card), target
                    break


def _after(
    game: Game, columns: list[bytes], home: _Home, step: _Step, line: list[Move] | None = None
) -> tuple[list[bytes], _Home]:
    source, staying, target = step
    child, moved = columns.copy(), columns[source][staying:]
    child[source] = rest = cut(columns[source], staying)
    if line is not None:
        names = game.columns
        line.append(Move(names[source], HOME if target == _HOME else names[target], len(moved)))
    if target == _HOME:
        return child, _settle(game, child, home.after(moved[0]), line)
    child[target] += moved
    return child, _settle(game, child, home, line) if rest and rest[-1] in home.safe else home


def _settle(game: Game, columns: list[bytes], home: _Home, line: list[Move] | None) -> _Home:
    """Takes the safe cards off `columns`, noting the moves in `line`."""
    while True:
        for column in columns:
            if column and column[-1] in home.safe:
                break
        else:
            return home
        source = columns.index(column)
        columns[source], home = cut(column, len(column) - 1), home.after(column[-1])
        if line is not None:
            line.append(Move(game.columns[source], HOME))


def _line(game: Game, nodes: list[_Node], number: int) -> list[Move]:
    line: list[Move] = []
    while number:
        number, step = nodes[number][-2:]
        moves: list[Move] = []
        _after(game, *nodes[number][:2], step, moves)
        line[:0] = moves
    return line
