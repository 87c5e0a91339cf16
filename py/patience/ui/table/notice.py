"""The message strip beside the table, which never covers it, and what screen readers hear."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.dealer.scene import Scene
from patience.table.messages import DISMISS, Choice, Message
from patience.ui.platform.address import rules_link
from patience.ui.platform.dom import Element, Properties, Timer, by_id, h, icon
from patience.words import Words

_ONE_BREATH_MS = 60
_BRIEF_MS = 5000


class Notice:
    def __init__(self, expire: Callable[[], None]) -> None:
        self._strip = by_id("notice")
        self._choices = by_id("notice-actions")
        self._announcer = by_id("announcer")
        self._properties = Properties()
        self._expiry = Timer(expire)
        self._shown = Message()
        self._chips: list[tuple[str, str]] = []
        self._setting: object = None  # what the strip's height is held for
        self._announced = ""
        self._announced_at = 0.0

    def show(self, scene: Scene | None) -> None:
        message, before = scene.message if scene else Message(), self._shown
        self._shown = message
        if (setting := scene and (scene.game, scene.timeline is None)) != self._setting:
            self._setting = setting
            self.release_height()
        if not message.is_brief:
            self._expiry.cancel()
        elif message != before:
            self._expiry.start(_BRIEF_MS)
        self._properties.put("notice-text", "textContent", str(message.text or ""))
        if message.tone != before.tone:
            self._strip.setAttribute("data-tone", message.tone)
        guide = rules_link(scene.game) if scene and message.choices else {}
        chips = [(str(choice.label), f"{choice.action}{guide}") for choice in message.choices]
        if chips != self._chips:
            self._chips = chips
            self._choices.replaceChildren(*(_chip(choice, guide) for choice in message.choices))

    def hold_height(self) -> None:
        """A strip that has had to grow stays so, or the cards would jump at every message."""
        self._strip.style.setProperty("--held", f"{self._strip.offsetHeight}px")

    def release_height(self) -> None:
        self._strip.style.removeProperty("--held")

    def start_afresh(self) -> None:
        self.release_height()
        self._announced = self._announcer.textContent = ""

    def announce(self, words: Words) -> None:
        """For screen readers only. What happens together is read together."""
        now, text = js.performance.now(), str(words)
        if now - self._announced_at < _ONE_BREATH_MS and len(self._announced) < 300:
            text = f"{self._announced} {text}"
        elif text == self._announced:
            text += "\u00a0"  # an unchanged live region stays silent
        self._announced, self._announced_at = text, now
        self._announcer.textContent = text


def _chip(choice: Choice, guide: dict[str, str | None]) -> Element:
    if choice.action == "rules":
        return h("a.chip", choice.label, **guide)
    if choice == DISMISS:
        return h(
            "button.chip.bare",
            icon("close"),
            type="button",
            aria_label=choice.label,
            data_action=choice.action,
        )
    return h(
        "button.chip",
        choice.label,
        type="button",
        data_action=choice.action,
        data_value=choice.value,
    )
