"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.rules.game import Game


class Weights(NamedTuple):
    """Costs, lower being better. Only positions with as many cards on the table are compared."""

    passes: int  # each pass used up
    drawn: int  # each card in the waste
    in_row: int  # each card in the stock or the waste
    beneath: int  # each pair of cards of which one must wait for the other
    free: int  # each uncovered card


UNTUNED = Weights(
    passes=811,
    drawn=31,
    in_row=7,
    beneath=0,
    free=2,
)
TUNED: dict[str, Weights] = {}  # by `Game.tuned_as`


def weights_for(game: Game) -> Weights:
    return TUNED.get(game.tuned_as, UNTUNED)
