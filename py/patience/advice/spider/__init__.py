"""Spider's model: the exit that a fitted network likes best."""

from __future__ import annotations

from collections.abc import Sequence

from patience.advice.model import SURE, Line, Work
from patience.advice.seen import played
from patience.advice.spider.exits import columns_of, dig, is_turning, prepare
from patience.advice.spider.outlook import Outlook
from patience.rules.game import Game
from patience.rules.notation import DRAW
from patience.rules.position import Position
from patience.solver.spider.columns import ColumnTable
from patience.solver.spider.phase import Node
from patience.solver.spider.shorten import shortened

MARGIN = SURE // 25

_POSITIONS, _WEIGHING_POSITIONS, _QUICK_POSITIONS = 300, 100, 30  # expanded in search of exits
_SLICE = 60  # exits valued between pauses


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
        ready = (yield from prepare(self._table, expanded, limit // 2)) if draws_left else []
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
