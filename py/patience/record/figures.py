"""A game's figures, counted from its results, and the cache that saves counting them all again."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from typing import Any, NamedTuple

from patience.record.attempts import Result
from patience.record.days import Days
from patience.record.store import Record

_CHARTED = 18
_STAKE, _PAID_FOR_A_CARD = 52, 5
_REPEAT_WITHIN = 100  # results; a deal that is played again so soon is left out of the bank
_LISTED_DEALS_END = 2**17  # lists are screened from deal 1 upwards, and stop far short of this
_DAILIES_KEPT = 3
_UNSETTLED = 32  # the latest results, any of which can change without a recount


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
    best_scores: Mapping[str, int]  # by way of scoring
    recent: Sequence[Result]


class Month(NamedTuple):
    """Of the player's own calendar. Time is the total of the wins that were timed."""

    first_day: date
    played: int
    won: int
    timed: int
    win_ms: int


class Bests(NamedTuple):
    """Which of a game's records an attempt holds."""

    time: bool
    moves: bool


class Figures:
    """What some results of one game add up to. They are counted in the order in which they came."""

    def __init__(self, record: Record | None = None) -> None:
        record = record or {}
        self._counts: dict[str, int] = record.get("counts", {})
        self._bests: dict[str, list[Any]] = record.get("bests", {})  # a figure and its attempt
        self._scores: dict[str, int] = record.get("scores", {})
        self._banks: dict[str, int] = record.get("banks", {})
        self._months: dict[str, list[int]] = record.get("months", {})
        self._last_deals: list[int | str] = record.get("last_deals", [])
        self._charted = list(map(Result._make, record.get("charted", ())))
        self._dailies = {day: Result(*win) for day, win in record.get("dailies", {}).items()}
        self._deals = int(record.get("deals", "0"), 16)
        self.days_won = Days.of(record["days"]) if record else Days()

    def as_record(self) -> Record:
        return {
            "counts": self._counts,
            "bests": self._bests,
            "scores": self._scores,
            "banks": self._banks,
            "months": self._months,
            "last_deals": self._last_deals,
            "charted": self._charted,
            "dailies": self._dailies,
            "deals": f"{self._deals:x}",
            "days": self.days_won.as_record(),
        }

    def after(self, results: Iterable[Result]) -> Figures:
        """New figures, which count these later results too."""
        figures = Figures()
        vars(figures).update({name: copy(part) for name, part in vars(self).items()})
        for result in results:
            figures.count(result)
        return figures

    def count(self, result: Result) -> None:
        if isinstance(result.deal, int) and result.deal < _LISTED_DEALS_END:
            self._deals |= 1 << result.deal
        if result.practice:
            self._add(practice_played=1, practice_won=result.won)
            return
        self._add(played=1, won=result.won, aided_wins=result.won and result.aided)
        counts = self._counts
        counts["streak"] = counts.get("streak", 0) + 1 if result.won else 0
        counts["best_streak"] = max(counts["streak"], counts.get("best_streak", 0))
        for scoring, score in result.scores.items():
            self._scores[scoring] = max(score, self._scores.get(scoring, score))
        if result.bank and result.deal not in self._last_deals:
            bank = str(result.bank)
            self._banks[bank] = self._banks.get(bank, 0) + _PAID_FOR_A_CARD * result.home - _STAKE
        self._last_deals.append(result.deal)
        self._charted.append(result)
        del self._last_deals[:-_REPEAT_WITHIN], self._charted[:-_CHARTED]
        played, won, timed, ms = self._months.get(month := result.day[:7], (0, 0, 0, 0))
        if result.won and result.ms is not None:
            timed, ms = timed + 1, ms + result.ms
        self._months[month] = [played + 1, won + result.won, timed, ms]
        if result.won:
            self._count_win(result)

    def __contains__(self, deal: object) -> bool:
        """Has this deal been played? Known only for numbers that a list could hold."""
        return isinstance(deal, int) and bool(self._deals >> deal & 1)

    def statistics(self) -> Statistics:
        def count(name: str) -> int:
            return self._counts.get(name, 0)

        bests = {name: best[0] for name, best in self._bests.items()}
        return Statistics(
            played=count("played"),
            won=count("won"),
            aided_wins=count("aided_wins"),
            streak=count("streak"),
            best_streak=count("best_streak"),
            best_ms=bests.get("ms"),
            fewest_moves=bests.get("moves"),
            practice_played=count("practice_played"),
            practice_won=count("practice_won"),
            best_scores=self._scores,
            recent=self._charted,
        )

    def months(self) -> list[Month]:
        """Oldest first."""
        months = sorted(self._months.items())
        return [Month(date.fromisoformat(f"{month}-01"), *sums) for month, sums in months]

    def bank(self, bank: int) -> int:
        return self._banks.get(str(bank), 0)

    def daily_win(self, day: date) -> Result | None:
        """The first win of that day's challenge, if it is charted or one of the last few."""
        charted = (win for win in self._charted if win.won and win.daily == str(day))
        return self._dailies.get(str(day)) or next(charted, None)

    def bests_of(self, key: str) -> Bests:
        """A first win has beaten nothing."""
        held = {name for name, (_, holder) in self._bests.items() if holder == key}
        has_rivals = self._counts.get("won", 0) > 1
        return Bests(has_rivals and "ms" in held, has_rivals and "moves" in held)

    def _add(self, **steps: int) -> None:
        for name, step in steps.items():
            self._counts[name] = self._counts.get(name, 0) + step

    def _count_win(self, win: Result) -> None:
        for name, figure in (("ms", win.ms), ("moves", win.moves)):
            if figure is not None and (name not in self._bests or figure < self._bests[name][0]):
                self._bests[name] = [figure, win.key]
        if win.daily:
            self.days_won |= Days(date.fromisoformat(win.daily).toordinal(), 1)
            self._dailies.setdefault(win.daily, win)
            if len(self._dailies) > _DAILIES_KEPT:
                del self._dailies[min(self._dailies)]


class Summary:
    """One game's results, as the figures of the older ones and a list of the latest."""

    def __init__(self, record: Record | None = None) -> None:
        record = record or {}
        self._settled = Figures(record.get("settled"))
        self._settled_until: int = record.get("until", -1)
        self._latest = list(map(Result._make, record.get("latest", ())))

    def as_record(self) -> Record:
        settled = self._settled.as_record()
        return {"settled": settled, "until": self._settled_until, "latest": self._latest}

    @property
    def last_at(self) -> int:
        return self._latest[-1].at if self._latest else self._settled_until

    def can_change(self, first_ended_at: int) -> bool:
        """Is an attempt that first ended then too recent to be among the settled figures?"""
        return first_ended_at > self._settled_until

    def put(self, result: Result) -> None:
        """Adds a result that `can_change`, in place of any other of its attempt."""
        self._latest = [other for other in self._latest if other.key != result.key]
        insort(self._latest, result)

    def extend(self, results: Iterable[Result]) -> None:
        """Adds results in order, all later than those here."""
        self._latest += results

    def settle(self) -> None:
        for result in self._latest[:-_UNSETTLED]:
            self._settled.count(result)
            self._settled_until = result.at
        del self._latest[:-_UNSETTLED]

    def figures(self, newer: Sequence[Result] = ()) -> Figures:
        """With `newer` results in place of those of the same attempts."""
        by_key = {result.key: result for result in (*self._latest, *newer)}
        return self._settled.after(sorted(by_key.values()))
