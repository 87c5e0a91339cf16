"""The daily challenges across all the games: which are done, the streak, and the month's trophy."""

from __future__ import annotations

from datetime import date
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from patience.dealer.choices import favourites, shelves
from patience.games import SiteGame
from patience.play.daily import days_of_month
from patience.play.origin import Origin
from patience.record.days import Days
from patience.record.player import Player
from patience.words import Words, joined, say, say_counted

_FEATURED = 4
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
        return self.day in self.days_by_game.get(game, Days())

    def is_waiting(self, on_table: Origin) -> bool:
        """One win a day is enough: nobody is asked to play them all."""
        return bool(self.days_by_game) and self.day not in self.days and on_table.daily != self.day

    def is_begun(self, game: SiteGame) -> bool:
        return any(listed.origin.daily == self.day for listed in self._player.recent([game]))

    def featured(self) -> list[SiteGame]:
        """The player's favourites or else the main games, and last another game for each day."""
        main = [shelf.games[0] for shelf in shelves(self.days_by_game)]
        first_of_family: dict[str, SiteGame] = {}
        for game in (*favourites(self._player), *main, *self.days_by_game):
            if game in self.days_by_game:
                first_of_family.setdefault(game.family, game)
        games = list(first_of_family.values())
        leading = games[: _FEATURED - 1]
        others = sorted(games[_FEATURED - 1 :], key=lambda game: game.id)
        return [*leading, others[self.day.toordinal() % len(others)]] if others else leading

    def next_after(self, game: SiteGame) -> SiteGame | None:
        """The next challenge that is untouched, or failing that one that is not yet won."""
        games = dict.fromkeys((*self.featured(), *self.days_by_game))
        left = [other for other in games if not self.is_done(other)]
        return min(left, key=lambda other: (other is game, self.is_begun(other)), default=None)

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
            goal = say("Win every day for gold.")
            return Trophy("silver", share, joined(say("Silver trophy."), tally, goal))
        if won >= _BRONZE_DAYS:
            goal = say("Win {days} days for silver.", days=_SILVER_DAYS)
            return Trophy("bronze", share, joined(say("Bronze trophy."), tally, goal))
        return Trophy(
            "", share, joined(tally, say("Win {days} days for bronze.", days=_BRONZE_DAYS))
        )
