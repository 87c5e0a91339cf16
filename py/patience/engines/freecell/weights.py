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
TUNED: dict[str, Weights] = {
    "bakers-game": Weights(
        card=-87,
        cell=845,
        column=-41,
        low_base=82,
        stray=218,
        gap=19,
        stray_burying=279,
        run_burying=81,
        buried_low=23,
        buried_gap=-6,
        cover=-25,
        covered_low=6,
        move=239,
        sameness=23,
        promise=393,
        burial=-52,
    ),
    "castle": Weights(
        card=500,
        cell=0,
        column=670,
        low_base=3,
        stray=-30,
        gap=25,
        stray_burying=390,
        run_burying=440,
        buried_low=35,
        buried_gap=62,
        cover=-92,
        covered_low=5,
        move=340,
        sameness=40,
    ),
    "citadel": Weights(
        card=294,
        cell=0,
        column=529,
        low_base=15,
        stray=-13,
        gap=21,
        stray_burying=351,
        run_burying=321,
        buried_low=10,
        buried_gap=235,
        cover=-79,
        covered_low=4,
        move=115,
        sameness=31,
    ),
    "eight-off": Weights(
        card=150,
        cell=630,
        column=-100,
        low_base=11,
        stray=184,
        gap=36,
        stray_burying=268,
        run_burying=38,
        buried_low=42,
        buried_gap=-10,
        cover=1,
        covered_low=8,
        move=240,
        sameness=2,
        promise=837,
        burial=104,
    ),
    "freecell": Weights(
        card=-144,
        cell=730,
        column=239,
        low_base=94,
        stray=248,
        gap=46,
        stray_burying=7,
        run_burying=21,
        buried_low=53,
        buried_gap=12,
        cover=16,
        covered_low=0,
        move=205,
        sameness=74,
        promise=393,
        burial=241,
    ),
    "seahaven": Weights(
        card=8,
        cell=574,
        column=-181,
        low_base=-6,
        stray=-94,
        gap=33,
        stray_burying=174,
        run_burying=116,
        buried_low=16,
        buried_gap=8,
        cover=-9,
        covered_low=7,
        move=44,
        sameness=9,
        promise=696,
        burial=372,
    ),
    "streets-and-alleys": Weights(
        card=964,
        cell=0,
        column=903,
        low_base=19,
        stray=-8,
        gap=74,
        stray_burying=194,
        run_burying=287,
        buried_low=78,
        buried_gap=118,
        cover=-124,
        covered_low=11,
        move=174,
        sameness=79,
    ),
}  # by `Game.tuned_as`
