"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.rules.game import Game


class Weights(NamedTuple):
    """Costs, lower being better. Only positions with as many cards left are compared."""

    drawn: int  # each card drawn from the stock
    beneath: int  # each pair of cards of which one must wait for the other
    free: int  # each uncovered card
    playable: int  # if one of them goes on the waste now
    no_spare: int  # each set of ranks with no card to spare for them to go on...
    one_spare: int  # ...with at most one...
    two_spare: int  # ...and with at most two
    four_spare: int


UNTUNED = Weights(
    drawn=819,
    beneath=4,
    free=-3,
    playable=-31,
    no_spare=23,
    one_spare=10,
    two_spare=7,
    four_spare=3,
)
TUNED: dict[str, Weights] = {
    "golf": Weights(
        drawn=102,
        beneath=14,
        free=-12,
        playable=-47,
        no_spare=28,
        one_spare=15,
        two_spare=5,
        four_spare=-16,
    ),
}  # by `Game.tuned_as`


def weights_for(game: Game) -> Weights:
    return TUNED.get(game.tuned_as, UNTUNED)
