"""The daily challenge's calendar and streaks."""

from __future__ import annotations

from datetime import date, timedelta

from patience.games import SiteGame, get_game
from patience.narration.moves import counted, duration
from patience.play import origin
from patience.play.daily import days_of_month, parse_date, parse_day
from patience.storage.results import Result, result_of
from patience.ui.dialogs.clipboard import copy
from patience.ui.dialogs.sheet import Sheet, button, figures, game_select
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_to
from patience.ui.platform.dom import Element, h, icon

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


class DailyDialog:
    def __init__(self, table: GameTable, sheet: Sheet, actions: Actions) -> None:
        self._table = table
        self._player = table.player
        self._sheet = sheet
        self._game: SiteGame
        self._month: date
        actions.add("daily", self._open)
        actions.add_with_value("daily-game", self._change_game)
        actions.add_with_value("daily-month", self._change_month)
        actions.add_with_value("play-daily", self._play)
        actions.add_with_value("share-daily", self._share)

    def _open(self) -> None:
        self._game, self._month = self._table.game, self._player.time.today().replace(day=1)
        self._show()

    def _change_game(self, game_id: str) -> None:
        self._game = get_game(game_id)
        self._show("daily-game")

    def _change_month(self, way: str) -> None:
        month = (self._month + timedelta(days=31 if way == "next" else -1)).replace(day=1)
        self._month = min(month, self._player.time.today().replace(day=1))
        self._show(f"{way}-month")

    def _show(self, focus: str = "") -> None:
        today, game, month = self._player.time.today(), self._game, self._month
        won = self._player.days_won(game)
        current, best = won.streaks(today)
        days = [self._day(day, today, day in won) for day in days_of_month(month)]
        days[0].style.gridColumnStart = month.weekday() + 1
        shared = f"{game.id} {today}"
        self._sheet.show(
            "daily",
            "Daily challenge",
            game_select(game, "daily-game", "daily-game"),
            figures({"Current streak": current, "Best streak": best, "Days won": len(won)}),
            h(
                "div.month",
                self._month_button("previous", "chevron-left"),
                h("h3", f"{month:%B %Y}"),
                self._month_button("next", "chevron-right"),
            ),
            h("div.calendar", *(h("span", name, aria_hidden="true") for name in _WEEKDAYS), *days),
            h(
                "div.buttons",
                button(
                    "Share today's result",
                    "share-daily",
                    shared,
                    picture="share",
                    kind="button.primary",
                )
                if today in won
                else button("Play today's deal", "play-daily", "today", kind="button.primary"),
            ),
            focus=focus,
        )

    def _month_button(self, way: str, picture: str) -> Element:
        is_last = way == "next" and self._month == self._player.time.today().replace(day=1)
        return h(
            "button.close",
            icon(picture),
            id=f"{way}-month",
            type="button",
            aria_label=f"{way.title()} month",
            aria_disabled="true" if is_last else None,
            data_action="daily-month",
            data_value=way,
        )

    @staticmethod
    def _day(day: date, today: date, is_won: bool) -> Element:
        return h(
            "button.won" if is_won else "button",
            str(day.day),
            icon("check") if is_won else None,
            type="button",
            aria_label=f"{day.day} {day:%B}" + ", won" * is_won,
            aria_current="date" if day == today else None,
            disabled=day > today,
            data_action="play-daily",
            data_value=day,
        )

    def _play(self, text: str) -> None:
        day = parse_day(text, self._player.time.today())
        self._sheet.close()
        self._table.open_origin(origin.daily(self._game, self._player.deals, day))

    def _share(self, value: str) -> None:
        game_id, text = value.split()
        game, day = get_game(game_id), parse_date(text)
        result = self._player.daily_result(game, day) or result_of(self._table.attempt, 0)
        streak, _ = self._player.days_won(game).streaks(self._player.time.today())
        link = link_to(origin.daily(game, self._player.deals, day))
        copy(self._sheet, f"{_boast(game, day, result, streak)}\n{link}", "Your result")


def _boast(game: SiteGame, day: date, result: Result, streak: int) -> str:
    how = "with help" if result.aided else "unaided"
    return (
        f"Patience daily, {day}: {game.name}\n"
        f"Won in {duration(result.ms / 1000)} and {counted(result.moves, 'move')}, {how}."
        + f" Streak: {counted(streak, 'day')}."
        * (streak > 1)
    )
