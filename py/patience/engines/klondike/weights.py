"""What the order search thinks a position is worth. Only its speed depends on these numbers.

They were fitted by an evolution strategy, to need the fewest positions on random shuffles.
"""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.klondike.bits import CARD, with_twins
from patience.engines.klondike.board import Board, Stock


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


_UNLIMITED = Weights(
    column_card=51,
    depth=43,
    buried_parent=90,
    column_rank=-4,
    last_card=-83,
    stock_card=117,
    stock_rank=-8,
    stock_place=1,
    home=17,
    movable=-64,
    rival=-126,
    starved=-92,
    stock_rival=-42,
    same_columns=-106,
    same_stock=-91,
    same_progress=-182,
    try_home=88,
    try_rival=-126,
    try_stock=-101,
)
_LIMITED_DRAW_THREE = Weights(
    column_card=42,
    depth=32,
    buried_parent=69,
    column_rank=3,
    last_card=-36,
    stock_card=166,
    stock_rank=3,
    stock_place=-6,
    home=59,
    movable=-121,
    rival=-37,
    starved=-22,
    stock_rival=-22,
    same_columns=-59,
    same_stock=-124,
    same_progress=-114,
    try_home=19,
    try_rival=-40,
    try_stock=-91,
    recycle=665,
    on_offer=97,
    card_left=18,
    card_left_at_last=-19,
    try_recycle=-649,
)
_LIMITED_DRAW_ONE = Weights(
    column_card=130,
    depth=27,
    buried_parent=64,
    column_rank=7,
    last_card=-36,
    stock_card=152,
    stock_rank=-1,
    stock_place=-10,
    home=74,
    movable=-40,
    rival=-19,
    starved=-55,
    stock_rival=-12,
    same_columns=-38,
    same_stock=-116,
    same_progress=-121,
    try_home=-6,
    try_rival=-57,
    try_stock=-96,
    recycle=600,
    on_offer=19,
    card_left=7,
    card_left_at_last=-29,
    try_recycle=-467,
)


def weights_for(stock: Stock) -> Weights:
    if stock.recycles is None:
        return _UNLIMITED
    return _LIMITED_DRAW_ONE if stock.draw_size == 1 else _LIMITED_DRAW_THREE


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
