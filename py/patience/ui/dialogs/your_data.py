"""The part of Statistics that exports, imports and makes room."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.record.export import (
    Contents,
    News,
    PartlyImportedError,
    check_size,
    export,
    import_,
    read_export,
)
from patience.table.messages import DISMISS
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.browser import can_install, is_installed, storage_risk
from patience.ui.platform.dom import Element, by_id, h, js_value
from patience.words import Percent, Words, joined, say, say_as, say_counted, verbatim

_APART = say("This app keeps its games apart from the browser's. Export and Import move them.")
_UNCHANGED = say("Nothing was changed.")
_IMPORTING = say("Importing…")
_CHECKING_SHARE = 0.15  # of the time that an import takes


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
        self._found_no_room = False  # for an import
        self._damaged_file: Contents | None = None  # waits for the player's word
        actions.add("export", lambda: sheet.work(self._export()))
        actions.add("share-export", lambda: sheet.work(self._export(shares=True)))
        actions.add("home-screen", self._show_home_screen)
        actions.add("choose-import", lambda: by_id("import-file").click())
        actions.add("import", self._begin_import)
        actions.add("import-the-rest", lambda: sheet.work(self._import_the_rest()))
        actions.add("free-space", lambda: sheet.work(self._free_space()))
        actions.add("keep-results", redraw)
        actions.add_with_value("ask-erase", self._ask_erase)
        actions.add_with_value("erase", lambda name: sheet.work(self._erase(get_game(name))))

    def section(self, game: SiteGame) -> list[Element | None]:
        where = say(
            "It is saved only in this browser. Export puts your results, games and settings in "
            "one file."
        )
        room = h(
            "div.buttons",
            button(say("Free up space"), "free-space"),
            button(say("Erase this game's results"), "ask-erase", game.id),
        )
        send = button(say("Send to another device"), "send", picture="share")
        refused = self._refusal()
        return [
            h("h3", say("Your data")),
            h("p.note", joined(where, _APART if is_installed() else storage_risk())),
            refused and h("p.note.warning", refused),
            h(
                "div.buttons",
                button(say_as("button", "Export"), "export", picture="download"),
                button(say_as("button", "Import"), "choose-import", picture="upload"),
                send if self._dealer.permissions.allows_sending else None,
                h("input", id="import-file", type="file", hidden=True, data_change="import"),
            ),
            room if self._player.save_problem or refused or self._found_no_room else None,
        ]

    def _refusal(self) -> Words | None:
        return self._player.records.archive_problem and say(
            "This browser would not store your latest games with the others, "
            "so some figures may be missing. Export keeps a copy."
        )

    async def _export(self, *, shares: bool = False) -> None:
        self._dealer.save()
        self._sheet.tell(say("Exporting…"), "")
        pieces = js.Array.new()
        for piece in await export(self._player):
            pieces.push(js.Blob.new(js.Array.of(piece)))
        name = f"patience-{self._player.time.today()}"
        self._dealer.safekeeping.note_answered()
        if shares and (outcome := await _share(pieces, name)):
            self._sheet.tell(outcome, "")
            return
        if self._exported:
            js.URL.revokeObjectURL(self._exported)
        self._exported = js.URL.createObjectURL(
            js.Blob.new(pieces, js_value({"type": "application/json"}))
        )
        h("a", href=self._exported, download=f"{name}.json").click()
        done = say("Exported as {file}.", file=f"{name}.json")
        self._sheet.tell(joined(done, self._player.damage(), self._refusal()))

    def _show_home_screen(self) -> None:
        steps = (
            say("Save a copy, because the app starts with no games."),
            say("In the browser's Share menu, choose Add to Home Screen."),
            say("In the app, open Statistics and import the copy."),
        )
        self._sheet.show(
            "home-screen",
            say("Add to Home Screen"),
            h("p", say("On the Home Screen, your games are not erased after seven days.")),
            h("ol.carried", *(h("li", step) for step in steps)),
            button(say("Save a copy"), "export", picture="download", kind="button.primary"),
        )

    def _begin_import(self) -> None:
        chooser = by_id("import-file")
        if chooser.files.length:
            file, chooser.value = chooser.files.item(0), ""
            check_size(file.size)
            self._sheet.tell(_IMPORTING, "")
            self._sheet.work(self._import_file(file))

    async def _import_file(self, file: Any) -> None:
        try:
            contents = await read_export(self._player, await file.text(), self._note_checked)
        except JsException:
            self._sheet.report(joined(say("The browser could not read that file."), _UNCHANGED))
        except PatienceError as error:
            self._sheet.report(joined(error.words, _UNCHANGED))
        else:
            if contents.faults:
                self._offer_the_rest(contents)
            else:
                await self._import(contents)

    def _offer_the_rest(self, contents: Contents) -> None:
        self._damaged_file = contents
        cost = say_counted(
            "{count} record in that file cannot be read. The rest can still be imported.",
            "{count} records in that file cannot be read. The rest can still be imported.",
            len(contents.faults),
        )
        self._sheet.show(
            "damaged-file",
            say_as("button", "Import"),
            h("p", cost),
            h(
                "div.buttons",
                button(say("Import the rest"), "import-the-rest", kind="button.primary"),
                button(say_as("button", "Cancel"), "keep-results"),
            ),
            again=lambda: self._offer_the_rest(contents),
        )
        self._sheet.report(joined(contents.faults[0], _UNCHANGED))

    async def _import_the_rest(self) -> None:
        contents, self._damaged_file = self._damaged_file, None
        if contents:
            self._sheet.tell(_IMPORTING, "")
            await self._import(contents)

    async def _import(self, contents: Contents) -> None:
        self._dealer.save()
        problem, news = None, News()
        try:
            news = await import_(self._player, contents, self._note_stored)
        except PatienceError as error:
            self._found_no_room = True
            problem = joined(
                error.words, None if isinstance(error, PartlyImportedError) else _UNCHANGED
            )
        self._dealer.follow_record()
        self._apply_settings()
        self._redraw_if_shown()
        if problem:
            self._sheet.report(problem)
        else:
            self._sheet.tell(_describe(news))

    def _note_checked(self, share: float) -> None:
        self._show_progress(share * _CHECKING_SHARE)

    def _note_stored(self, share: float) -> None:
        self._show_progress(1 - (1 - share) * (1 - _CHECKING_SHARE))

    def _show_progress(self, share: float) -> None:
        """Not to a player who has gone back to the table, where it would displace the hints."""
        if self._sheet.is_open:
            storing = joined(_IMPORTING, verbatim(Percent(int(100 * share))))
            self._sheet.tell(storing if share < 1 else say("Counting your games…"), "")

    async def _free_space(self) -> None:
        await self._player.free_space()
        self._dealer.follow_record()
        self._redraw_if_shown()
        if problem := self._player.save_problem or self._player.records.archive_problem:
            self._sheet.report(problem)
        else:
            self._sheet.tell(say("Games are being saved again."))

    def _redraw_if_shown(self) -> None:
        if self._sheet.kind in ("statistics", "record", "erase", "damaged-file"):
            self._redraw()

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
            again=lambda: self._ask_erase(game_id),
        )

    async def _erase(self, game: SiteGame) -> None:
        await self._player.erase_results(game)
        self._dealer.follow_record()
        self._redraw_if_shown()


def copy_offer(dealer: Dealer) -> list[Element]:
    """For the win screen, as a winner may not deal again before the browser erases it all."""
    if risk := storage_risk():
        dealer.safekeeping.note_risk(risk, can_install=can_install())
    if not (offer := dealer.safekeeping.offer):
        return []
    ways = (choice for choice in offer.choices if choice != DISMISS)
    buttons = (button(way.label, way.action, kind="button.small") for way in ways)
    return [h("p.note", offer.text), h("div.buttons", *buttons)]


async def _share(pieces: Any, name: str) -> Words | None:
    """None if the browser would not. It is plain text, as Chrome shares no JSON."""
    message = js_value({})
    file = js.File.new(pieces, f"{name}.txt", js_value({"type": "text/plain"}))
    message.files = js.Array.of(file)
    try:
        await js.navigator.share(message)
    except JsException as error:
        return say("Nothing was sent.") if "AbortError" in str(error) else None
    return say("The file was shared.")


def _describe(news: News) -> Words:
    filled = say_counted(
        "Added the moves of {count} result.", "Added the moves of {count} results.", news.filled
    )
    if news.filled and not (news.results or news.saves):
        return filled
    return joined(
        say_counted("Imported {count} new result.", "Imported {count} new results.", news.results),
        say_counted("Imported {count} saved game.", "Imported {count} saved games.", news.saves),
        filled if news.filled else None,
    )
