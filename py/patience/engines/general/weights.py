"""How far from a win a position of any game looks. Weights never affect a proof."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from patience.rules.cards import Cards
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.values.home import Winning


class Weights(NamedTuple):
    """Costs, lower being better."""

    card: int  # each card on the table
    face_down: int
    stray: int  # each card that is not built on the one under it
    loose: int  # each card that is built on the one under it, but would not move with it
    burying: int  # each card that lies over a lower one, if cards go home from the ace up
    in_cell: int
    space: int  # each empty column that some card could fill
    in_stock: int  # each card in the stock or the waste, if they must be played too
    undrawn: int  # each card that can still be drawn, if the draws are limited
    move: int  # each step made so far
    sameness: int  # each doubling of the earlier positions that had got just as far


UNTUNED = Weights(
    card=40,
    face_down=110,
    stray=70,
    loose=50,
    burying=50,
    in_cell=150,
    space=-90,
    in_stock=120,
    undrawn=-30,
    move=10,
    sameness=50,
)
TUNED: dict[str, Weights] = {}  # by `Game.tuned_as`


class Judge:
    def __init__(self, game: Game, weights: Weights) -> None:
        self._game = game
        self._weights = weights
        self._space = weights.space if any(map(game.fills_space, game.deck)) else 0
        self._is_cleared = game.winning is Winning.TABLE_CLEAR
        self._columns: dict[Cards, int] = {(): 0 if game.places else self._space}

    def cost(self, position: Position) -> int:
        game, weights, known = self._game, self._weights, self._columns
        columns, hidden, _, cells, stock, waste, pass_number = position[:7]
        cost = weights.face_down * sum(hidden) + weights.in_cell * (len(cells) - cells.count(None))
        for column in columns:
            if (its_cost := known.get(column)) is None:
                its_cost = known[column] = self._column_cost(column)
            cost += its_cost
        if not self._is_cleared:
            cost += weights.in_stock * (len(stock) + len(waste))
        if game.pass_limit:
            to_come = (game.pass_limit - pass_number) * (len(stock) + len(waste)) + len(stock)
            cost += weights.undrawn * to_come // (game.draw_size * game.pass_limit)
        return cost

    def _column_cost(self, column: Cards) -> int:
        game, weights = self._game, self._weights
        cost, lowest = weights.card * len(column), column[0].rank
        for under, card in pairwise(column):
            if card not in game.riders[under]:
                cost += weights.stray
            elif not game.moves_with(card, under):
                cost += weights.loose
            if card.rank > lowest and not self._is_cleared:
                cost += weights.burying
            lowest = min(lowest, card.rank)
        return cost
