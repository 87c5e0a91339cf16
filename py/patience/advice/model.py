"""What advice is, and what the model of a set of rules must provide."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from enum import Enum
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from patience.rules.cards import Card
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position

# Inside the adviser a chance is a whole number of millionths, which every machine adds up alike.
SURE = 1_000_000

_T = TypeVar("_T")

# Work that pauses every few milliseconds, so that its caller can drop it.
Work: TypeAlias = Generator[None, None, _T]
Line = Sequence[Move]


class Aim(Enum):
    """What a piece of advice is for. Its last move does it."""

    NOTHING = "nothing"  # the game is won, or nothing useful was found
    WIN = "win"  # the line wins the game
    TURN_UP = "turn up"  # `card` leaves `pile`, which shows a card not yet seen
    SEE_STOCK = "see stock"  # the stock is drawn, or turned over, to find out its cards
    HOME = "home"  # `card` goes home from `pile`
    FREE = "free"  # `card` leaves `pile` for another


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # to be played whole before asking again
    chance: float  # an estimate, of winning by following the adviser
    aim: Aim = Aim.NOTHING
    card: Card | None = None  # the card that the last move picks up
    pile: str | None = None  # where it lies then


class Model(Protocol):
    """A module that knows how to play one set of rules. Positions have unknown cards."""

    MARGIN: int  # a gap between two of its chances that may be no more than its own error

    def choose(self, game: Game, seen: Position) -> Work[tuple[Line, int]]:
        """A line that cannot be undone by playing on, or none, and the chance."""

    def weigh(
        self, game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
    ) -> Work[list[list[int]]]:
        """For each line, the chance after it in each of the same worlds."""
