"""The tables and charts of Statistics."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from patience.games import SiteGame
from patience.narration.levels import full_name
from patience.narration.numbers import duration, percentage
from patience.record.attempts import Result
from patience.record.figures import Month, Statistics
from patience.ui.dialogs.controls import button
from patience.ui.platform.dom import Element, h
from patience.words import Day, Value, Words, say, say_as, say_counted, verbatim

NONE = "\N{EN DASH}"
PLAYED, WIN_RATE, BEST_TIME = say_as("games counted", "Played"), say("Win rate"), say("Best time")
_MONTHS_SHOWN = 12
_OUTCOMES = {
    "won": say_as("one game", "Won"),
    "aided": say_as("one game", "Won with help"),
    "lost": say_as("one game", "Lost"),
}


def time_or_none(milliseconds: float | None) -> str:
    return NONE if milliseconds is None else duration(milliseconds / 1000)


def rate_or_none(won: int, played: int) -> Value:
    return percentage(won, played) if played else NONE


def games_table(overview: Mapping[SiteGame, Statistics]) -> Element:
    """Of the games that have been played."""
    games = [(game, it) for game, it in overview.items() if it.played or it.practice_played]
    if not games:
        return h("p.note", say("Finish a game and it will be charted here."))
    rows = (
        _row(
            button(full_name(game), "stats-game", game.id, kind="link"),
            it.won,
            it.played,
            it.best_ms,
        )
        for game, it in games
    )
    return _table((say_as("field", "Game"), PLAYED, WIN_RATE, BEST_TIME), rows)


def months_table(months: Sequence[Month]) -> list[Element]:
    rows = [
        _row(verbatim(Day(first_day, "month")), won, played, win_ms / timed if timed else None)
        for first_day, played, won, timed, win_ms in months[-_MONTHS_SHOWN:]
    ]
    heads = (say("Month"), PLAYED, WIN_RATE, say("Average win"))
    return [h("h3", say("Progress by month")), _table(heads, rows)] if rows else []


def recent_chart(recent: Sequence[Result]) -> list[Element]:
    """A bar for each game, as tall as its moves: solid for a win, hollow for a loss."""
    if not recent:
        return [h("p.note", say("Finish a game and it will be charted here."))]
    most = max(1, *(result.moves or 0 for result in recent))
    bars = []
    for result in recent:
        outcome = "lost" if not result.won else "aided" if result.aided else "won"
        bar, name = h(f"span.{outcome}"), _in_words(result)
        bar.style.height = f"{max(8, 100 * (result.moves or 0) / most):.0f}%"
        opens = {"data_action": "past-game", "data_value": result.key}
        bars.append(h("button", bar, type="button", title=name, aria_label=name, **opens))
    return [
        h("h3", say("Recent games, by moves")),
        h("div.chart", *bars, role="group", aria_label=say("Recent games, oldest first")),
        h("p.legend", *(h("span", h(f"i.{name}"), label) for name, label in _OUTCOMES.items())),
    ]


def _table(heads: Iterable[Words], rows: Iterable[Element]) -> Element:
    head = h("tr", *(h("th", name, scope="col") for name in heads))
    return h("table.record", h("thead", head), h("tbody", *rows))


def _row(name: Element | Words, won: int, played: int, milliseconds: float | None) -> Element:
    rate = h("td.rate" if played else "td", verbatim(rate_or_none(won, played)))
    if played:
        rate.style.setProperty("--won", f"{won / played:.0%}")
    time = h("td", time_or_none(milliseconds))
    return h("tr", h("th", name, scope="row"), h("td", verbatim(played)), rate, time)


def _in_words(result: Result) -> Words:
    moves = result.moves
    if moves is None:
        return _OUTCOMES["won" if result.won else "lost"]
    if not result.won:
        return say_counted("Lost in {count} move", "Lost in {count} moves", moves)
    if result.aided:
        return say_counted("Won with help in {count} move", "Won with help in {count} moves", moves)
    return say_counted("Won in {count} move", "Won in {count} moves", moves)
