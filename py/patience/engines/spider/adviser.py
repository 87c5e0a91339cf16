"""Spider's adviser: the exit that a fitted network likes best.

An exit is a card turned up, a suit completed, or a draw. The solver's columns, moves and costs lead
the search for them. A face-down card is a run of rank 0.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from patience.engines.advice import SURE
from patience.engines.seen import played
from patience.engines.spider.columns import (
    EMPTY,
    Change,
    Column,
    ColumnTable,
    changed,
    filling_moves,
    likely_moves,
)
from patience.engines.spider.outlook import Outlook
from patience.engines.spider.phase import Node
from patience.engines.spider.shorten import shortened
from patience.engines.work import Line, Work
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.notation import DRAW
from patience.rules.position import Position

MARGIN = SURE // 25

_POSITIONS, _WEIGHING_POSITIONS, _QUICK_POSITIONS = 300, 100, 30  # expanded in search of exits
_SLICE = 60  # exits valued between pauses

_EXPANSIONS_PER_SLICE = 24  # positions expanded between pauses
_MOST_POSITIONS = 3_000
_STEP = 25  # the cost of each move made
_FAMILIARITY = 50  # of each position of the same family already expanded
_REPETITION = 300  # of each doubling of the times that a move has made the same two columns
_UNFILLED = 1_000  # of a space that holds up the draw


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    line, chance = yield from _Judge(game).best_exit(seen, _POSITIONS)
    return (yield from shortened(game, seen, list(line))), chance


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    """There is one world, as the network allows for all the unknown cards."""
    judge, samples = _Judge(game), []
    limit = _QUICK_POSITIONS if is_quick else _WEIGHING_POSITIONS
    for line in lines:
        is_draw = bool(line) and line[-1] == DRAW
        after = played(game, seen, line[:-1] if is_draw else line)
        samples.append([(yield from judge.chance(after, is_draw, limit))])
    return samples


class _Judge:
    def __init__(self, game: Game) -> None:
        self._table = ColumnTable()
        self._outlook = Outlook(len({card.suit for card in game.deck}))

    def chance(self, position: Position, is_draw: bool, limit: int) -> Work[int]:
        columns = columns_of(self._table, position)
        if is_draw or any(map(is_turning, columns)):
            return self._outlook.chance(columns, _draws_left(position), is_draw)
        return (yield from self.best_exit(position, limit))[1]

    def best_exit(self, position: Position, limit: int) -> Work[tuple[Line, int]]:
        """Of equals, the nearest."""
        start, draws_left = Node.dealt(columns_of(self._table, position)), _draws_left(position)
        exits, expanded = yield from dig(self._table, start, bool(draws_left), limit)
        ready = (yield from prepare(self._table, expanded, limit // 4)) if draws_left else []
        best, line = (0, 0), []
        for count, node in enumerate(exits + ready):
            is_draw = count >= len(exits)
            merit = (self._outlook.chance(node.columns, draws_left, is_draw), -node.steps)
            if merit > best or not count:
                best, line = merit, [*node.line(), DRAW] if is_draw else node.line()
            if not count % _SLICE:
                yield
        return line, best[0]


def _draws_left(position: Position) -> int:
    return len(position.stock) // len(position.columns)


def columns_of(table: ColumnTable, position: Position) -> list[Column]:
    return [
        table.column_of((UNKNOWN,) * hidden + cards[hidden:], hidden)
        for cards, hidden in zip(position.columns, position.hidden, strict=True)
    ]


def is_turning(column: Column) -> bool:
    """Is its top card one that is about to show?"""
    return not column.high and column is not EMPTY


class _Queue:
    """Cheapest first, and each position once, whatever the order of its columns."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        # The priority, the order of arrival, and a node with the change to make to it, if any.
        self.waiting: list[tuple[int, int, Node, Change | None]] = []

    def is_new(self, key: int) -> bool:
        count = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > count

    def push(self, priority: int, node: Node, change: Change | None) -> None:
        heappush(self.waiting, (priority, len(self._seen), node, change))

    def pop(self) -> Node:
        _, _, node, change = heappop(self.waiting)
        return _after(node, change) if change else node


def dig(
    table: ColumnTable, start: Node, has_stock: bool, limit: int
) -> Work[tuple[list[Node], list[Node]]]:
    """The exits other than draws, and the positions expanded. With no stock it tries harder."""
    queue, familiarity = _Queue(), dict[int, int]()
    made: dict[tuple[Column, Column], int] = {}
    queue.is_new(_key(start.columns))
    queue.push(0, start, None)
    exits, expanded = list[Node](), list[Node]()
    while queue.waiting and len(expanded) < (limit if exits or has_stock else _MOST_POSITIONS):
        node = queue.pop()
        expanded.append(node)
        columns = node.columns
        familiarity[node.family] = familiarity.get(node.family, 0) + _FAMILIARITY
        key, cost = _key(columns), _cost(node) + _STEP
        for change in likely_moves(table, columns):
            source, target, _, rest, stacked = change
            giver, taker = columns[source], columns[target]
            if not queue.is_new(key + rest.key - giver.key + stacked.key - taker.key):
                continue
            if not _is_exit(columns, change):
                family = node.family + rest.family - giver.family + stacked.family - taker.family
                added = rest.cost - giver.cost + stacked.cost - taker.cost
                # Else it drowns in every mix of a few moves that do not bear on each other.
                times = made.get((rest, stacked), 0)
                made[rest, stacked] = times + 1
                added += _REPETITION * times.bit_length()
                queue.push(cost + added + familiarity.get(family, 0), node, change)
            elif _can_go_on(found := _after(node, change), has_stock):
                exits.append(found)
        if not len(expanded) % _EXPANSIONS_PER_SLICE:
            yield
    return exits, expanded


def prepare(table: ColumnTable, starts: Iterable[Node], limit: int) -> Work[list[Node]]:
    """The cheapest positions from which to draw, with any spaces filled."""
    queue = _Queue()

    def admit(node: Node) -> None:
        if queue.is_new(_key(node.columns)):
            queue.push(_cost(node) + _UNFILLED * node.columns.count(EMPTY), node, None)

    for node in starts:
        admit(node)
    ready: list[Node] = []
    for tried in range(1, _MOST_POSITIONS):
        if not queue.waiting or (ready and tried > limit):
            break
        node = queue.pop()
        if EMPTY not in node.columns:
            ready.append(node)
            continue
        for change in filling_moves(table, node.columns):
            if not _is_exit(node.columns, change):
                admit(_after(node, change))
        if not tried % (_EXPANSIONS_PER_SLICE // 3):
            yield
    return ready


def _after(node: Node, change: Change) -> Node:
    columns = changed(node.columns, change)
    return Node(columns, sum([column.family for column in columns]), node, change)


def _key(columns: list[Column]) -> int:
    return sum([column.key for column in columns])


def _cost(node: Node) -> int:
    return _STEP * node.steps + sum([column.cost for column in node.columns])


def _is_exit(columns: list[Column], change: Change) -> bool:
    _, target, _, rest, stacked = change
    return is_turning(rest) or stacked.height <= columns[target].height


def _can_go_on(node: Node, has_stock: bool) -> bool:
    """With fewer cards than columns, the stock could never be reached."""
    return not has_stock or sum([column.height for column in node.columns]) >= len(node.columns)
