"""A position's fixed cards as bits, and a loose game with few positions: a loss there is a loss.

It uses Klondike's bits and words. A card is fixed while it lies where it lay at the start, unless
that was on a parent or as a king in a space. It is covered while a fixed card lies on it.
"""

from __future__ import annotations

from patience.engines.klondike.bits import (
    ALL,
    CARD,
    KINGS,
    bit_of,
    bits_in,
    lowest_runs,
    mask_of,
    uncovered,
    with_twins,
)
from patience.engines.work import Budget, Work
from patience.rules.position import Position

PARENTS = {card: with_twins(card) << 4 & ALL for card in CARD}

_SLICE = 60  # positions between pauses


class Start:
    def __init__(self, position: Position) -> None:
        self.column_count = len(position.columns)
        self.under: dict[int, int] = {}  # 0 for a column's first card
        self.fixed = self.face_down = self.bases = 0
        self.over_parent = 0  # fixed cards with a parent somewhere under them
        for column, hidden in zip(position.columns, position.hidden, strict=True):
            self.bases |= mask_of(column[:1])
            self.face_down |= mask_of(column[:hidden])
            for index, card in enumerate(map(bit_of, column)):
                under = self.under[card] = bit_of(column[index - 1]) if index else 0
                if not (under & PARENTS[card] & ~self.face_down if index else card & KINGS):
                    self.fixed |= card
                    self.over_parent |= card * bool(mask_of(column[:index]) & PARENTS[card])
        self.over = {under: card for card, under in self.under.items()}
        self.covered = sum(self.under[card] for card in bits_in(self.fixed))
        self.home = ALL ^ sum(self.under)

    def spaces(self, fixed: int, loose: int) -> int:
        return self.column_count - (loose & KINGS | fixed & self.bases).bit_count()

    def movable(self, fixed: int, covered: int, loose: int, tops: int) -> list[int]:
        """The fixed cards that are face up, with a parent among the `tops` or else a space."""
        fitting = tops >> 4 | (KINGS if self.spaces(fixed, loose) > 0 else 0)
        return bits_in(fitting & fixed & ~(self.face_down & covered))


class LooseGame:
    """A card goes home as soon as it can, and is still a parent there. Heaps never lie on heaps."""

    def __init__(self, start: Start, budget: Budget) -> None:
        self._start, self._budget = start, budget
        self._is_won = {0: True}  # by the fixed cards

    def is_won(self, fixed: int, covered: int) -> Work[bool]:
        """Raises OutOfPositions."""
        if fixed not in self._is_won:
            settled, covered, choices = self._settled(fixed, covered)
            if settled not in self._is_won:
                self._budget.spend()
                if not self._budget.used % _SLICE:
                    yield
                is_won = False
                while choices and not is_won:
                    card = choices.pop(0)
                    is_won = yield from self.is_won(
                        settled ^ card, covered ^ self._start.under[card]
                    )
                self._is_won[settled] = is_won  # only now, as the work may be dropped midway
            self._is_won[fixed] = self._is_won[settled]
        return self._is_won[fixed]

    def _settled(self, fixed: int, covered: int) -> tuple[int, int, list[int]]:
        """Frees each card that takes nothing from another. Those that would are the choices."""
        start = self._start
        while True:
            home, bare = lowest_runs(covered), ALL ^ covered
            loose, freed, choices = ALL & ~fixed & ~home, home & fixed, []
            for card in (
                () if freed else start.movable(fixed, covered, loose, uncovered(bare, loose))
            ):
                parents, top = PARENTS[card] & bare, card
                while top & covered:
                    top = start.over[top]
                if card & KINGS:
                    has_rival = start.spaces(fixed, loose) < (fixed & KINGS).bit_count()
                elif parents == top:
                    continue
                else:
                    has_rival = parents != PARENTS[card] and not with_twins(card) & ~fixed
                if has_rival:
                    choices.append(card)
                else:
                    freed |= card
            if not freed:
                return fixed, covered, choices
            fixed ^= freed
            covered ^= sum(start.under[card] for card in bits_in(freed))
