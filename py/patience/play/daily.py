"""The daily challenge: which deal a date has, and streaks of days won."""

from __future__ import annotations

import re
from datetime import date, timedelta

from patience.errors import PatienceError, quoted
from patience.games import SiteGame
from patience.play.deal_list import DealList
from patience.words import Day, say

# Changing any of these would move every date's deal.
CYCLE = 3660  # days, and listed deals
_EPOCH = date(2026, 1, 1)
_STRIDE = 1009  # a prime that does not divide it, so a cycle visits each of its deals once

_EARLIEST_ZONE = 14  # hours ahead of UTC


def daily_deal(game: SiteGame, deals: DealList, day: date) -> int:
    """Only the list's first `CYCLE` deals are used, so the list can grow freely."""
    listed = deals.deals(game)[:CYCLE]
    # Levels of a game list much the same deals: the offset keeps their dailies apart.
    offset = sum(game.id.encode())
    return listed[((day - _EPOCH).days + offset) * _STRIDE % len(listed)]


def latest_day(today: date, stamp_ms: int) -> date:
    """The latest date that is today anywhere on Earth."""
    return max(today, date(1970, 1, 1) + timedelta(milliseconds=stamp_ms, hours=_EARLIEST_ZONE))


def parse_day(text: str, today: date, latest: date | None = None) -> date:
    if text == "today":
        return today
    day = parse_date(text)
    if day > (latest or today):
        raise PatienceError(
            say("The daily for {day} is not out yet. Please come back on that day.", day=Day(day))
        )
    return day


def parse_date(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise PatienceError(
        say("{text} is not a date: write it like 2027-01-31, or today.", text=quoted(text))
    )


def days_of_month(day: date) -> list[date]:
    days = (day.replace(day=1) + timedelta(days=offset) for offset in range(31))
    return [other for other in days if other.month == day.month]
