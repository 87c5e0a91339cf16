"""A game's figures, and the running totals that they are read from."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from patience.storage.days import Days
from patience.storage.result_format import Result, in_order
from patience.storage.store import Record

_CHARTED = 20
_STAKE, _PAID_FOR_A_CARD = 52, 5
_LISTED_DEALS_END = 2**17  # lists are screened from deal 1 upwards, and stop far short of this
_DAY_MS, _FIRST_DAY, _LAST_DAY = 86_400_000, date(1970, 1, 1).toordinal(), date.max.toordinal()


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


class Month(NamedTuple):
    """By UTC, so that travel moves no result. Time and moves are totals over its wins."""

    first_day: date
    played: int
    won: int
    win_ms: int
    win_moves: int


class Bests(NamedTuple):
    """Which of a game's records an attempt holds."""

    time: bool
    moves: bool


class Totals:
    """The same whatever the order in which results are added."""

    def __init__(self, record: Record | None = None) -> None:
        record = record or {}
        counts = ("played", "won", "aided_wins", "practice_played", "practice_won", "bank")
        self._counts: dict[str, int] = record.get("counts", dict.fromkeys(counts, 0))
        self._bests: dict[str, list[Any]] = record.get("bests", {})  # [figure, moment, attempt]
        self._deals = int(record.get("deals", "0"), 16)
        self.days_won = Days(record.get("first_day", 0), int(record.get("days", "0"), 16))

    def as_record(self) -> Record:
        return {
            "counts": self._counts,
            "bests": self._bests,
            "deals": f"{self._deals:x}",
            "first_day": self.days_won.first,
            "days": f"{self.days_won.bits:x}",
        }

    def add(self, result: Result) -> None:
        self._count(result, 1)
        if isinstance(result.deal, int) and result.deal < _LISTED_DEALS_END:
            self._deals |= 1 << result.deal
        if result.won and not result.practice:
            for name, figure in (("ms", result.ms), ("moves", result.moves)):
                entry = [figure, *in_order(result)]
                self._bests[name] = min(entry, self._bests.get(name, entry))
            if day := result.day:
                self.days_won |= Days(day.toordinal(), 1)

    def take_back(self, loss: Result) -> None:
        """For a loss that became a win. A loss holds no record and no day, so this is exact."""
        self._count(loss, -1)

    def __contains__(self, deal: object) -> bool:
        """Has this deal been played? Known only for numbers that a list could hold."""
        return isinstance(deal, int) and bool(self._deals >> deal & 1)

    def may_have_played(self, deal: int | str) -> bool:
        return isinstance(deal, str) or deal >= _LISTED_DEALS_END or deal in self

    @property
    def bank(self) -> int:
        return self._counts["bank"]

    def statistics(self, streaks: tuple[int, int], recent: Sequence[Result]) -> Statistics:
        counts, bests = self._counts, {name: entry[0] for name, entry in self._bests.items()}
        return Statistics(
            counts["played"],
            counts["won"],
            counts["aided_wins"],
            *streaks,
            bests.get("ms"),
            bests.get("moves"),
            counts["practice_played"],
            counts["practice_won"],
            recent[-_CHARTED:],
        )

    def bests_of(self, attempt: str) -> Bests:
        """A first win has beaten nothing."""
        if self._counts["won"] < 2:
            return Bests(time=False, moves=False)
        return Bests(self._bests["ms"][-1] == attempt, self._bests["moves"][-1] == attempt)

    def _count(self, result: Result, step: int) -> None:
        counts, wins = self._counts, step if result.won else 0
        if result.practice:
            counts["practice_played"] += step
            counts["practice_won"] += wins
            return
        counts["played"] += step
        counts["won"] += wins
        counts["aided_wins"] += wins if result.aided else 0
        if result.home is not None and not result.repeat:
            counts["bank"] += step * (_PAID_FOR_A_CARD * result.home - _STAKE)


class Months:
    def __init__(self, sums: dict[str, list[int]]) -> None:
        self.sums = sums

    def listed(self) -> list[Month]:
        months = sorted(self.sums.items())
        return [Month(date.fromisoformat(f"{month}-01"), *sums) for month, sums in months]

    def count(self, result: Result, step: int) -> None:
        """A step of -1 takes a result back."""
        if result.practice:
            return
        wins = step if result.won else 0
        month = str(date.fromordinal(min(_FIRST_DAY + result.ended_at // _DAY_MS, _LAST_DAY)))[:7]
        played, won, ms, moves = self.sums.pop(month, (0, 0, 0, 0))
        if played := played + step:
            sums = [played, won + wins, ms + wins * result.ms, moves + wins * result.moves]
            self.sums[month] = sums
