"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.work import by_column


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
# The table's columns, by `Game.tuned_as`.
_GAMES = "bakers-game castle citadel eight-off freecell seahaven streets-and-alleys"
_FITTED = {
    "card":          ( -87,  500,  294,  150, -144,    8,  964),
    "cell":          ( 845,    0,    0,  630,  730,  574,    0),
    "column":        ( -41,  670,  529, -100,  239, -181,  903),
    "low_base":      (  82,    3,   15,   11,   94,   -6,   19),
    "stray":         ( 218,  -30,  -13,  184,  248,  -94,   -8),
    "gap":           (  19,   25,   21,   36,   46,   33,   74),
    "stray_burying": ( 279,  390,  351,  268,    7,  174,  194),
    "run_burying":   (  81,  440,  321,   38,   21,  116,  287),
    "buried_low":    (  23,   35,   10,   42,   53,   16,   78),
    "buried_gap":    (  -6,   62,  235,  -10,   12,    8,  118),
    "cover":         ( -25,  -92,  -79,    1,   16,   -9, -124),
    "covered_low":   (   6,    5,    4,    8,    0,    7,   11),
    "move":          ( 239,  340,  115,  240,  205,   44,  174),
    "sameness":      (  23,   40,   31,    2,   74,    9,   79),
    "promise":       ( 393,    0,    0,  837,  393,  696,    0),
    "burial":        ( -52,    0,    0,  104,  241,  372,    0),
}  # fmt: skip
TUNED = by_column(Weights, _GAMES, _FITTED)
