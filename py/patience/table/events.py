"""What the dealer reports after a command."""

from __future__ import annotations

from typing import NamedTuple

from patience.rules.position import Position
from patience.words import Words


class Opened(NamedTuple):
    """Another game is on the table."""

    has_new_cards: bool
    is_dealt: bool  # it is worth seeing the cards arrive


class SetOff(NamedTuple):
    """A move is played but not yet saved or in the scene, so that its cards can start at once."""

    position: Position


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


Event = Opened | SetOff | Shifted | Refused | Announced | Won
