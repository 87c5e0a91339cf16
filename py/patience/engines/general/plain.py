"""A slow search and player, through the game's own moves, for rules that `piles.py` cannot state.

Those are the games won by clearing the table that Golf's and Pyramid's engines do not take.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from random import Random

from patience.engines.seen import cards_left
from patience.engines.work import Budget, Finding, Verdict, Work
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import RECYCLE, STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_SLICE = 150  # steps tried between pauses
_LONGEST_GAME = 300
# What a position costs: each card left or face down, each cell in use, and each card that can still
# be drawn. Then each step so far, and each doubling of the positions that had got just as far.
_CARD, _FACE_DOWN, _IN_CELL, _UNDRAWN, _MOVE, _CROWD = 110, 110, 100, -30, 10, 50

_Node = tuple[Position, int, list[Move]]  # with the node and the moves that led to it

Step = tuple[list[Move], Position]


def plain_search(game: Game, position: Position, budget: Budget, leaving: int) -> Work[Finding]:
    """It counts as a win to have no more than `leaving` cards left."""
    nodes: list[_Node] = [(position, -1, [])]
    seen: set[Hashable] = {likeness(game, position)}
    alike: dict[Hashable, int] = {}
    queue = [(0, 0, 0)]
    best = (float("inf"), 0)
    budget.used += 1
    tried = 0
    while queue:
        _, negated, depth = heappop(queue)
        for moves, after in _steps(game, nodes[-negated][0]):
            tried += 1
            if not tried % _SLICE:
                yield
            if (key := likeness(game, after)) in seen:
                continue
            if not budget.left:
                return Verdict.UNKNOWN, _line(nodes, best[1])
            budget.used += 1
            seen.add(key)
            nodes.append((after, -negated, moves))
            index = len(nodes) - 1
            if cards_left(game, after) <= leaving:
                return Verdict.WINNABLE, _line(nodes, index)
            cost = _cost(game, after)
            best = min(best, (cost, index))
            # Going over the same ground grows dearer, which gets the search off plateaus.
            progress = (after.hidden, after.cards_home, len(after.stock) + len(after.waste))
            alike[progress] = crowd = alike.get(progress, 0) + 1
            cost += _MOVE * depth + _CROWD * crowd.bit_length()
            heappush(queue, (cost, -index, depth + 1))
    return Verdict.UNWINNABLE, []


def plain_play(game: Game, position: Position, random: Random) -> Work[tuple[Position, int]]:
    """Where a player stops who plays home or else draws, and after how many moves."""
    is_idle = False  # nothing has been played since the last recycle
    for length in range(_LONGEST_GAME):
        if not length % (_SLICE // 4):
            yield
        moves = game.home_moves(position) or game.stock_moves(position)
        if not moves or (is_idle and moves == [RECYCLE]) or game.is_won(position):
            break
        move = moves[int(len(moves) * random.random())]
        is_idle = move == RECYCLE or (is_idle and move in STOCK_MOVES)
        position = game.apply_unchecked(position, move)
    return position, length


def _cost(game: Game, position: Position) -> int:
    cost = _CARD * cards_left(game, position) + _FACE_DOWN * position.cards_hidden
    cost += _IN_CELL * (game.cell_count - position.cells.count(None))
    if passes := game.pass_limit:
        to_come = (passes - position.pass_number) * len(position.stock + position.waste)
        cost += _UNDRAWN * (to_come + len(position.stock)) // (game.draw_size * passes)
    return cost


def _line(nodes: list[_Node], index: int) -> list[Move]:
    line: list[Move] = []
    while index >= 0:
        _, index, moves = nodes[index]
        line[:0] = moves
    return line


def _steps(game: Game, position: Position) -> Iterator[Step]:
    """A move, with the draws that it needs before it and the safe cards after it."""
    for line, before in _with_draws(game, position):
        after = game.apply_unchecked(before, line[-1])
        while safe := safe_home_move(game, after):
            line.append(safe)
            after = game.apply_unchecked(after, safe)
        yield line, after


def _with_draws(game: Game, position: Position) -> Iterator[Step]:
    """Lines, each with the position before its last move.

    A turned stock changes nothing but itself and the waste, so a draw can always wait until just
    before a move that uses one of them.
    """
    waits = bool(game.draw_size)
    for move in game.moves(position):
        if not (waits and move in STOCK_MOVES):
            yield [move], position
    piles = game.stock.piles
    draws: list[Move] = []
    turned = {game.identity(position)}
    while waits and (turns := game.stock_moves(position)):
        position = game.apply_unchecked(position, turns[0])
        if (state := game.identity(position)) in turned:
            return
        turned.add(state)
        draws += turns[:1]
        moves = [move for pile in piles for move in game.moves_from(position, pile)]
        if not game.home.builds_up:  # a card may go home onto the waste, or with it
            moves += [move for move in game.home_moves(position) if move.target in piles]
        for move in moves:
            yield [*draws, move], position
