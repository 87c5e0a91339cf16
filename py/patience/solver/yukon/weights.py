"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple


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
    card=40,
    face_down=150,
    depth=20,
    stray=100,
    on_low=3,
    over_suit=60,
    over_host=40,
    over_hosts=100,
    over_hidden=5,
    bad_base=40,
    space=-20,
    raised=40,
    option=-50,
    move=15,
    sameness=60,
)
