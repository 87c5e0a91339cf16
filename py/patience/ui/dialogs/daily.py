"""The daily challenge's calendar and streaks."""

from __future__ import annotations

from datetime import date, timedelta

from patience.dealer import Dealer
from patience.games import SiteGame, get_game
from patience.narration.numbers import duration
from patience.play import origin
from patience.play.daily import days_of_month, parse_date, parse_day
from patience.storage.result_format import Result, result_of
from patience.ui.dialogs.clipboard import copy
from patience.ui.dialogs.controls import button, figures, game_select
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_to
from patience.ui.platform.dom import Element, h, icon
from patience.ui.platform.runtime import site_name
from patience.words import Day, Words, joined, say, say_counted, verbatim


class DailyDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._game: SiteGame
        self._month: date
        actions.add("daily", self._open)
        actions.add_with_value("daily-game", self._change_game)
        actions.add_with_value("daily-month", self._change_month)
        actions.add_with_value("play-daily", self._play)
        actions.add_with_value("share-daily", self._share)

    def _open(self) -> None:
        self._game = self._dealer.attempt.game
        self._show_this_month()

    def _show_this_month(self) -> None:
        self._month = self._player.time.today().replace(day=1)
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
        days = [_day(day, today, day in won) for day in days_of_month(month)]
        days[0].style.gridColumnStart = month.weekday() + 1
        week = (month + timedelta(days=offset - month.weekday()) for offset in range(7))
        weekdays = (h("span", verbatim(Day(day, "weekday")), aria_hidden="true") for day in week)
        if today in won:
            label, action, value = say("Share today's result"), "share-daily", f"{game.id} {today}"
        else:
            label, action, value = say("Play today's deal"), "play-daily", "today"
        self._sheet.show(
            "daily",
            say("Daily challenge"),
            game_select(game, "daily-game", "daily-game"),
            figures(
                {
                    say("Current streak"): current,
                    say("Best streak"): best,
                    say("Days won"): len(won),
                }
            ),
            h(
                "div.month",
                self._month_button("previous", say("Previous month"), "chevron-left"),
                h("h3", verbatim(Day(month, "month"))),
                self._month_button("next", say("Next month"), "chevron-right"),
            ),
            h("div.calendar", *weekdays, *days),
            h("div.buttons", button(label, action, value, kind="button.primary")),
            focus=focus,
            on_new_day=self._show_this_month,
        )

    def _month_button(self, way: str, label: Words, picture: str) -> Element:
        is_last = way == "next" and self._month == self._player.time.today().replace(day=1)
        return h(
            "button.close",
            icon(picture),
            id=f"{way}-month",
            type="button",
            aria_label=label,
            aria_disabled="true" if is_last else None,
            data_action="daily-month",
            data_value=way,
            data_repeats=True,
        )

    def _play(self, text: str) -> None:
        day = parse_day(text, self._player.time.today())
        self._sheet.close()
        self._dealer.open_origin(origin.daily(self._game, self._player.deals, day))

    def _share(self, value: str) -> None:
        game_id, text = value.split()
        player, game, day = self._player, get_game(game_id), parse_date(text)
        result = player.daily_result(game, day) or result_of(self._dealer.attempt, 0)
        streak, _ = player.days_won(game).streaks(player.time.today())
        link = link_to(origin.daily(game, player.deals, day))
        copy(self._sheet, f"{_boast(game, day, result, streak)}\n{link}")


def _day(day: date, today: date, is_won: bool) -> Element:
    name = Day(day, "day")
    return h(
        "button.won" if is_won else "button",
        str(day.day),
        icon("check") if is_won else None,
        type="button",
        aria_label=say("{day}, won", day=name) if is_won else verbatim(name),
        aria_current="date" if day == today else None,
        disabled=day > today,
        data_action="play-daily",
        data_value=day,
    )


def _boast(game: SiteGame, day: date, result: Result, streak: int) -> Words:
    time = duration(result.ms / 1000)
    if result.aided:
        won = say_counted(
            "Won in {time} and {count} move, with help.",
            "Won in {time} and {count} moves, with help.",
            result.moves,
            time=time,
        )
    else:
        won = say_counted(
            "Won in {time} and {count} move, unaided.",
            "Won in {time} and {count} moves, unaided.",
            result.moves,
            time=time,
        )
    run = (
        say_counted("Streak: {count} day.", "Streak: {count} days.", streak) if streak > 1 else None
    )
    title = say("{site} daily, {day}: {game}", site=site_name(), day=str(day), game=game)
    return joined(title, joined(won, run), between="\n")
