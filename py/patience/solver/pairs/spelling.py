"""Turns the search's steps into moves, putting back the draws and the kings."""

from __future__ import annotations

from patience.rules.cards import KING
from patience.rules.game import Game
from patience.rules.notation import DRAW, HOME, RECYCLE, STOCK, WASTE, Move, between
from patience.rules.position import Position
from patience.solver.clearing import Table

NO_CARD = -1

# Two cards of the table; or one, and an index in the row; or only the index of two neighbours.
Step = tuple[int, int, int]


def spelled(game: Game, position: Position, table: Table, steps: list[Step]) -> list[Move]:
    line: list[Move] = []

    def play(move: Move | None) -> None:
        """Makes the move, and removes every king that is then in view."""
        nonlocal position
        while True:
            if move:
                line.append(move)
                position = game.apply_unchecked(position, move)
            kings = [p for p in game.free_piles(position) if position.cards_at(p)[-1].rank == KING]
            if not kings or not any(position.columns):
                return
            move = Move(kings[0], HOME)

    def turn_to(*gaps: int) -> int:
        while (gap := sum(card.rank != KING for card in position.waste)) not in gaps:
            play(DRAW if position.stock else RECYCLE)
        return gap

    play(None)
    for card, other, index in steps:
        if index == NO_CARD:
            play(Move(table.piles[card], table.piles[other]))
        elif card == NO_CARD:
            turn_to(index + 1)
            play(between(STOCK, WASTE))
        else:
            play(Move(STOCK if turn_to(index, index + 1) == index else WASTE, table.piles[card]))
    return line
