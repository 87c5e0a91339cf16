"""Sharing a position as text or a link."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.rules.layout.text import format_layout
from patience.ui.dialogs.challenge import challenge_label
from patience.ui.dialogs.clipboard import copy
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_to
from patience.ui.platform.dom import Element, by_id, h
from patience.words import Words, say, say_as


class ShareDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        actions.add("share", self._show_share)
        actions.add("copy-layout", lambda: copy(sheet, self._layout()))
        actions.add_with_value("copy", lambda area: copy(sheet, by_id(area).value))

    def _layout(self) -> str:
        scene = self._dealer.scene
        assert scene
        return format_layout(scene.game, scene.position)

    def _show_share(self) -> None:
        scene, copy_layout = self._dealer.scene, say("Copy layout text")
        assert scene
        link = link_to(self._dealer.origin_on_show())
        # Face-down cards stay out of the page, so their text goes only to the clipboard.
        if scene.position.stock or scene.position.cards_hidden:
            layout = (
                h("p.note", say("The layout text names the face-down cards too.")),
                h("div.buttons", button(copy_layout, "copy-layout", picture="copy")),
            )
        else:
            layout = copyable(
                "copy-layout-text", say("Layout text"), copy_layout, self._layout(), 9
            )
        challenge = button(
            challenge_label(self._dealer), "challenge", picture="trophy", kind="button.primary"
        )
        self._sheet.show(
            "share",
            say_as("title", "Share"),
            challenge if self._dealer.attempt.is_won else None,
            *copyable("copy-link", say("Link to these cards"), say("Copy link"), link, 3),
            *layout,
            button(say_as("title", "Embed"), "embed", picture="code"),
        )


def copyable(
    name: str, label: Words, action: Words, text: str, rows: int
) -> tuple[Element, Element]:
    area = h("textarea", text, id=name, readonly=True, rows=rows)
    return field(label, area), h("div.buttons", button(action, "copy", name, picture="copy"))
