"""Statistics for each game, with export and import."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import js
from pyodide.ffi import JsException

from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.narration.moves import counted, duration
from patience.storage.backup import check_size
from patience.storage.results import Result
from patience.ui.dialogs.sheet import Sheet, button, figures, game_select
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, by_id, h, js_value
from patience.ui.table.status import DAMAGE

_NONE = "\N{EN DASH}"
_OUTCOMES = {"won": "Won", "aided": "Won with help", "lost": "Lost"}


class StatisticsDialog:
    def __init__(
        self, table: GameTable, sheet: Sheet, actions: Actions, apply: Callable[[], None]
    ) -> None:
        self._table = table
        self._player = table.player
        self._sheet = sheet
        self._apply_settings = apply
        self._importing: asyncio.Future[None] | None = None
        self._exported = ""
        actions.add("statistics", lambda: self._show(table.game))
        actions.add_with_value("stats-game", lambda name: self._show(get_game(name), "stats-game"))
        actions.add("export", self._export)
        actions.add("free-space", self._free_space)
        actions.add("choose-import", lambda: by_id("import-file").click())
        actions.add("import", self._begin_import)

    def _show(self, game: SiteGame, focus: str = "") -> None:
        stats = self._player.statistics(game)
        practice = f"Practice, counted apart: {stats.practice_won} won of {stats.practice_played}."
        self._sheet.show(
            "statistics",
            "Statistics",
            game_select(game, "stats-game", "stats-game"),
            figures(
                {
                    "Played": stats.played,
                    "Won": stats.won,
                    "Win rate": f"{stats.won / stats.played:.0%}" if stats.played else _NONE,
                    "Current streak": stats.streak,
                    "Best streak": stats.best_streak,
                    "Best time": _NONE if stats.best_ms is None else duration(stats.best_ms / 1000),
                    "Fewest moves": stats.fewest_moves or _NONE,
                    "Unaided wins": stats.won - stats.aided_wins,
                    "Aided wins": stats.aided_wins,
                }
            ),
            *_chart(stats.recent),
            h("p.note", practice) if stats.practice_played else None,
            h("h3", "Your data"),
            h(
                "p.note",
                "It lives only in this browser. One file holds your results, games and settings.",
            ),
            h(
                "div.buttons",
                button("Export", "export", picture="download"),
                button("Import", "choose-import", picture="upload"),
                button("Free up space", "free-space") if self._player.save_problem else None,
                h("input", id="import-file", type="file", hidden=True, data_change="import"),
            ),
            focus=focus,
        )
        if self._player.found_damage:
            self._sheet.report(DAMAGE)

    def _export(self) -> None:
        self._table.save()
        parts = js.Array.of(self._player.export())
        if self._exported:
            js.URL.revokeObjectURL(self._exported)
        self._exported = js.URL.createObjectURL(
            js.Blob.new(parts, js_value({"type": "application/json"}))
        )
        h("a", href=self._exported, download=f"patience-{self._player.time.today()}.json").click()

    def _free_space(self) -> None:
        self._player.free_space()
        self._apply_settings()
        self._show(self._table.game)

    def _begin_import(self) -> None:
        chooser = by_id("import-file")
        if chooser.files.length:
            file, chooser.value = chooser.files.item(0), ""
            check_size(file.size)
            self._importing = asyncio.ensure_future(self._import(file, by_id("stats-game").value))

    async def _import(self, file: Any, game_id: str) -> None:
        table = self._table
        try:
            text = await file.text()
            table.pause()
            imported = self._player.import_(text)
        except (PatienceError, JsException) as error:
            table.resume()
            self._sheet.report(f"{error} Nothing was changed.")
            return
        table.adopt(self._player.attempt_at(table.attempt.origin))
        self._apply_settings()
        self._show(get_game(game_id))
        results, saves = (
            counted(imported.results, "new result"),
            counted(imported.saves, "saved game"),
        )
        self._sheet.tell(f"Imported {results} and {saves}.")


def _chart(recent: Sequence[Result]) -> list[Element]:
    """A bar for each game, as tall as its moves: solid for a win, hollow for a loss."""
    if not recent:
        return [h("p.note", "Finish a game and it will be charted here.")]
    most = max(1, *(result.moves for result in recent))
    bars = []
    for result in recent:
        outcome = "lost" if not result.won else "aided" if result.aided else "won"
        words = f"{_OUTCOMES[outcome]} in {counted(result.moves, 'move')}"
        bar = h(f"span.{outcome}", title=words)
        bar.style.height = f"{max(8, 100 * result.moves / most):.0f}%"
        bars.append((bar, words))
    summary = "Recent games, oldest first: " + ", ".join(words for _, words in bars)
    return [
        h("h3", "Recent games, by moves"),
        h("div.chart", *(bar for bar, _ in bars), role="img", aria_label=summary),
        h("p.legend", *(h("span", h(f"i.{name}"), label) for name, label in _OUTCOMES.items())),
    ]
