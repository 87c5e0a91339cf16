"""What a game's search model is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Generator
from enum import Enum

from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position


class Verdict(str, Enum):  # noqa: UP042
    WINNABLE = "winnable"  # a line was replayed under the rules
    UNWINNABLE = "unwinnable"  # a sound search was exhausted
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return str(self.value)


class Budget:
    """Counts the distinct positions that a search generates, over all its passes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.used = 0

    @property
    def left(self) -> int:
        return self.limit - self.used


# The verdict and its moves: a whole line if winnable, the most promising start found if unknown.
Finding = tuple[Verdict, list[Move]]

# A model yields every few hundred positions, so that its caller can pause or drop it.
Steps = Generator[None, None, Finding]
Model = Callable[[Game, Position, Budget], Steps]
