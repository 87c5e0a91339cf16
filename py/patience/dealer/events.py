"""What the dealer reports after a command."""

from __future__ import annotations

from typing import NamedTuple

from patience.words import Words


class Opened(NamedTuple):
    """Another game is on the table."""

    has_new_cards: bool
    is_dealt: bool  # it is worth seeing the cards arrive


class Shifted(NamedTuple):
    """The position on show may have changed."""

    is_play: bool = False  # the player has moved forwards in their own game
    went_home: bool = False


class Refused(NamedTuple):
    pile: str
    size: int


class Announced(NamedTuple):
    """For a screen reader only."""

    words: Words


class Won(NamedTuple):
    moves: int


Event = Opened | Shifted | Refused | Announced | Won
