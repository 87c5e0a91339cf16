"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.work import by_column
from patience.rules.game import Game
from patience.rules.values.columns import ANY_CARD, DOWN_IN_SUIT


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


# For the passes that follow the tidy one, to which a game's own are fitted.
AFTER_TIDYING = Weights(
    card=300,
    cell=500,
    column=300,
    stray=100,
    stray_burying=350,
    run_burying=150,
    move=340,
    sameness=20,
)
# The table's columns: `Game.tuned_as`, then for Baker's Dozen's kind, and for a second tidy pass.
_GAMES = "bakers-game castle citadel eight-off freecell seahaven streets-and-alleys"
_SETS = f"{_GAMES} no-spaces second-try"
_FITTED = {
    "card":          ( -87,  500,  294,  150, -144,    8,  964,  242,   48),
    "cell":          ( 845,    0,    0,  630,  730,  574,    0,    0,  696),
    "column":        ( -41,  670,  529, -100,  239, -181,  903,   99,  383),
    "low_base":      (  82,    3,   15,   11,   94,   -6,   19,   -2,   22),
    "stray":         ( 218,  -30,  -13,  184,  248,  -94,   -8,  112,   98),
    "gap":           (  19,   25,   21,   36,   46,   33,   74,   -9,   54),
    "stray_burying": ( 279,  390,  351,  268,    7,  174,  194,  280,  110),
    "run_burying":   (  81,  440,  321,   38,   21,  116,  287,  507,   37),
    "buried_low":    (  23,   35,   10,   42,   53,   16,   78,   17,   12),
    "buried_gap":    (  -6,   62,  235,  -10,   12,    8,  118,   13,  102),
    "cover":         ( -25,  -92,  -79,    1,   16,   -9, -124,    8,    5),
    "covered_low":   (   6,    5,    4,    8,    0,    7,   11,    2,    2),
    "move":          ( 239,  340,  115,  240,  205,   44,  174,  201,  114),
    "sameness":      (  23,   40,   31,    2,   74,    9,   79,   17,   25),
    "promise":       ( 393,    0,    0,  837,  393,  696,    0,    0,  518),
    "burial":        ( -52,    0,    0,  104,  241,  372,    0,    0,  101),
}  # fmt: skip
TUNED = by_column(Weights, _SETS, _FITTED)


def weights_for(game: Game) -> Weights:
    """Those of a game with rules like its own: the one that it is tuned as, if that is one."""
    if not game.cell_count:
        alike = "castle citadel streets-and-alleys" if game.spaces == ANY_CARD else "no-spaces"
    else:
        alike = "bakers-game eight-off seahaven" if game.building == DOWN_IN_SUIT else "freecell"
    names = alike.split()
    return TUNED[game.tuned_as if game.tuned_as in names else names[0]]
