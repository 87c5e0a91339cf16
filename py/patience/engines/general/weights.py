"""How far from a win a position looks. Weights order the search and never affect a proof."""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.work import by_column
from patience.rules.game import Game
from patience.rules.values.columns import ANY_FACE_UP, ONE_CARD


class Weights(NamedTuple):
    """Costs, lower being better. A stray is a card that is not built on the one under it."""

    card: int = 0  # each card not yet home
    column: int = 0  # each column in use...
    low_base: int = 0  # ...and each rank by which its first card is short of a king
    face_down: int = 0
    stray: int = 0  # each stray or face-down card...
    depth: int = 0  # ...and each card under it
    over_host: int = 0  # each stray with a card that it could be built on somewhere under it...
    over_hosts: int = 0  # ...and with all of them
    burying: int = 0  # each stray over a lower card...
    gap: int = 0  # ...and each rank down to the lowest
    run_burying: int = 0  # each other card over a lower one
    loose: int = 0  # each card that is built on the one under it, but would not move with it
    long_run: int = 0  # for each card that is built on another, each card of the run under it
    over_suit: int = 0  # each card over a lower one of its suit
    over_low: int = 0  # for each card, each rank by which the lowest under it is short of a king
    in_cell: int = 0
    in_reserve: int = 0
    in_stock: int = 0  # each card in the stock or the waste
    waste_low: int = 0  # in the last pass, each rank by which a waste card is short of a king...
    waste_over_low: int = 0  # ...and each four lower cards under it
    option: int = 0  # each stray that has a card to go on now
    soon: int = 0  # each of the stock's next cards that has somewhere to go
    near: int = 0  # for each card that goes home next, each step by which it is less than 4 deep
    move: int = 0  # each step made so far
    drawn: int = 0  # each card drawn so far, if there is no limit
    sameness: int = 0  # each earlier position with the very same strays
    crowd: int = 0  # each doubling of the earlier positions with the very same face-down cards
    patience: int = 0  # positions opened in a stage with no new best, before moving on
    haste: int = 0  # by how many ranks a card may fall short of safe, and go home in a hasty pass


# The simulated player's: the usual advice, and nothing that rests on an unseen card.
CASUAL = Weights(
    card=60,
    column=150,
    face_down=60,
    stray=80,
    depth=4,
    run_burying=10,
    loose=40,
    over_suit=15,
    in_cell=150,
    in_reserve=150,
    in_stock=110,
    haste=2,
)
# The table's columns.
_STYLES = "runs singly runs-few-passes singly-few-passes dealt-stock whole-suits heaps"
_FITTED = {
    "card":           (  80,   36,   88,   42,  153,  320,  102),
    "column":         (  85,  101,  189,  254,   80,   63,   90),
    "low_base":       (   1,    4,  -16,  -14,    2,    1,    4),
    "face_down":      (  52,   37,   83,   80,   78,   44,  130),
    "stray":          (  73,  127,  218,  286,  125,   40,  136),
    "depth":          (  -1,    1,   10,   15,    4,   10,   11),
    "over_host":      (  17,    5,   43,   21,    4,  118,   33),
    "over_hosts":     (  71,   55,  143,  130,   40,   10,   38),
    "burying":        ( 105,   66,  125,  127,   83,   54,   43),
    "gap":            (  10,    3,   -5,    0,   18,    7,   13),
    "run_burying":    (  31,   44,   93,  163,   -2,   36,   15),
    "loose":          (  26,   50,   85,   66,   66,  233,   35),
    "long_run":       (  -1,   -1,    2,   -3,   -4,  -31,    1),
    "over_suit":      (  28,   12,   -6,   10,   20,    2,   36),
    "over_low":       (   2,   12,   -5,    0,    5,   -1,   -2),
    "in_cell":        ( 160,  151,  136,  135,  158,  189,  198),
    "in_reserve":     ( 199,   96,  253,  289,  140,  124,  164),
    "in_stock":       ( 108,   73,  608,  377,   90,  139,   62),
    "waste_low":      (   0,    0,   48,   35,    7,   -3,   29),
    "waste_over_low": (   0,    0,   12,   13,   10,    8,    4),
    "option":         ( -11,    5,    3,   17,  -14,  -57,  -18),
    "soon":           (   0,    0,  -38,  -58,   -7,  -22,  -35),
    "near":           (   3,  -54,  -36,  -47,   -6,   -9,    5),
    "move":           (  11,   26,   12,   10,    7,   15,   12),
    "drawn":          (  11,    1,    3,    3,    0,    2,    1),
    "sameness":       (   8,    6,    8,    6,    5,   14,    2),
    "crowd":          (  25,   31,   -1,    0,    5,   -7,   94),
    "patience":       (   6,    9,    6,    7,    7,   16,    4),
    "haste":          (   0,    4,   17,   15,    7,    1,    1),
}  # fmt: skip
TUNED = by_column(Weights, _STYLES, _FITTED)


def style_of(game: Game) -> str:
    """The key of the weights that suit its rules."""
    if game.lifting == ANY_FACE_UP:
        return "heaps"
    if game.home.takes_whole_suits:
        return "whole-suits"
    if game.stock.onto_columns:
        return "dealt-stock"
    moves = "singly" if game.lifting == ONE_CARD or game.lifting.through_cells else "runs"
    return f"{moves}-few-passes" if game.pass_limit else moves


def weights_for(game: Game) -> Weights:
    return TUNED[style_of(game)]
