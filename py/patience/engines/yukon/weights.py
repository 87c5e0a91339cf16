"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.rules.game import Game


class Weights(NamedTuple):
    """Costs, lower being better. A stray is a card that is not built on the one under it."""

    card: int  # each card not yet home
    face_down: int  # each face-down card...
    depth: int  # ...and each card under it
    stray: int  # each face-up stray
    on_low: int  # for a stray, each rank by which the card under it is short of a king
    over_suit: int  # each card with a lower one of its suit somewhere under it
    over_host: int  # each stray with a card that it could be built on somewhere under it...
    over_hosts: int  # ...and with all of them
    over_hidden: int  # each face-up card in a column with face-down ones
    bad_base: int  # each column that starts with a card that could not fill a space
    space: int  # each empty column
    raised: int  # each stray that could fill a space
    option: int  # each stray that has a card to go on now
    move: int  # each move made so far
    sameness: int  # each doubling of the earlier positions with the very same face-down cards


UNTUNED = Weights(
    card=60,
    face_down=100,
    depth=5,
    stray=84,
    on_low=6,
    over_suit=2,
    over_host=71,
    over_hosts=78,
    over_hidden=-1,
    bad_base=7,
    space=-24,
    raised=-22,
    option=-5,
    move=0,
    sameness=76,
)
TUNED: dict[str, Weights] = {}  # by `Game.tuned_as`


def weights_for(game: Game) -> Weights:
    return TUNED.get(game.tuned_as, UNTUNED)
