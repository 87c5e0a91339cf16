"""The picker's lists of games that can be picked up again, or removed."""

from __future__ import annotations

from collections.abc import Callable

from patience.dealer import Dealer
from patience.narration.levels import full_name
from patience.record.saves import Listed
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.game_list import fold, fold_button
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h, icon
from patience.words import joined, say, say_as, say_counted, verbatim


class SavedGames:
    def __init__(
        self, dealer: Dealer, sheet: Sheet, actions: Actions, redraw: Callable[[str], None]
    ) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._redraw = redraw
        self._doomed = ""  # the save whose removal waits for a second word
        actions.add_with_value("pick-up", self._pick_up)
        actions.add_with_value("ask-remove", self._ask)
        actions.add_with_value("remove-save", self._remove)

    def row(self, *, is_open: bool) -> Element | None:
        """The picker's row for them, if there are any."""
        player = self._dealer.player
        on_table = player.saves.key_of(self._dealer.attempt)
        others = [listed for listed in player.recent() if listed.key != on_table]
        unfinished = [self._row(it.key, it) for it in others if it.state == "unfinished"]
        self._doomed = ""
        if not unfinished:
            return None
        name = joined(say("Unfinished games"), verbatim(len(unfinished)), between=" · ")
        head = fold_button(icon("clock"), h("span", h("b", name)), is_open=is_open, kind="game")
        head.id = "unfinished"
        return fold([head], [h("div.rows", *unfinished)], is_open)

    def _row(self, key: str, save: Listed) -> Element:
        origin = save.origin
        if key == self._doomed:
            question = say("Remove {game}, {deal}?", game=origin.game, deal=origin.label)
            cost = h("small", say("It will count as given up."))
            return h(
                "div.saved",
                h("span.row", h("span", question, cost)),
                button(say_as("button", "Remove"), "remove-save", key, kind="button.small"),
                button(say_as("button", "Keep"), "ask-remove", kind="button.small", id="keep-save"),
            )
        details = joined(
            origin.label,
            say_counted("{count} move", "{count} moves", save.moves or 0),
            say_as("deal", "Practice") if origin.is_practice else None,
            between=" · ",
        )
        name = h("span", full_name(origin.game), h("small", details))
        return h(
            "div.saved",
            h("button.row", name, type="button", data_action="pick-up", data_value=key),
            h(
                "button.close",
                icon("close"),
                type="button",
                aria_label=say("Remove {game}, {deal}", game=origin.game, deal=origin.label),
                data_action="ask-remove",
                data_value=key,
            ),
        )

    def _pick_up(self, key: str) -> None:
        self._sheet.close()
        self._dealer.open_save(key)

    def _ask(self, key: str) -> None:
        self._doomed = key
        self._redraw("keep-save")

    def _remove(self, key: str) -> None:
        self._dealer.remove_save(key)
        self._redraw("unfinished")
        self._sheet.tell(say("The game was removed."))
