"""The steps from a position, with only those shortcuts that the rule values vouch for."""

from __future__ import annotations

from collections.abc import Iterator

from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.rules.values.home import Foundations
from patience.rules.values.stock import TurnedStock

Step = tuple[list[Move], Position]


def plain_steps(game: Game, position: Position) -> Iterator[Step]:
    """Every legal move, for a game whose methods may do anything."""
    for move in game.legal_moves(position):
        yield [move], game.apply_unchecked(position, move)


def folded_steps(game: Game, position: Position) -> Iterator[Step]:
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
    waits = type(game.stock) is TurnedStock
    for move in game.moves(position):
        if not (waits and move in STOCK_MOVES):
            yield [move], position
    piles = game.stock.piles
    draws: list[Move] = []
    turned = {game.identity(position)[-3:]}
    while waits and (turns := game.stock_moves(position)):
        position = game.apply_unchecked(position, turns[0])
        if (state := game.identity(position)[-3:]) in turned:
            return
        turned.add(state)
        draws += turns[:1]
        moves = [move for pile in piles for move in game.moves_from(position, pile)]
        if type(game.home) is not Foundations:  # a card may go home onto the waste, or with it
            moves += [move for move in game.home_moves(position) if move.target in piles]
        for move in moves:
            yield [*draws, move], position
