"""Statistics: all the games at a glance, and a page for each."""

from __future__ import annotations

from collections.abc import Callable, Collection

from patience.dealer import Dealer
from patience.games import SiteGame, get_game
from patience.narration.levels import full_name
from patience.play.scoring import scoring_of
from patience.record.figures import Statistics
from patience.ui.dialogs import charts
from patience.ui.dialogs.controls import button, figures
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.your_data import YourData
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h
from patience.words import Value, Words, say, say_as


class StatisticsDialog:
    def __init__(
        self, dealer: Dealer, sheet: Sheet, actions: Actions, apply_settings: Callable[[], None]
    ) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._game: SiteGame | None = None
        self._data = YourData(
            dealer, sheet, actions, apply_settings, lambda: self._show(self._game)
        )
        actions.add("statistics", lambda: self._show(None))
        actions.add("ask-reset-bank", self._ask_reset)
        actions.add("reset-bank", self._reset_bank)
        actions.add_with_value("stats-game", lambda name: self._show(get_game(name)))

    def _show(self, game: SiteGame | None) -> None:
        self._game = game
        if not self._player.records.is_counted:
            show_counting(self._sheet, say("Statistics"))
            self._sheet.work(self._show_when_counted())
            return
        self._sheet.show(
            "record" if game else "statistics",
            full_name(game) if game else say("Statistics"),
            *(self._page_of(game) if game else self._overview()),
            *self._data.section(game or self._dealer.attempt.game),
            again=lambda: self._show(game),
        )
        if damage := self._player.damage():
            self._sheet.report(damage)

    async def _show_when_counted(self) -> None:
        await self._player.sync()
        if self._sheet.kind == "counting":
            self._show(self._game)

    def _ask_reset(self) -> None:
        question = say("The bank goes back to 0. Your results stay.")
        reset = button(say_as("button", "Reset"), "reset-bank")
        keep = button(say_as("button", "Keep"), "keep-results", kind="button.primary")
        self._sheet.show(
            "bank",
            say("Reset the bank"),
            h("p", question),
            h("div.buttons", keep, reset),
            again=self._ask_reset,
        )

    def _reset_bank(self) -> None:
        assert self._game
        self._player.reset_bank(self._game)
        self._dealer.follow_record()
        self._show(self._game)

    def _overview(self) -> list[Element | None]:
        overview = self._player.overview()
        records = overview.values()
        games = {say("Games tried"): sum(1 for record in records if record.played)}
        return [
            figures({**_counts(records), **games}),
            _practice(records),
            charts.games_table(overview),
        ]

    def _page_of(self, game: SiteGame) -> list[Element | None]:
        record = self._player.statistics(game)
        values = _counts([record]) | {
            say("Fewest moves"): record.fewest_moves or charts.NONE,
            say("Current streak"): record.streak,
            say("Best streak"): record.best_streak,
            charts.BEST_TIME: charts.time_or_none(record.best_ms),
        }
        scoring = scoring_of(game, self._player.settings["scoring"])
        if scoring != "none":
            values[say("Best score")] = record.best_scores.get(scoring, charts.NONE)
        has_bank = "vegas" in game.scorings and self._player.settings.is_on("vegas_bank")
        if has_bank:
            values[say("Vegas bank")] = self._player.bank(game)
        return [
            button(say("All games"), "statistics", picture="chevron-left", kind="link.back-link"),
            figures(values),
            button(say("Reset the bank"), "ask-reset-bank", kind="link") if has_bank else None,
            _practice([record]),
            *charts.months_table(self._player.progress(game)),
            *charts.recent_chart(record.recent),
        ]


def show_counting(sheet: Sheet, title: Words) -> None:
    """In place of a dialog that needs every game."""
    waiting = h("p", say("Counting your games…"))
    sheet.show("counting", title, waiting, again=lambda: show_counting(sheet, title))


def _counts(records: Collection[Statistics]) -> dict[Words, Value]:
    played, won = sum(it.played for it in records), sum(it.won for it in records)
    aided = sum(it.aided_wins for it in records)
    return {
        charts.PLAYED: played,
        say_as("games counted", "Won"): won,
        charts.WIN_RATE: charts.rate_or_none(won, played),
        say("Wins without help"): won - aided,
        say("Wins with help"): aided,
    }


def _practice(records: Collection[Statistics]) -> Element | None:
    played, won = sum(it.practice_played for it in records), sum(it.practice_won for it in records)
    note = say("Practice games, counted separately: {won} won of {played}.", won=won, played=played)
    return h("p.note", note) if played else None
