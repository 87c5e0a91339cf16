"""What the order search thinks a position is worth. Only its speed depends on these numbers.

They were fitted by an evolution strategy, to need the fewest positions on random shuffles.
"""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.klondike.bits import CARD, with_twins
from patience.engines.klondike.board import Board, Stock
from patience.engines.work import by_column


class Weights(NamedTuple):
    # For freeing a column card: itself, each card and each parent of it beneath, each rank over 7.
    column_card: int
    depth: int
    buried_parent: int
    column_rank: int
    last_card: int  # with nothing beneath
    # For freeing a stock card: itself, each rank over 7, each place past the middle of the row.
    stock_card: int
    stock_rank: int
    stock_place: int
    # For each card that could be at home, and each head that has somewhere to go.
    home: int
    movable: int
    # For each fixed card whose twin has taken a parent: in the columns, there with no parent to
    # spare, and in the stock.
    rival: int
    starved: int
    stock_rival: int
    # For each doubling of the positions seen with the same columns, stock, or numbers of cards.
    same_columns: int
    same_stock: int
    same_progress: int
    # For trying a card that can go home, one whose twin is fixed in a column, and a stock card.
    try_home: int
    try_rival: int
    try_stock: int
    # With limited passes: each recycle in hand, each card on offer before the next, each stock
    # card times the recycles in hand, each one with none in hand, and trying a card past one.
    recycle: int = 0
    on_offer: int = 0
    card_left: int = 0
    card_left_at_last: int = 0
    try_recycle: int = 0


_STOCKS = "unlimited limited-draw-three limited-draw-one"  # the table's columns
_FITTED = {
    "column_card":       (  51,   42,  130),
    "depth":             (  43,   32,   27),
    "buried_parent":     (  90,   69,   64),
    "column_rank":       (  -4,    3,    7),
    "last_card":         ( -83,  -36,  -36),
    "stock_card":        ( 117,  166,  152),
    "stock_rank":        (  -8,    3,   -1),
    "stock_place":       (   1,   -6,  -10),
    "home":              (  17,   59,   74),
    "movable":           ( -64, -121,  -40),
    "rival":             (-126,  -37,  -19),
    "starved":           ( -92,  -22,  -55),
    "stock_rival":       ( -42,  -22,  -12),
    "same_columns":      (-106,  -59,  -38),
    "same_stock":        ( -91, -124, -116),
    "same_progress":     (-182, -114, -121),
    "try_home":          (  88,   19,   -6),
    "try_rival":         (-126,  -40,  -57),
    "try_stock":         (-101,  -91,  -96),
    "recycle":           (   0,  665,  600),
    "on_offer":          (   0,   97,   19),
    "card_left":         (   0,   18,    7),
    "card_left_at_last": (   0,  -19,  -29),
    "try_recycle":       (   0, -649, -467),
}  # fmt: skip
_TUNED = by_column(Weights, _STOCKS, _FITTED)


def weights_for(stock: Stock) -> Weights:
    if stock.recycles is None:
        return _TUNED["unlimited"]
    return _TUNED["limited-draw-one" if stock.draw_size == 1 else "limited-draw-three"]


def card_worths(board: Board, weights: Weights) -> dict[int, int]:
    """What freeing each fixed card is worth."""
    worths = {}
    for card, beneath in board.beneath.items():
        worths[card] = (
            weights.column_card
            + weights.depth * beneath.bit_count()
            + weights.buried_parent * (beneath & with_twins(card) << 4).bit_count()
            + weights.column_rank * (CARD[card].rank - 7)
            + weights.last_card * (not beneath)
        )
    row = board.stock.row
    for place, card in enumerate(row, -(len(row) // 2)):
        worths[card] = (
            weights.stock_card
            + weights.stock_rank * (CARD[card].rank - 7)
            + weights.stock_place * place
        )
    return worths
