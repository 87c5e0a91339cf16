"""The daily challenge: which deal a date has, and streaks of days won."""

from __future__ import annotations

import re
from collections.abc import Set
from datetime import date, timedelta

from patience.errors import PatienceError, quoted
from patience.games import SiteGame
from patience.play.deal_list import DealList

# Changing any of these would move every date's deal.
CYCLE = 3660  # days, and listed deals
_EPOCH = date(2026, 1, 1)
_STRIDE = 1009  # a prime that does not divide it, so a cycle visits each of its deals once


def daily_deal(game: SiteGame, deals: DealList, day: date) -> int:
    """Only the list's first `CYCLE` deals are used, so the list can grow freely."""
    listed = deals.deals(game)[:CYCLE]
    # Levels of a game list much the same deals: the offset keeps their dailies apart.
    offset = sum(game.id.encode())
    return listed[((day - _EPOCH).days + offset) * _STRIDE % len(listed)]


def parse_day(text: str, today: date) -> date:
    if text == "today":
        return today
    day = parse_date(text)
    if day > today:
        raise PatienceError(f"The daily for {day} is not out yet. Please come back on that day.")
    return day


def parse_date(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise PatienceError(f"{quoted(text)} is not a date: write it like 2027-01-31, or today.")


def streaks(days_won: Set[date], today: date) -> tuple[int, int]:
    """The current and the best run of days. A run is still current until today is over."""
    length_at: dict[int, int] = {}
    for day in sorted(day.toordinal() for day in days_won):
        length_at[day] = length_at.get(day - 1, 0) + 1
    current = length_at.get(today.toordinal()) or length_at.get(today.toordinal() - 1, 0)
    return current, max(length_at.values(), default=0)


def days_of_month(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(days=offset) for offset in range(31))
    return [other for other in days if other.month == day.month]
