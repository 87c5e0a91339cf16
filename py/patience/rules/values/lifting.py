"""Lifting: which cards of a column move together, and how many there is room for."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.rules.cards import Card
from patience.rules.values.building import DOWN_IN_SUIT, NO_BUILDING, Building


class Lifting(NamedTuple):
    together: Building | None = None  # None for the game's own building
    # The most cards at once, given the free cells and the spaces other than the target.
    room: Callable[[int, int], int] | None = None


def _always(card: Card, under: Card) -> bool:
    return True


def _through_cells(cells: int, spaces: int) -> int:
    return cells + 1


def _through_cells_and_spaces(cells: int, spaces: int) -> int:
    return (cells + 1) << spaces


ONE_CARD = Lifting(NO_BUILDING)
RUNS = Lifting()
RUNS_IN_SUIT = Lifting(DOWN_IN_SUIT)
RUNS_THROUGH_CELLS = Lifting(room=_through_cells)
RUNS_THROUGH_CELLS_AND_SPACES = Lifting(room=_through_cells_and_spaces)
ANY_FACE_UP = Lifting(Building(_always))
