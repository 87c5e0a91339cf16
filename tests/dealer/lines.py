"""Deals and lines that the dealer's tests play."""

from patience import GAMES
from record.tabs import listed, proof

EASY_DEAL = "game=klondike-easy&deal=2"
HARD_DAILY = "game=klondike-hard&daily=2027-01-30"
# The seventh move loses, and the ninth leaves no move.
CASTLE_DEAL, CASTLE_LOSS = (
    "game=castle&deal=2",
    "t5-t3 t5-t7 t5-t3 t2-t3 t2-t1 t5-t2 t8-t5 t8-t2 t1-f",
)
# The last move loses, though no card in view speaks against it.
UNLUCKY_DEAL, UNLUCKY = (
    "game=klondike-easy&deal=65",
    "t7-t1,t5-t3,t5-t4,draw,draw,draw,draw,draw,w-f,draw,draw,w-f,draw,w-t7,draw,w-f,draw,draw,"
    "w-f,draw,w-f,draw,draw,w-t4,draw,draw,w-t4,draw,w-t3,t7-t3x2,t4-t7x4",
)
# A dead end of 3,320 positions.
WIDE_DEAD_END = (
    "game=klondike-hard&deal=8",
    "draw,draw,draw,draw,draw,draw,draw,w-t2,w-f,w-t4,w-t4,w-f,draw,w-t3,t7-t3,w-t7,t2-t7x2,"
    "t7-t3x4,recycle,draw,draw,w-t4,t7-t4,t7-t1,t7-t6,t4-t7x5,draw,w-t3,w-t1,t5-t3,t6-t5x2,draw,"
    "w-t2,w-t3,w-f,t2-f,draw,w-t1,w-f,draw,recycle,draw,w-t6,w-t6,t4-t6,t4-f,t2-f,t5-t2x3,t5-t6,"
    "t6-t4x5,t6-t5,t6-f,t6-f,draw,draw,t1-t7x4,w-t1,w-t5,w-t1,t3-t6x2,t3-f,t4-t2x6,t7-t4x10",
)


def winnable(game_id, index=0):
    """The query for a listed deal, and its proof."""
    origin = listed(GAMES[game_id], index)
    return f"game={game_id}&deal={origin.deal}", proof(origin.game, origin.deal)
