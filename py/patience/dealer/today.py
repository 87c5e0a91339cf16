"""The daily challenges across all the games: which are done, the streak, and the month's trophy."""

from __future__ import annotations

from datetime import date
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from patience.games import SiteGame
from patience.play.daily import days_of_month
from patience.play.origin import Origin
from patience.record.days import Days
from patience.record.player import Player
from patience.words import Words, joined, say, say_counted

_BRONZE_DAYS, _SILVER_DAYS = 5, 15  # gold takes the whole month


class Trophy(NamedTuple):
    metal: Literal["", "bronze", "silver", "gold"]
    share: float  # of the month's days
    words: Words


class Today:
    """As things stand when it is made. A day is won once any game's challenge for it is."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.day = player.time.today()
        self.days_by_game = player.dailies_won()
        self.days = reduce(or_, self.days_by_game.values(), Days())
        self.streak, self.best_streak = self.days.streaks(self.day)

    def is_done(self, game: SiteGame) -> bool:
        return self.day in self.days_by_game[game]

    def is_waiting(self, on_table: Origin) -> bool:
        """One win a day is enough: nobody is asked to play them all."""
        return self.day not in self.days and on_table.daily != self.day

    def next_after(self, game: SiteGame) -> SiteGame | None:
        """The next challenge that is untouched, or failing that one that is not yet won."""
        games = list(self.days_by_game)
        start = games.index(game) + 1
        left = [other for other in games[start:] + games[:start] if not self.is_done(other)]
        origins = (listed.origin for listed in self._player.recent())
        begun = {origin.game for origin in origins if origin.daily == self.day}
        return min(left, key=begun.__contains__, default=None)

    def trophy(self, month: date) -> Trophy:
        days = days_of_month(month)
        won = sum(day in self.days for day in days)
        tally = say_counted(
            "{count} day won out of {all}.", "{count} days won out of {all}.", won, all=len(days)
        )
        share = won / len(days)
        if won == len(days):
            return Trophy("gold", share, joined(say("Gold trophy."), tally))
        if won >= _SILVER_DAYS:
            goal = say("Every day makes it gold.")
            return Trophy("silver", share, joined(say("Silver trophy."), tally, goal))
        if won >= _BRONZE_DAYS:
            goal = say("Silver comes at {days}.", days=_SILVER_DAYS)
            return Trophy("bronze", share, joined(say("Bronze trophy."), tally, goal))
        return Trophy("", share, joined(tally, say("Bronze comes at {days}.", days=_BRONZE_DAYS)))
