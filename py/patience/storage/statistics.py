"""A game's figures, always worked out afresh from its results."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from patience.storage.results import Result

_RECENT = 20


class Statistics(NamedTuple):
    """Practice games count only in the two fields that name them."""

    played: int
    won: int
    aided_wins: int
    streak: int
    best_streak: int
    best_ms: int | None
    fewest_moves: int | None
    practice_played: int
    practice_won: int
    recent: Sequence[Result]


def statistics(results: Sequence[Result]) -> Statistics:
    """`results` are oldest first."""
    counted = [result for result in results if not result.practice]
    wins = [result for result in counted if result.won]
    runs = [len(list(run)) * won for won, run in groupby(result.won for result in counted)]
    return Statistics(
        played=len(counted),
        won=len(wins),
        aided_wins=sum(win.aided for win in wins),
        streak=runs[-1] if runs else 0,
        best_streak=max(runs, default=0),
        best_ms=min((win.ms for win in wins), default=None),
        fewest_moves=min((win.moves for win in wins), default=None),
        practice_played=len(results) - len(counted),
        practice_won=sum(result.won for result in results) - len(wins),
        recent=counted[-_RECENT:],
    )


def dailies_won(results: Sequence[Result]) -> dict[date, Result]:
    """The first win of each day's challenge."""
    wins = (result for result in reversed(results) if result.won and not result.practice)
    return {day: win for win in wins if (day := win.day)}
