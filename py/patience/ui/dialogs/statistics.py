"""Statistics for each game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from patience.dealer import Dealer
from patience.dealer.navigation import DAMAGE
from patience.games import SiteGame, get_game
from patience.narration.numbers import duration, percentage
from patience.storage.result_format import Result
from patience.ui.dialogs.controls import figures, game_select
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.your_data import YourData
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h
from patience.words import Words, listed, say, say_as, say_counted

_NONE = "\N{EN DASH}"
_OUTCOMES = {
    "won": say_as("one game", "Won"),
    "aided": say_as("one game", "Won with help"),
    "lost": say_as("one game", "Lost"),
}


class StatisticsDialog:
    def __init__(
        self, dealer: Dealer, sheet: Sheet, actions: Actions, apply_settings: Callable[[], None]
    ) -> None:
        self._player = dealer.player
        self._sheet = sheet
        self._game: SiteGame
        self._data = YourData(
            dealer, sheet, actions, apply_settings, lambda: self._show(self._game)
        )
        actions.add("statistics", lambda: self._show(dealer.attempt.game))
        actions.add_with_value("stats-game", lambda name: self._show(get_game(name), "stats-game"))

    def _show(self, game: SiteGame, focus: str = "") -> None:
        self._game, stats = game, self._player.statistics(game)
        practice = say(
            "Practice, counted apart: {won} won of {played}.",
            won=stats.practice_won,
            played=stats.practice_played,
        )
        self._sheet.show(
            "statistics",
            say("Statistics"),
            game_select(game, "stats-game", "stats-game"),
            figures(
                {
                    say_as("games counted", "Played"): stats.played,
                    say_as("games counted", "Won"): stats.won,
                    say("Win rate"): percentage(stats.won, stats.played) if stats.played else _NONE,
                    say("Current streak"): stats.streak,
                    say("Best streak"): stats.best_streak,
                    say("Best time"): _NONE
                    if stats.best_ms is None
                    else duration(stats.best_ms / 1000),
                    say("Fewest moves"): stats.fewest_moves or _NONE,
                    say("Unaided wins"): stats.won - stats.aided_wins,
                    say("Aided wins"): stats.aided_wins,
                }
            ),
            *_chart(stats.recent),
            h("p.note", practice) if stats.practice_played else None,
            *self._data.section(game),
            focus=focus,
        )
        if self._player.found_damage:
            self._sheet.report(DAMAGE)


def _chart(recent: Sequence[Result]) -> list[Element]:
    """A bar for each game, as tall as its moves: solid for a win, hollow for a loss."""
    if not recent:
        return [h("p.note", say("Finish a game and it will be charted here."))]
    most = max(1, *(result.moves for result in recent))
    bars = []
    for result in recent:
        outcome = "lost" if not result.won else "aided" if result.aided else "won"
        bar = h(f"span.{outcome}", title=_in_words(result))
        bar.style.height = f"{max(8, 100 * result.moves / most):.0f}%"
        bars.append(bar)
    summary = say("Recent games, oldest first: {games}", games=listed(map(_in_words, recent)))
    return [
        h("h3", say("Recent games, by moves")),
        h("div.chart", *bars, role="img", aria_label=summary),
        h("p.legend", *(h("span", h(f"i.{name}"), label) for name, label in _OUTCOMES.items())),
    ]


def _in_words(result: Result) -> Words:
    moves = result.moves
    if not result.won:
        return say_counted("Lost in {count} move", "Lost in {count} moves", moves)
    if result.aided:
        return say_counted("Won with help in {count} move", "Won with help in {count} moves", moves)
    return say_counted("Won in {count} move", "Won in {count} moves", moves)
