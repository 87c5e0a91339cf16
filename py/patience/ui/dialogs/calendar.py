"""A month of daily challenges, and its trophy."""

from __future__ import annotations

from datetime import date, timedelta

from patience.dealer.today import Today
from patience.games import SiteGame
from patience.play.daily import days_of_month
from patience.ui.platform.dom import Element, h, icon
from patience.words import Day, Words, say, verbatim
from patience.words.language import spoken


def month_view(today: Today, month: date, game: SiteGame) -> list[Element]:
    """A day opens its challenge in `game`."""
    blanks = (month.weekday() - spoken().first_weekday()) % 7
    days = [_day(today, day, game) for day in days_of_month(month)]
    days[0].style.gridColumnStart = blanks + 1
    week = (month + timedelta(days=offset - blanks) for offset in range(7))
    weekdays = (h("span", verbatim(Day(day, "weekday")), aria_hidden="true") for day in week)
    is_latest = month == today.day.replace(day=1)
    trophy = today.trophy(month)
    cup = h("span.cup", data_metal=trophy.metal or None)
    cup.style.setProperty("--won", f"{trophy.share:.2f}")
    return [
        h(
            "div.month",
            _month_button("previous", say("Previous month"), "chevron-left"),
            h("h3", verbatim(Day(month, "month"))),
            _month_button("next", say("Next month"), "chevron-right", is_latest),
        ),
        h("div.trophy", cup, h("p", trophy.words)),
        h("div.calendar", *weekdays, *days),
    ]


def _month_button(way: str, label: Words, picture: str, is_spent: bool = False) -> Element:
    return h(
        "button.close",
        icon(picture),
        id=f"{way}-month",
        type="button",
        aria_label=label,
        aria_disabled="true" if is_spent else None,
        data_action="daily-month",
        data_value=way,
        data_repeats=True,
    )


def _day(today: Today, day: date, game: SiteGame) -> Element:
    name = Day(day, "day")
    if day in today.days_by_game[game]:
        label, mark = say("{day}, won", day=name), icon("check")
    elif day in today.days:
        label, mark = say("{day}, won in another game", day=name), icon("star-filled")
    else:
        label, mark = verbatim(name), None
    return h(
        "button.won" if mark else "button",
        verbatim(day.day),
        mark,
        type="button",
        aria_label=label,
        aria_current="date" if day == today.day else None,
        disabled=day > today.day,
        data_action="play-daily",
        data_value=f"{game.id} {day}",
    )
