"""Shortens a line by moving a run once where the line moved it twice."""

from __future__ import annotations

from collections.abc import Iterator

from patience.engines.work import Work
from patience.rules.game import Game
from patience.rules.notation import DRAW, Move
from patience.rules.position import Position

_MOVES_PER_SLICE = 40


def shortened(game: Game, start: Position, line: list[Move]) -> Work[list[Move]]:
    """A line, no longer than `line`, that ends in the same position."""
    line = list(line)
    positions = game.replay(start, line)
    is_shorter = True
    while is_shorter:
        is_shorter = False
        first = 0
        while first < len(line):
            if first % _MOVES_PER_SLICE == 0:
                yield
            last = _next_move_of_run(positions, line, first)
            for moves in _shortcuts(line[first : last + 1]):
                route = _route(game, positions[first], moves)
                if route and route[-1] == positions[last + 1]:
                    line[first : last + 1] = moves
                    positions[first : last + 2] = route
                    is_shorter = True
                    break
            else:
                first += 1
    return line


def _next_move_of_run(positions: list[Position], line: list[Move], first: int) -> int:
    """Where the run moved at `first` moves again before a draw, or `first` if it does not."""
    if line[first] != DRAW:
        pile = line[first].target
        height = len(positions[first].cards_at(pile))
        for index in range(first + 1, len(line)):
            move = line[index]
            if move == DRAW:
                break
            if move.source == pile and len(positions[index].cards_at(pile)) - move.size <= height:
                return index
    return first


def _shortcuts(moves: list[Move]) -> Iterator[list[Move]]:
    """Shorter moves that may do the same: the run waits where it was, or goes straight there."""
    if len(moves) < 2:
        return
    first, *between, last = moves
    start, stop, end = first.source, first.target, last.target
    direct = [] if start == end else [Move(start, end, first.size)]
    yield _exchanged(between, start, stop) + [move._replace(size=last.size) for move in direct]
    if direct:
        yield direct + _exchanged(between, stop, end)


def _exchanged(moves: list[Move], one: str, other: str) -> list[Move]:
    swap = {one: other, other: one}
    return [
        Move(swap.get(source, source), swap.get(target, target), size)
        for source, target, size in moves
    ]


def _route(game: Game, position: Position, moves: list[Move]) -> list[Position] | None:
    """The positions that `moves` pass through, or None if one is illegal."""
    route = [position]
    for move in moves:
        if game.refusal(route[-1], move):
            return None
        route.append(game.apply_unchecked(route[-1], move))
    return route
