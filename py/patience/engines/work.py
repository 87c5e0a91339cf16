"""What all searches share: pausing, a budget of positions, and verdicts."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from enum import Enum
from typing import TypeAlias, TypeVar

from patience.rules.notation import Move

# A heap of plain integers is the quickest: each is `(cost << NUMBER_BITS) - node's number`.
NUMBER_BITS = 32
NUMBER_MASK = (1 << NUMBER_BITS) - 1

_T = TypeVar("_T")

# Work pauses every few milliseconds, so that its caller can drop it.
Work: TypeAlias = Generator[None, None, _T]
Line = Sequence[Move]


class Verdict(str, Enum):  # noqa: UP042
    WINNABLE = "winnable"  # a line was replayed under the rules
    UNWINNABLE = "unwinnable"  # a sound search was exhausted
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return str(self.value)


# The verdict and its moves: a whole line if winnable, the most promising start found if unknown.
Finding = tuple[Verdict, list[Move]]


class OutOfPositions(Exception):
    """The budget is spent."""


class Budget:
    """Counts the distinct positions that a search generates, over all its passes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.used = 0

    @property
    def left(self) -> int:
        return self.limit - self.used

    def spend(self) -> None:
        """Counts one position more. Raises OutOfPositions if there is no room for it."""
        if self.used >= self.limit:
            raise OutOfPositions
        self.used += 1


def run_to_end(work: Work[_T]) -> _T:
    """The result of the work, done without pauses."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: _T = stop.value
            return result


def advanced(work: Work[_T], slices: int) -> Work[_T | None]:
    """Does some slices of the work. Its result if it ended, and otherwise None."""
    for _ in range(slices):
        try:
            next(work)
        except StopIteration as stop:
            result: _T = stop.value
            return result
        yield
    return None


def by_column(
    kind: Callable[..., _T], names: str, rows: Mapping[str, tuple[int, ...]]
) -> dict[str, _T]:
    """Sets of weights from a table, which has a row for each weight and a column for each name."""
    return {
        name: kind(**{weight: row[column] for weight, row in rows.items()})
        for column, name in enumerate(names.split())
    }
