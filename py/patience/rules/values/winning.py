"""Winning: when a game is over."""

from enum import Enum, auto


class Winning(Enum):
    ALL_HOME = auto()
    TABLE_CLEAR = auto()  # whatever is left in the stock and the waste
