"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple


class Weights(NamedTuple):
    """Costs, lower being better. A card "buries" when some card beneath it is of lower rank."""

    card: int = 0  # each card not yet home
    cell: int = 0  # each card in a cell
    column: int = 0  # each column in use...
    low_base: int = 0  # ...and each rank by which its first card is short of a king
    stray: int = 0  # each card that is out of sequence with the one under it...
    gap: int = 0  # ...and, if it buries nothing, each rank down to it from the lowest beneath
    stray_burying: int = 0  # each stray card that buries
    run_burying: int = 0  # each card in sequence that buries
    buried_low: int = 0  # for either, each rank by which the lowest card beneath is short of a 7...
    buried_gap: int = 0  # ...and each rank from that card up to this one
    cover: int = 0  # each pair of cards in a column...
    covered_low: int = 0  # ...and each rank by which the deeper one is short of a king
    move: int = 0  # each move made so far, other than to a foundation
    sameness: int = 0  # each earlier position with the very same stray cards
    # The tidy pass guesses at a step before it is taken.
    promise: int = 0  # taken off if a card will go home, for what may follow
    burial: int = 0  # each card that it puts over a lower one


# For a game with no weights of its own.
UNTUNED = Weights(
    card=300,
    cell=500,
    column=300,
    stray=100,
    stray_burying=350,
    run_burying=150,
    move=340,
    sameness=20,
)
