"""The part of Statistics that exports, imports and makes room."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.storage.backup import check_size
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.browser import storage_risk
from patience.ui.platform.dom import Element, by_id, h, in_background, js_value
from patience.words import joined, say, say_as, say_counted


class YourData:
    def __init__(
        self,
        dealer: Dealer,
        sheet: Sheet,
        actions: Actions,
        apply_settings: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._apply_settings = apply_settings
        self._redraw = redraw
        self._exported = ""
        actions.add("export", self._export)
        actions.add("choose-import", lambda: by_id("import-file").click())
        actions.add("import", self._begin_import)
        actions.add("free-space", self._free_space)
        actions.add("keep-results", redraw)
        actions.add_with_value("ask-erase", self._ask_erase)
        actions.add_with_value("erase", self._erase)

    def section(self, game: SiteGame) -> list[Element | None]:
        where = say(
            "It lives only in this browser. One file holds your results, games and settings."
        )
        room = h(
            "div.buttons",
            button(say("Free up space"), "free-space"),
            button(say("Erase this game's results"), "ask-erase", game.id),
        )
        return [
            h("h3", say("Your data")),
            h("p.note", joined(where, storage_risk())),
            h(
                "div.buttons",
                button(say_as("button", "Export"), "export", picture="download"),
                button(say_as("button", "Import"), "choose-import", picture="upload"),
                h("input", id="import-file", type="file", hidden=True, data_change="import"),
            ),
            room if self._player.save_problem else None,
        ]

    def _export(self) -> None:
        self._dealer.save()
        parts = js.Array.of(self._player.export())
        if self._exported:
            js.URL.revokeObjectURL(self._exported)
        self._exported = js.URL.createObjectURL(
            js.Blob.new(parts, js_value({"type": "application/json"}))
        )
        h("a", href=self._exported, download=f"patience-{self._player.time.today()}.json").click()

    def _begin_import(self) -> None:
        chooser = by_id("import-file")
        if chooser.files.length:
            file, chooser.value = chooser.files.item(0), ""
            check_size(file.size)
            self._sheet.tell(say("Importing…"), "")
            in_background(self._import(file))

    async def _import(self, file: Any) -> None:
        unchanged = say("Nothing was changed.")
        try:
            imported = self._dealer.import_backup(await file.text())
        except PatienceError as error:
            self._sheet.report(joined(error.words, unchanged))
        except JsException:
            self._sheet.report(joined(say("The browser could not read that file."), unchanged))
        else:
            self._apply_settings()
            if self._sheet.is_open:
                self._redraw()
            results = say_counted(
                "Imported {count} new result.", "Imported {count} new results.", imported.results
            )
            saves = say_counted(
                "Imported {count} saved game.", "Imported {count} saved games.", imported.saves
            )
            self._sheet.tell(joined(results, saves))

    def _free_space(self) -> None:
        self._dealer.free_space()
        self._redraw()
        if problem := self._player.save_problem:
            self._sheet.report(problem)
        else:
            self._sheet.tell(say("Games are being saved again."))

    def _ask_erase(self, game_id: str) -> None:
        cost = say(
            "This erases your results and dailies of {game} from this browser. "
            "Only an export can bring them back.",
            game=get_game(game_id),
        )
        self._sheet.show(
            "erase",
            say("Erase this game's results"),
            h("p", cost),
            h(
                "div.buttons",
                button(say_as("button", "Keep"), "keep-results", kind="button.primary"),
                button(say_as("button", "Export"), "export", picture="download"),
                button(say_as("button", "Erase"), "erase", game_id),
            ),
        )

    def _erase(self, game_id: str) -> None:
        self._dealer.erase_results(get_game(game_id))
        self._redraw()
