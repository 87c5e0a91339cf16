"""Embed: choices for putting the game on another page, a preview, and the HTML to copy."""

from __future__ import annotations

from functools import partial

import js

from patience.dealer import Dealer
from patience.dealer.embedding import element_html, embed_parameters, frame_html, start_of
from patience.table.table import Permissions
from patience.ui.dialogs.controls import options, switch
from patience.ui.dialogs.share import copyable
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_with
from patience.ui.platform.dom import Element, by_id, h, js_value
from patience.ui.platform.runtime import site_name, site_url
from patience.words import say, say_as

_USUAL = {"start": "deal", "locked": "off", "help": "on", "scheme": "", "table": ""}
_STARTS = {"position": say("This position"), "deal": say("The first position")}
_SCHEMES = {
    # Translators: an embedded game's look is left to whoever reads the page
    "": say_as("embed", "Reader's"),
    "light": say_as("light or dark", "Light"),
    "dark": say_as("light or dark", "Dark"),
}
_TABLES = {
    "": say_as("embed", "Reader's"),
    "green": say_as("table", "Green"),
    "blue": say_as("table", "Blue"),
    "wine": say_as("table", "Wine"),
    "slate": say_as("table", "Slate"),
}


class EmbedDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._chosen = dict(_USUAL)
        actions.add("embed", self._open)
        for name in _USUAL:
            actions.add_with_value(f"set-embed-{name}", partial(self._choose, name))

    def _open(self) -> None:
        self._chosen["start"] = "position" if self._dealer.attempt.origin.opening else "deal"
        self._show()

    def _show(self) -> None:
        chosen, dealer = self._chosen, self._dealer
        starts = options("embed-start", say("Start from"), _STARTS, chosen["start"])
        example = h(
            "a", say("See an example page"), href=f"{site_url()}embed.html", target="_blank"
        )
        self._sheet.show(
            "embed",
            say_as("title", "Embed"),
            h("p", say("Put this game on a page of your own."), " ", example),
            h("div", id="embed-preview", role="img", aria_label=say("Preview")),
            starts if dealer.origin_on_show() != start_of(dealer.attempt.origin) else None,
            *self._choices(),
            *copyable("copy-element", say("Element"), say("Copy element"), "", 4),
            *copyable("copy-plain-frame", say("Plain frame"), say("Copy plain frame"), "", 3),
            again=self._show,
        )
        self._follow_choices()

    def _choices(self) -> list[Element]:
        chosen = self._chosen
        locked = say("Readers have no way to another game or deal.")
        helped = say("Hints, the coach, reviews and solutions.")
        return [
            switch("embed-locked", say("Locked"), chosen["locked"] == "on", locked),
            switch("embed-help", say("Allow help"), chosen["help"] == "on", helped),
            options("embed-scheme", say("Light or dark"), _SCHEMES, chosen["scheme"]),
            options("embed-table", say_as("field", "Table"), _TABLES, chosen["table"]),
        ]

    def _choose(self, name: str, value: str) -> None:
        self._chosen[name] = value
        self._follow_choices()

    def _follow_choices(self) -> None:
        chosen, dealer = self._chosen, self._dealer
        is_here = chosen["start"] == "position"
        origin = dealer.origin_on_show() if is_here else start_of(dealer.attempt.origin)
        permissions = Permissions(chosen["locked"] == "on", chosen["help"] == "on")
        theme = f"{chosen['scheme']} {chosen['table']}".strip()
        parameters = embed_parameters(origin, permissions, theme, dealer.player.time.today())
        link, play = link_with(parameters), str(say("Play {game}", game=origin.game))
        by_id("copy-element").value = element_html(site_url(), parameters, link, play)
        by_id("copy-plain-frame").value = frame_html(link, site_name())
        _preview(parameters | {"lang": js.document.documentElement.lang})


def _preview(parameters: dict[str, str]) -> None:
    """Inert, or it would give hints on the player's game. Its name keeps it out of storage."""
    box = by_id("embed-preview")
    frame = box.firstElementChild
    if frame and hasattr(frame.contentWindow, "patienceRuntime"):  # so js/frame.js is listening
        address = js.URLSearchParams.new(js_value(parameters)).toString()
        frame.contentWindow.postMessage(js_value({"patience": "open", "address": address}))
    else:
        source, title = link_with(parameters), say("Preview")
        box.replaceChildren(
            h("iframe", src=source, name="patience-preview", title=title, inert=True)
        )
