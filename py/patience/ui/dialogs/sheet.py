"""The one modal dialog, and the controls that its contents are made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import js

from patience.games import GAMES, SiteGame
from patience.ui.platform.dom import Element, Event, by_id, h, icon, listen
from patience.ui.table.notice import Message, Notice

_FOCUSABLE = (
    "a, button:enabled, select, textarea, [tabindex='0'],"
    "input:not([type=radio], [hidden]), input[type=radio]:checked"
)


class Sheet:
    def __init__(self, notice: Notice) -> None:
        self._notice = notice
        self._dialog = by_id("dialog")
        self.kind = ""
        self.on_close: list[Callable[[], object]] = []
        listen(self._dialog, "close", self._on_closed)
        listen(self._dialog, "keydown", self._hold_focus)
        listen(self._dialog, "mousedown", self._on_press)

    @property
    def is_open(self) -> bool:
        return bool(self._dialog.open)

    def show(self, kind: str, title: str, *content: Element | None, focus: str = "") -> None:
        """Opens the dialog, or replaces what it holds. `focus` is the id of where to start."""
        dialog, self.kind = self._dialog, kind
        heading = h("h2", title, id="dialog-title", tabindex=-1)
        close = h(
            "button.close", icon("close"), type="button", aria_label="Close", data_action="close"
        )
        dialog.className = f"{kind}-sheet"
        dialog.replaceChildren(
            h("div.sheet-head", heading, close),
            h("div.sheet-body", *content, tabindex=0, role="group", aria_label=title),
            h("p", id="dialog-note", role="status"),
        )
        if not self.is_open:
            dialog.showModal()
        (by_id(focus) if focus else heading).focus()

    def close(self) -> None:
        if self.is_open:
            self._dialog.close()

    def tell(self, text: str, tone: str = "good") -> None:
        """In the dialog if one is open, or else in the message strip."""
        if self.is_open:
            note = by_id("dialog-note")
            note.className, note.textContent = tone, text
        else:
            self._notice.say(Message(text, tone=tone))

    def report(self, problem: str) -> None:
        self.tell(problem, "bad")

    def _on_closed(self, _: Event) -> None:
        if not self.is_open:
            self._dialog.replaceChildren()
            for callback in self.on_close:
                callback()
            self.kind = ""

    def _on_press(self, event: Event) -> None:
        """The backdrop closes it, but not under the second half of the click that opened it."""
        if event.target.id == "dialog" and event.detail < 2:
            self.close()

    def _hold_focus(self, event: Event) -> None:
        """Browsers let Tab leave a modal dialog for their own controls."""
        if event.key != "Tab":
            return
        stops = self._dialog.querySelectorAll(_FOCUSABLE)
        first, last = stops[0], stops[stops.length - 1]
        active = js.document.activeElement
        at_start = active == first or active.id == "dialog-title"
        if at_start if event.shiftKey else active == last:
            event.preventDefault()
            (last if event.shiftKey else first).focus()


def button(
    label: str, action: str, value: object = None, *, picture: str = "", kind: str = "button"
) -> Element:
    """`kind` is its classes, separated by dots."""
    symbol = icon(picture) if picture else None
    return h(f"button.{kind}", symbol, label, type="button", data_action=action, data_value=value)


def figures(values: Mapping[str, object]) -> Element:
    pairs = (h("div", h("dt", name), h("dd", str(value))) for name, value in values.items())
    return h("dl.figures", *pairs)


def game_select(chosen: SiteGame, element_id: str, action: str | None = None) -> Element:
    games = (
        h("option", game.name, value=game.id, selected=game is chosen) for game in GAMES.values()
    )
    select = h("select", *games, id=element_id, data_change=action)
    return h("label.field", h("span", "Game"), select)


def switch(name: str, label: str, is_on: bool, note: str = "") -> Element:
    """A setting that is on or off."""
    words = h("span", label, h("small", note) if note else None)
    box = h("input", type="checkbox", checked=is_on, data_change=f"set-{name}")
    return h("label.switch", words, box)


def options(
    name: str,
    legend: str,
    labels: Mapping[str, str],
    chosen: str,
    picture: Callable[[str], Element] | None = None,
) -> Element:
    """A setting with a few values."""
    choices = (
        h(
            "label",
            h(
                "input",
                type="radio",
                name=name,
                value=value,
                checked=value == chosen,
                data_change=f"set-{name}",
            ),
            picture(value) if picture else None,
            h("span", label),
        )
        for value, label in labels.items()
    )
    return h(
        "fieldset", h("legend", legend), h("div.swatches" if picture else "div.segments", *choices)
    )
