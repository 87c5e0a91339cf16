"""The message strip beside the table, which never covers it, and what screen readers hear."""

from __future__ import annotations

from typing import NamedTuple

import js

from patience.ui.platform.dom import Element, Timer, by_id, h, icon

_ONE_BREATH_MS = 60
_BRIEF_MS = 5000


class Choice(NamedTuple):
    label: str
    action: str
    icon: str = ""  # shown in place of the label
    link: str = ""


class Message(NamedTuple):
    text: str = ""
    choices: tuple[Choice, ...] = ()
    tone: str = ""  # "good", "bad" or "hint"


DISMISS = Choice("Dismiss", "dismiss", icon="close")


class Notice:
    """A passing message lasts until the next move; beneath it lies the standing one."""

    def __init__(self) -> None:
        self._strip = by_id("notice")
        self._text = by_id("notice-text")
        self._choices = by_id("notice-actions")
        self._announcer = by_id("announcer")
        self._standing = self._shown = Message()
        self.passing: Message | None = None
        self._announced = ""
        self._announced_at = 0.0
        self._expiry = Timer(lambda: self.say(None))

    def say(self, message: Message | None) -> None:
        self._expiry.cancel()
        if message and message == self._shown:
            self.announce(message.text)
        self.passing = message
        self._render()

    def say_briefly(self, message: Message) -> None:
        """At a dead end there may be no next move, and the standing choices must come back."""
        self.say(message)
        self._expiry.start(_BRIEF_MS)

    def stand(self, message: Message) -> None:
        self._standing = message
        self._render()

    def announce(self, text: str) -> None:
        """For screen readers only. What happens together is read together."""
        now = js.performance.now()
        if now - self._announced_at < _ONE_BREATH_MS and len(self._announced) < 300:
            text = f"{self._announced} {text}"
        elif text == self._announced:
            text += "\u00a0"  # an unchanged live region stays silent
        self._announced, self._announced_at = text, now
        self._announcer.textContent = text

    def _render(self) -> None:
        message, before = self.passing or self._standing, self._shown
        self._shown = message
        if message.text != before.text:
            self._text.textContent = message.text.rstrip()
        if message.tone != before.tone:
            self._strip.setAttribute("data-tone", message.tone)
        if message.choices != before.choices:
            self._choices.replaceChildren(*map(_chip, message.choices))


def _chip(choice: Choice) -> Element:
    if choice.link:
        return h("a.chip", choice.label, href=choice.link, target="_blank")
    if choice.icon:
        return h(
            "button.chip.bare",
            icon(choice.icon),
            type="button",
            aria_label=choice.label,
            data_action=choice.action,
        )
    return h("button.chip", choice.label, type="button", data_action=choice.action)
